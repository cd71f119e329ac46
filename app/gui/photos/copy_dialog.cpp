#include "gui/photos/copy_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QRadioButton>
#include <QVBoxLayout>

#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

QString partOf(const Setting& setting) {
    using enum Setting::Group;
    if (setting.key == "source") return "source";
    if (setting.group == Export) return isAboutFiles(setting) ? "files" : "framing";
    if (setting.group == Trimap || setting.group == Matte) return "matte";
    return setting.group == Edge ? "edge" : setting.group == Colours ? "colours" : "scene";
}

} // namespace

CopyDialog::CopyDialog(Document from, const QString& name, int selected, int all, QWidget* parent)
    : QDialog(parent), from_(std::move(from)), all_(new QRadioButton(tr("All other photos (%1)").arg(all))) {
    setWindowTitle(tr("Copy Settings"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 14);
    column->addWidget(plainLabel(tr("From %1").arg(name), "quiet"));
    const std::initializer_list<std::pair<QString, QString>> parts{
        {"source", tr("Start from: %1").arg(translated(sourceOf(from_).label))},
        {"matte", tr("Selection")},
        {"edge", tr("Edge and clean-up")},
        {"colours", tr("Colour")},
        {"scene", tr("Backdrop, shadows and outline")},
        {"framing", tr("Crop, canvas and placing")},
        {"files", tr("Bit depth, file quality and sRGB")}};
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* go = buttons->addButton(tr("Copy"), QDialogButtonBox::AcceptRole);
    go->setObjectName("primary");
    for (const auto& [part, label] : parts) {
        QCheckBox* box = boxes_[part] = new QCheckBox(label);
        box->setObjectName(part);
        box->setChecked(part != "source"); // Another photo's own guide or strokes would cease to count.
        column->addWidget(box);
        connect(box, &QCheckBox::toggled, this, [this, go] { go->setEnabled(!copy().values.empty()); });
    }
    boxes_.at("source")->setVisible(!sourceOf(from_).needsFinder); // A selected subject is the photo's own.
    column->addSpacing(10);
    column->addWidget(plainLabel(tr("To"), "quiet"));
    auto* chosen = new QRadioButton(tr("The selected photos (%1)").arg(selected));
    chosen->setToolTip(tr("Ctrl-click or Shift-click in the filmstrip to select photos"));
    chosen->setEnabled(selected > 0);
    column->addWidget(chosen);
    column->addWidget(all_);
    (selected > 0 ? chosen : all_)->setChecked(true);
    column->addSpacing(10);
    column->addWidget(plainLabel(tr("Paint and paths are not copied. Each photo can undo this."), "quiet"));
    column->addSpacing(6);
    column->addWidget(buttons);
    go->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

SettingsCopy CopyDialog::copy() const {
    return SettingsCopy::of(from_, [this](const Setting& setting) { return boxes_.at(partOf(setting))->isChecked(); });
}

bool CopyDialog::isForAll() const {
    return all_->isChecked();
}

} // namespace flyaway::gui
