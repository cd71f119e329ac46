#pragma once

#include "flyaway/pipeline.hpp"
#include "gui/document/model_store.hpp"
#include "selection/prompts.hpp"

namespace flyaway::gui {

/// Gives one photo its main subject for an export, if nothing is marked on it. The open photo stays as it is.
class FoundSubject {
public:
    explicit FoundSubject(const ModelStore& models);

    /// For the tasks' thread. It searches once at most, and without the models it does nothing. Throws NoSubject.
    void giveTo(Queue& queue, Pipeline& pipeline);

private:
    std::filesystem::path models_;
    Picks picks_;
    Picture mask_;
};

} // namespace flyaway::gui
