#include "gui/export/output_list.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSettings>

#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

/// The most usual first.
constexpr std::array order{Output::Cutout, Output::Composite, Output::Alpha,  Output::Foreground,
                           Output::Trimap, Output::Layers,    Output::Project};

bool canHold(const FileType& type, Output output) {
    if (type.kind == FileType::Psd) return false;
    if (output == Output::Trimap) return type.kind != FileType::Jpeg;
    return type.holdsAlpha || output != Output::Cutout;
}

QString formatKey(Output output) {
    return "export/formats/" + QString::fromUtf8(kindOf(output).name);
}

} // namespace

OutputList::OutputList() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 1);
    const QSettings stored;
    const QStringList chosen =
        stored.value("export/chosen", stored.value("export/outputs", QStringList{"cutout"})).toStringList();
    for (const Output output : order) {
        const OutputKind& kind = kindOf(output);
        const int line = grid->rowCount();
        auto* box = new QCheckBox(translated(kind.label));
        box->setObjectName(QString::fromUtf8(kind.name));
        box->setToolTip(translated(kind.help));
        box->setChecked(chosen.contains(box->objectName()));
        grid->addWidget(box, line, 0);
        connect(box, &QCheckBox::toggled, this, [this, output] { emit changed(output); });
        rows_[output] = {box, kind.extension.empty() ? new QComboBox : nullptr};
        QComboBox* format = rows_[output].format;
        if (format == nullptr) {
            QLabel* only = plainLabel(QString::fromUtf8(kind.extension), "quiet");
            only->setContentsMargins(5, 3, 0, 3);
            grid->addWidget(only, line, 1);
            continue;
        }
        for (const FileType& type : fileTypes()) {
            if (canHold(type, output)) format->addItem(QString::fromUtf8(type.name), QString::fromUtf8(type.extension));
        }
        format->setAccessibleName(tr("Format of %1").arg(box->objectName()));
        format->setCurrentIndex(std::max(format->findData(stored.value(formatKey(output))), 0));
        format->setEnabled(box->isChecked());
        format->setMinimumWidth(fontMetrics().horizontalAdvance("JPEG XL") + 48);
        grid->addWidget(format, line, 1);
        connect(box, &QCheckBox::toggled, format, &QWidget::setEnabled);
        connect(format, &QComboBox::currentIndexChanged, this, [this, output] { emit changed(output); });
    }
}

std::vector<OutputFile> OutputList::files(const std::filesystem::path& stem) const {
    std::vector<OutputFile> chosen;
    for (const Output output : order) {
        const auto& [box, format] = rows_.at(output);
        if (!box->isChecked()) continue;
        std::filesystem::path path = stem;
        (path += "_") += kindOf(output).name;
        path +=
            format != nullptr ? format->currentData().toString().toStdString() : std::string(kindOf(output).extension);
        chosen.push_back({output, path});
    }
    return chosen;
}

void OutputList::remember() const {
    QSettings stored;
    QStringList names;
    for (const auto& [output, row] : rows_) {
        if (row.box->isChecked()) names << row.box->objectName();
        if (row.format != nullptr) stored.setValue(formatKey(output), row.format->currentData());
    }
    stored.setValue("export/chosen", names);
}

} // namespace flyaway::gui
