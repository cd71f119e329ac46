#pragma once

#include "flyaway/runner.hpp"
#include "support/support.hpp"

namespace flyaway::test {

using State = BatchResult::State;

class Batch : public testing::Test {
protected:
    void add(const std::string& photo, const std::string& trimap) const {
        folder.save(photo, scene().photo);
        folder.save(trimap, greyOf(scene().labels));
    }

    /// "name=guide" or "name!" for each photo.
    std::string pairing() {
        Progress progress;
        std::string text;
        for (const BatchItem& item : planBatch(request, progress))
            text += item.name + (item.problem.empty() ? "=" + fs::path(item.guide).filename().string() : "!") + " ";
        return text;
    }

    std::vector<State> work() {
        Progress progress;
        const auto items = planBatch(request, progress);
        results.assign(items.size(), {});
        BatchRunner(queue().device(), request, items, [&](size_t index, const BatchResult& result) {
            results[index] = result;
        }).wait();
        std::vector<State> states(results.size());
        std::ranges::transform(results, states.begin(), &BatchResult::state);
        return states;
    }

    Folder folder;
    BatchRequest request{.inputs = {folder / "in"}, .guides = {folder / "guides"}, .outputFolder = folder / "out"};
    std::vector<BatchResult> results;
};

} // namespace flyaway::test
