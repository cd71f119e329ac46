#pragma once

#include <QWidget>
#include <map>

#include "flyaway/outputs.hpp"

class QCheckBox;
class QComboBox;

namespace flyaway::gui {

/// Which outputs to write, each in a format of its own. It starts as it was last remembered.
class OutputList : public QWidget {
    Q_OBJECT

public:
    OutputList();

    /// Named by `stem`, the output and its format.
    std::vector<OutputFile> files(const std::filesystem::path& stem) const;
    void remember() const;

signals:
    /// The output whose box or format was changed.
    void changed(flyaway::Output output);

private:
    struct Row {
        QCheckBox* box;
        /// Null where there is no choice.
        QComboBox* format;
    };

    std::map<Output, Row> rows_;
};

} // namespace flyaway::gui
