#include "gui/document/workspace.hpp"

#include <QFileDialog>
#include <QStandardPaths>

#include "gui/preferences.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

namespace fs = std::filesystem;

void Workspace::announce(const QString& done, const Notices& notices) {
    QString text = done;
    for (const std::string& notice : notices) text += " " + QString::fromStdString(notice);
    if (!text.isEmpty()) emit noticed(text.trimmed());
}

fs::path Workspace::suggestedStem() const {
    const fs::path folder = origin.file.empty() ? toPath(QStandardPaths::writableLocation(QStandardPaths::HomeLocation))
                                                : origin.file.parent_path();
    return folder / editor.document().photo.path.stem();
}

fs::path Workspace::chooseFile(const QString& title, const QString& filter) const {
    const QString near = origin.file.empty() ? recentFiles().value(0) : toQt(origin.file);
    return toPath(QFileDialog::getOpenFileName(window, title, toQt(toPath(near).parent_path()), filter, nullptr,
                                               QFileDialog::HideNameFilterDetails));
}

fs::path Workspace::chooseNewFile(const QString& title, const fs::path& suggestion, const QString& filter) const {
    QFileDialog dialog(window, title, toQt(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(toQt(suggestion.extension()));
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()) : fs::path();
}

} // namespace flyaway::gui
