#include "gui/widgets.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QWindow>
#include <cmath>

#include "gui/slider.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

constexpr int sliderSteps = 500;

double signedPower(double value, double power) {
    return std::copysign(std::pow(std::abs(value), power), value);
}

QHBoxLayout* rowIn(QWidget* widget) {
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    return row;
}

/// A list of the file types that can hold an output.
QComboBox* formatsOf(Output output) {
    auto* list = new QComboBox;
    for (const FileType& type : fileTypes()) {
        try {
            checkOutputTypes(std::array{OutputFile{output, "any" + std::string(type.extension)}}, {});
            list->addItem(std::string(type.name).c_str(), std::string(type.extension).c_str());
        } catch (const Error&) {
            // Such as a JPEG for a cut-out.
        }
    }
    return list;
}

} // namespace

QLabel* plainLabel(const QString& text, const char* style) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(style);
    return label;
}

QMessageBox::StandardButton ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                                QMessageBox::StandardButtons buttons) {
    QMessageBox box(icon, QCoreApplication::applicationName(), {}, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(detail.isEmpty() ? text : text + "\n\n" + detail);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void bringToFront(QWidget& window) {
    // A window that the desktop knows to be another's child would always cover it.
    window.winId();
    window.windowHandle()->setTransientParent(nullptr);
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.show();
    window.raise();
    window.activateWindow();
}

void resizeWithinScreen(QWidget& window, QSize wanted) {
    constexpr QSize frame(6, 28);
    // Wayland does not say where the desktop's panels are.
    constexpr QSize frameAndPanel(20, 80);
    const QSize room = window.screen()->availableSize();
    window.resize(wanted.boundedTo(room - frame) == wanted ? wanted : wanted.boundedTo(room - frameAndPanel));
}

QString pictureFilter() {
    QString patterns;
    for (const char* extension : pictureExtensions())
        patterns += QString("*%1 *%2 ").arg(extension, QString(extension).toUpper());
    return QCoreApplication::translate("flyaway", "Pictures and projects (%1*.flyaway);;All files (*)").arg(patterns);
}

NumberField::NumberField(const QString& name, double low, double high, int decimals, Unit unit, double usual)
    : scale_(unit == Unit::Share ? 100 : 1),
      curve_(high > 100 || (high >= 20 && decimals > 0) ? 3 : 1),
      usual_(usual),
      slider_(new Slider),
      number_(new QDoubleSpinBox) {
    const std::array suffixes{QString(), tr(" px"), tr(" px²"), tr("%"), tr("%"), tr("×")};
    number_->setSuffix(suffixes.at(static_cast<size_t>(unit)));
    number_->setDecimals(unit == Unit::Share ? std::max(decimals - 2, 0) : decimals);
    number_->setRange(low * scale_, high * scale_);
    number_->setSingleStep(number_->decimals() < 2 ? 1 : 0.05);
    number_->setKeyboardTracking(false);
    number_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    number_->setAlignment(Qt::AlignRight);
    number_->setFixedWidth(fontMetrics().horizontalAdvance("-000.0 px") + 12);
    ignoreWheelUnlessFocused(*number_);
    slider_->setRange(stepsOf(number_->minimum()), sliderSteps);
    slider_->setSingleStep(5);
    moveSlider();
    for (QWidget* part : {static_cast<QWidget*>(slider_), static_cast<QWidget*>(number_)})
        part->setAccessibleName(name);
    QHBoxLayout* row = rowIn(this);
    row->setSpacing(4);
    row->addWidget(slider_, 1);
    row->addWidget(number_);
    setFocusProxy(number_);
    connect(slider_, &QSlider::valueChanged, this, [this](int steps) {
        const QSignalBlocker quiet(number_);
        number_->setValue(signedPower(static_cast<double>(steps) / sliderSteps, curve_) * number_->maximum());
        emit edited(value());
    });
    connect(slider_, &Slider::doubleClicked, this, [this] {
        setValue(usual_);
        moveSlider();
        emit edited(value());
    });
    connect(number_, &QDoubleSpinBox::valueChanged, this, [this] {
        moveSlider();
        emit edited(value());
    });
    // Single keys choose tools, so a field should not keep them.
    connect(number_, &QDoubleSpinBox::editingFinished, number_, &QWidget::clearFocus);
}

int NumberField::stepsOf(double shown) const {
    return static_cast<int>(std::lround(signedPower(shown / number_->maximum(), 1 / curve_) * sliderSteps));
}

double NumberField::value() const {
    return number_->value() / scale_;
}

void NumberField::setValue(double value) {
    const QSignalBlocker quiet(number_);
    const double old = number_->value();
    number_->setValue(value * scale_);
    // Several steps of the slider may round to one number, and it has to be able to pass them.
    if (number_->value() != old) moveSlider();
}

void NumberField::moveSlider() {
    const QSignalBlocker quiet(slider_);
    slider_->setValue(stepsOf(number_->value()));
}

FolderField::FolderField(const QString& name) : text(new QLineEdit) {
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);
    text->setAccessibleName(name);
    browse->setAccessibleName(tr("Choose: %1").arg(name));
    QHBoxLayout* row = rowIn(this);
    row->addWidget(text, 1);
    row->addWidget(browse);
    setFocusProxy(text);
    connect(browse, &QPushButton::clicked, this, [this, name] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, name, text->text()); !folder.isEmpty())
            text->setText(folder);
    });
}

