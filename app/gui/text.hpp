#pragma once

#include <QCoreApplication>
#include <QFile>
#include <filesystem>
#include <vector>

namespace flyaway::gui {

inline QString toQt(const std::filesystem::path& path) {
    return QFile::decodeName(path.string().c_str());
}

inline std::filesystem::path toPath(const QString& name) {
    return QFile::encodeName(name).toStdString();
}

inline QString joined(const std::vector<std::string>& sentences) {
    QString text;
    for (const std::string& sentence : sentences) text += " " + QString::fromStdString(sentence);
    return text.trimmed();
}

/// Text that the core declares in English.
inline QString translated(const char* text) {
    return QCoreApplication::translate("flyaway", text);
}

/// Names within a sentence, of which a long list gives only the first.
inline QString listed(const QStringList& names) {
    if (names.size() <= 5) return names.join(", ");
    return translated("%1 and %2 more").arg(names.mid(0, 4).join(", ")).arg(names.size() - 4);
}

} // namespace flyaway::gui
