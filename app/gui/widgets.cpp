#include "gui/widgets.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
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

OutputChooser::OutputChooser() : format_(new QComboBox) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const QSettings stored;
    const QStringList chosen = stored.value("export/outputs", QStringList{"cutout"}).toStringList();
    int place = 0;
    for (const OutputKind& kind : outputKinds()) {
        auto* box = boxes_[kind.output] = new QCheckBox(translated(kind.label));
        box->setObjectName(std::string(kind.name).c_str());
        box->setToolTip(translated(kind.help));
        box->setChecked(chosen.contains(box->objectName()));
        grid->addWidget(box, place / 4, place % 4);
        ++place;
        connect(box, &QCheckBox::toggled, this, &OutputChooser::changed);
    }
    for (const FileType& type : fileTypes()) {
        if (type.kind != FileType::Psd)
            format_->addItem(std::string(type.name).c_str(), std::string(type.extension).c_str());
    }
    format_->setAccessibleName(tr("File format"));
    format_->setCurrentIndex(std::max(format_->findData(stored.value("export/format")), 0));
    grid->addWidget(format_, place / 4, place % 4);
    connect(format_, &QComboBox::currentIndexChanged, this, &OutputChooser::changed);
}

std::vector<Output> OutputChooser::outputs() const {
    std::vector<Output> chosen;
    for (const auto& [output, box] : boxes_) {
        if (box->isChecked()) chosen.push_back(output);
    }
    return chosen;
}

std::string OutputChooser::extension() const {
    return format_->currentData().toString().toStdString();
}

void OutputChooser::remember() const {
    QStringList names;
    for (const Output output : outputs()) names << boxes_.at(output)->objectName();
    QSettings stored;
    stored.setValue("export/outputs", names);
    stored.setValue("export/format", format_->currentData());
}

} // namespace flyaway::gui
