#pragma once

#include <filesystem>

class QWidget;

namespace flyaway::gui {

/// Where the window finds the subject finder's models. For the GUI thread.
class ModelStore {
public:
    /// One named for this run, or FLYAWAY_MODELS, or the one that the user chose last, or the usual one.
    std::filesystem::path folder() const;
    void useForThisRun(const std::filesystem::path& named) { named_ = named; }

    /// A quick look, for work that nobody has asked for.
    bool seemsComplete() const;
    /// For work that the user has asked for. If the models are missing or damaged, it offers to get them. Returns
    /// whether they are there now.
    bool require(QWidget* parentOfDialog);

private:
    std::filesystem::path named_;
};

} // namespace flyaway::gui
