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
        std::ignore = file.open(QFile::ReadOnly);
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
        if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

constexpr auto styleSheet = R"(
QToolBar { border: none; padding: 3px; spacing: 2px; background: #333333; }
QToolBar::separator { background: #484848; width: 1px; height: 1px; margin: 5px; }
QToolBar#tools { spacing: 0; }
QToolBar#tools::separator { margin: 3px 5px; }
QToolBar#tools QToolButton { padding-top: 4px; padding-bottom: 4px; }
QToolButton#qt_toolbar_ext_button, QToolBar#tools QToolButton#qt_toolbar_ext_button { padding: 0; image: url(:/icons/unfold.svg); qproperty-iconSize: 0px; }
QToolButton { border: none; border-radius: 4px; padding: 5px; }
QToolButton:hover { background: #454545; }
QToolButton:checked { background: #1f1f1f; color: white; }
QToolButton:focus { border: 1px solid #4c8fdb; padding: 4px; }
QFrame#section { border: none; border-top: 1px solid #282828; }
QToolButton#heading { font-weight: bold; padding: 3px 0; background: none; color: #dcdcdc; }
QToolButton#heading:hover, QToolButton#heading:focus { color: white; border: none; }
QToolButton#heading:focus { text-decoration: underline; }
QToolButton#heading:disabled { color: #7d7d7d; }
QToolButton#reset { padding: 3px; }
QPushButton, QComboBox { background: #484848; border: 1px solid #484848; border-radius: 4px; }
QPushButton { padding: 4px 12px; }
QComboBox { padding: 2px 8px; }
QPushButton:hover, QComboBox:hover { background: #545454; }
QPushButton:pressed, QPushButton:checked { background: #242424; }
QPushButton:disabled, QComboBox:disabled { background: #3a3a3a; border-color: #3a3a3a; color: #7d7d7d; }
QPushButton[swatch="true"] { text-align: left; padding: 2px 8px; }
QPushButton::menu-indicator { image: url(:/icons/unfold.svg); width: 10px; subcontrol-position: right center; right: 6px; }
QPushButton#menu { padding-right: 22px; }
QComboBox::drop-down { border: none; width: 20px; }
QComboBox::down-arrow { image: url(:/icons/unfold.svg); width: 10px; height: 10px; }
QComboBox QAbstractItemView { background: #242424; border: 1px solid #545454; selection-background-color: #3574c0; }
QComboBox QAbstractItemView::item { min-height: 1.5em; padding-left: 4px; }
QComboBox QAbstractItemView::item:selected { background: #3574c0; }
QProgressBar { background: #242424; border: none; border-radius: 3px; text-align: center; }
QProgressBar::chunk { background: #3574c0; border-radius: 3px; }
QLineEdit, QDoubleSpinBox { background: #242424; border: 1px solid #242424; border-radius: 4px; padding: 2px; }
QLineEdit:disabled, QDoubleSpinBox:disabled { background: #2d2d2d; border-color: #2d2d2d; }
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QDoubleSpinBox:focus { border-color: #4c8fdb; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: #5a5a5a; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: #787878; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: #9c9c9c; padding: 4px 12px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: white; border-color: #4c8fdb; }
QHeaderView::section { background: #2c2c2c; color: #9c9c9c; border: none; padding: 4px 6px; }
QTableView, QListView { border: none; }
QMainWindow::separator, QSplitter::handle { background: #282828; width: 3px; height: 1px; }
QToolTip { background: #1c1c1c; color: #dcdcdc; border: 1px solid #545454; padding: 4px; }
QPushButton#primary { background: #3574c0; color: white; border-color: #3574c0; padding: 4px 18px; }
QPushButton#primary:focus { border-color: #a9cbf2; }
QPushButton#primary:hover { background: #4384d3; }
QPushButton#primary:disabled { background: #404040; border-color: #404040; color: #808080; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox::indicator { width: 12px; height: 12px; border: 1px solid #7a7a7a; border-radius: 3px; background: #242424; }
QCheckBox::indicator:checked { background: #3574c0; border-color: #3574c0; image: url(:/icons/tick.svg); }
QCheckBox::indicator:disabled { border-color: #505050; }
QCheckBox::indicator:checked:disabled { background: #505050; }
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
