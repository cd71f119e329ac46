#include <fstream>
#include <thread>

#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "finder/model_checksum.hpp"
#include "finder/model_transfer.hpp"
#include "flyaway/models.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using Kind = Transfer::Outcome::Kind;

/// How long another program's download may stand still before it is no longer waited for.
constexpr double patienceSeconds = 30;
constexpr int mostAttempts = 20;

class Download {
public:
    Download(const fs::path& folder, const Model& model, const DownloadOptions& options,
             std::function<void(uint64_t)> listener)
        : folder_(folder),
          model_(model),
          hub_(options.hub.substr(0, options.hub.find_last_not_of('/') + 1)),
          target_(folder / model.name / "model.safetensors"),
          transfer_{.file = target_.string() + ".part",
                    .bytes = model.bytes,
                    .listener = std::move(listener),
                    .stop = options.stop} {}

    void run() {
        if (isThere()) return;
        fs::create_directories(target_.parent_path());
        const auto turn = awaitTurn();
        std::string cause;
        for (const std::string& revision : {model_.revision, std::string("main")}) {
            if (isThere()) return;
            const Transfer::Outcome outcome = fetch(revision);
            if (outcome.kind == Kind::Whole) return;
            cause = outcome.cause;
            if (outcome.kind == Kind::Broken) break;
        }
        if (std::error_code absent; sizeSoFar(transfer_.file) == 0) fs::remove(transfer_.file, absent);
        throw Error("The model " + model_.name + " could not be downloaded from " + hub_ + ": " + cause);
    }

private:
    bool isThere() const try {
        checkModel(folder_, model_);
        return true;
    } catch (const MissingModel&) {
        return false;
    }

    /// The claim only spares the line. Where a file system does not show it to other machines, they write the same
    /// bytes to the same places.
    std::shared_ptr<void> awaitTurn() const {
        const fs::path marker = target_.parent_path() / ".download";
        if (!std::ofstream(marker, std::ios::app) && !fs::exists(marker))
            throw Error(target_.parent_path(), "cannot be written: " + std::generic_category().message(errno));
        uint64_t seen = 0;
        for (Stopwatch still; still.seconds() < patienceSeconds && !isThere();) {
            if (auto claim = platform::claimFile(marker)) return claim;
            if (transfer_.stop.stop_requested()) throw Cancelled();
            if (const uint64_t bytes = sizeSoFar(transfer_.file); bytes > seen) {
                transfer_.listener(seen = bytes);
                still = {};
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        return nullptr;
    }

    /// Tries again for as long as that brings it further.
    Transfer::Outcome fetch(const std::string& revision) {
        transfer_.address =
            hub_ + "/" + model_.publisher + "/" + model_.name + "/resolve/" + revision + "/model.safetensors";
        Transfer::Outcome outcome;
        for (int attempt = 0; attempt < mostAttempts; ++attempt) {
            const uint64_t before = sizeSoFar(transfer_.file);
            outcome = transfer_.run();
            if (outcome.kind == Kind::Broken && sizeSoFar(transfer_.file) > before) continue;
            if (outcome.kind != Kind::Whole || commit()) break;
            outcome = {Kind::NotServed, "the server sent a file with another SHA-256"};
            // Otherwise the fault may have been in what was there before.
            if (before == 0) break;
        }
        return outcome;
    }

    /// Gives the part the model's name if it is right, and otherwise removes it.
    bool commit() const {
        try {
            if (sha256Of(transfer_.file) == model_.sha256) {
                platform::flushToDisk(transfer_.file);
                fs::rename(transfer_.file, target_);
            }
            fs::remove(transfer_.file);
        } catch (const std::runtime_error&) {
            if (fs::exists(transfer_.file)) throw; // Otherwise another program has finished it.
        }
        return isThere();
    }

    const fs::path& folder_;
    const Model& model_;
    std::string hub_;
    fs::path target_;
    Transfer transfer_;
};

} // namespace

void downloadModels(const fs::path& folder, const DownloadOptions& options, std::span<const Model> models) {
    uint64_t total = 0;
    for (const Model& model : models) total += model.bytes;
    uint64_t done = 0;
    const auto report = [&](uint64_t bytes) {
        if (options.listener) options.listener(done + bytes, total);
    };
    for (const Model& model : models) {
        Download(folder, model, options, report).run();
        report(model.bytes);
        done += model.bytes;
    }
}

} // namespace flyaway
