// Small widgets that several windows use.
#pragma once

#include <QComboBox>
#include <QLabel>
#include <QMessageBox>

#include "flyaway/export.hpp"

class QCheckBox;
class QDoubleSpinBox;
class QLineEdit;

namespace flyaway::gui {

class Slider;

/// A label that never reads its text as markup, since messages hold file names.
QLabel* plainLabel(const QString& text = {}, const char* style = "");

/// A message box of plain text. Returns the button that was chosen.
QMessageBox::StandardButton ask(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                                QMessageBox::StandardButtons buttons = QMessageBox::Ok);

/// Shows a window above the others, even if it was minimised, and gives it the keyboard.
void bringToFront(QWidget& window);

/// Gives a window its first size, or as much of that as its screen has room for.
void resizeWithinScreen(QWidget& window, QSize wanted);

/// The filter of a dialog that opens pictures.
QString pictureFilter();

/// A slider beside its number. Long ranges are finer near zero.
class NumberField : public QWidget {
    Q_OBJECT

public:
    /// A Share runs from 0 to 1, and is shown as a percentage.
    enum class Unit { None, Pixels, Area, Share, Percent, Factor };

    /// A double click on the slider goes back to `usual`.
    NumberField(const QString& name, double low, double high, int decimals, Unit unit = Unit::None, double usual = 0);

    void setUsual(double usual) { usual_ = usual; }

    double value() const;
    void setValue(double value);

signals:
    /// Only for the user's changes.
    void edited(double value);

private:
    /// Of the number as it is shown.
    int stepsOf(double shown) const;
    void moveSlider();

    /// The number that is shown for a value of 1.
    double scale_;
    double curve_;
    double usual_;
    Slider* slider_;
    QDoubleSpinBox* number_;
};

/// A folder's name with a button to choose it.
class FolderField : public QWidget {
    Q_OBJECT

public:
    explicit FolderField(const QString& name);

    QLineEdit* const text;
};

/// Which outputs to write, and each one's format.
class OutputChooser : public QWidget {
    Q_OBJECT

public:
    explicit OutputChooser(int columns = 2);

    std::vector<Output> outputs() const;
    std::string extension(Output output) const;
    /// Has an output that shows the backdrop and the shadows.
    void wantComposite();
    /// Keeps the choice for the next time.
    void remember() const;

signals:
    void changed();

private:
    std::map<Output, QCheckBox*> boxes_;
    std::map<Output, QComboBox*> formats_;
};

} // namespace flyaway::gui
