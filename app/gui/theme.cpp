#include "gui/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace flyaway::gui {
namespace {

class SvgIcon : public QIconEngine {
public:
    SvgIcon(QString name, const QColor& colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new SvgIcon(name_, colour_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        QFile file(":/icons/" + name_ + ".svg");
        file.open(QFile::ReadOnly);
        const QColor colour = mode == QIcon::Disabled ? QColor(105, 105, 105) : colour_;
        QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QString name_;
    QColor colour_;
};

class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        // Fusion embosses disabled text with a light copy of it, which on a dark ground is a blur.
        if (hint == SH_EtchDisabledText || hint == SH_ComboBox_Popup) return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

constexpr auto styleSheet = R"(
QToolBar { border: none; padding: 3px; spacing: 2px; background: #333333; }
QToolBar::separator { background: #484848; width: 1px; height: 1px; margin: 5px; }
QToolButton { border: none; border-radius: 4px; padding: 5px; }
QToolButton:hover { background: #454545; }
QToolButton:checked { background: #1f1f1f; color: white; }
QToolButton:focus { border: 1px solid #4c8fdb; padding: 4px; }
QToolButton#section { font-weight: bold; padding: 6px 2px; background: none; color: #dcdcdc; }
QPushButton#primary { background: #3574c0; color: white; border: none; border-radius: 4px; padding: 6px 16px; }
QPushButton#primary:hover { background: #4384d3; }
QPushButton#primary:disabled { background: #404040; color: #808080; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator { width: 12px; height: 12px; border: 1px solid #7a7a7a; border-radius: 3px; background: #242424; }
QCheckBox::indicator:checked { background: #3574c0; border-color: #3574c0; image: url(:/icons/tick.svg); }
QDockWidget::title { background: #2c2c2c; padding: 5px; }
QStatusBar { background: #2c2c2c; }
QStatusBar::item { border: none; }
QStatusBar QLabel { padding: 0 6px; }
QLabel#quiet { color: #9c9c9c; }
QLabel#problem { color: #f2a08c; }
QLabel#banner { background: #4a3a22; color: #f5e3c3; padding: 6px 10px; }
QWidget#welcome { background: #262626; }
)";

} // namespace

void applyTheme() {
    QApplication::setStyle(new FlatStyle);
    QPalette palette(QColor(68, 68, 68), QColor(51, 51, 51));
    const QColor text(220, 220, 220);
    const std::initializer_list<std::pair<QPalette::ColorRole, QColor>> colours{
        {QPalette::WindowText, text},
        {QPalette::Text, text},
        {QPalette::ButtonText, text},
        {QPalette::ToolTipText, text},
        {QPalette::Base, {36, 36, 36}},
        {QPalette::AlternateBase, {43, 43, 43}},
        {QPalette::ToolTipBase, {28, 28, 28}},
        {QPalette::Highlight, {53, 116, 192}},
        {QPalette::HighlightedText, Qt::white},
        {QPalette::Link, {122, 178, 242}},
        {QPalette::PlaceholderText, {135, 135, 135}}};
    for (const auto& [role, colour] : colours) palette.setColor(role, colour);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, {125, 125, 125});
    QApplication::setPalette(palette);
    qApp->setStyleSheet(styleSheet);
    QApplication::setWindowIcon(icon("flyaway"));
}

QIcon icon(const QString& name, const QColor& colour) {
    return QIcon(new SvgIcon(name, colour));
}

} // namespace flyaway::gui