OutputChooser::OutputChooser(int columns) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    if (columns > 1) grid->setColumnMinimumWidth(2, 16);
    grid->setColumnStretch(columns > 1 ? 5 : 0, 1);
    const QSettings stored;
    const QStringList chosen = stored.value("export/outputs", QStringList{"cutout"}).toStringList();
    const auto rows = divideUp(static_cast<int>(outputKinds().size()), columns);
    for (const OutputKind& kind : outputKinds()) {
        const auto place = static_cast<int>(boxes_.size());
        auto* box = boxes_[kind.output] = new QCheckBox(translated(kind.label));
        box->setObjectName(std::string(kind.name).c_str());
        box->setToolTip(translated(kind.help));
        box->setChecked(chosen.contains(box->objectName()));
        grid->addWidget(box, place % rows, place / rows * 3);
        connect(box, &QCheckBox::toggled, this, &OutputChooser::changed);
        if (!kind.extension.empty()) {
            box->setMinimumHeight(formats_.begin()->second->sizeHint().height());
            continue;
        }
        QComboBox* format = formats_[kind.output] = formatsOf(kind.output);
        format->setAccessibleName(tr("Format: %1").arg(box->text()));
        const QVariant last = stored.value("export/formats/" + box->objectName(), stored.value("export/format"));
        format->setCurrentIndex(std::max(format->findData(last), 0));
        format->setEnabled(box->isChecked());
        grid->addWidget(format, place % rows, place / rows * 3 + 1);
        connect(box, &QCheckBox::toggled, format, &QWidget::setEnabled);
        connect(format, &QComboBox::currentIndexChanged, this, &OutputChooser::changed);
    }
}

std::vector<Output> OutputChooser::outputs() const {
    std::vector<Output> chosen;
    for (const auto& [output, box] : boxes_) {
        if (box->isChecked()) chosen.push_back(output);
    }
    return chosen;
}

std::string OutputChooser::extension(Output output) const {
    const std::string_view only = kindOf(output).extension;
    return only.empty() ? formats_.at(output)->currentData().toString().toStdString() : std::string(only);
}

void OutputChooser::wantComposite() {
    if (!boxes_.at(Output::Layers)->isChecked()) boxes_.at(Output::Composite)->setChecked(true);
}

void OutputChooser::remember() const {
    QStringList names;
    for (const Output output : outputs()) names << boxes_.at(output)->objectName();
    QSettings stored;
    stored.setValue("export/outputs", names);
    for (const auto& [output, format] : formats_)
        stored.setValue("export/formats/" + boxes_.at(output)->objectName(), format->currentData());
}

} // namespace flyaway::gui
