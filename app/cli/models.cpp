#include "flyaway/models.hpp"

#include "base/platform.hpp"
#include "cli/finder_options.hpp"
#include "cli/json_output.hpp"

namespace flyaway::cli {
namespace {

enum class Action { Download, List };

struct Arguments {
    Action action = Action::List;
    ModelsOption models;
    bool json = false;
};

std::string megabytes(uint64_t bytes) {
    return std::to_string((bytes + 500'000) / 1'000'000) + " MB";
}

/// A bar on a terminal, and a line for each tenth in a log.
void download(const std::filesystem::path& folder) {
    const bool terminal = platform::isTerminal(stderr);
    const uint64_t steps = terminal ? 100 : 10;
    uint64_t shown = 0;
    const auto show = [&](uint64_t bytes, uint64_t total) {
        if (steps * bytes / total == shown) return;
        shown = steps * bytes / total;
        const std::string count = megabytes(bytes) + " of " + megabytes(total);
        if (!terminal) return say(count);
        std::cerr << "\r\033[K" << progressBar(bytes, total) << ' ' << count << (bytes == total ? "\n" : "");
    };
    if (hasModels(folder)) return downloadModels(folder);
    say("Downloading from " + hubAddress() + " to " + folder.string());
    try {
        downloadModels(folder, {.listener = show});
    } catch (const Error&) {
        if (terminal && shown > 0) say("");
        throw;
    }
}

Json describe(const std::filesystem::path& folder, const Model& model) {
    const std::filesystem::path file = modelFile(folder, model);
    Json entry{{"name", model.publisher + "/" + model.name},
               {"state", "ready"},
               {"bytes", model.bytes},
               {"licence", model.licence},
               {"sha256", model.sha256},
               {"file", file.string()}};
    try {
        checkModel(folder, model);
    } catch (const Error& failure) {
        std::error_code unknown;
        entry["state"] = std::filesystem::exists(file, unknown) ? "damaged" : "missing";
        entry["problem"] = failure.what();
    }
    return entry;
}

int models(const Arguments& arguments) {
    const std::filesystem::path folder = arguments.models.folder();
    if (arguments.action == Action::Download) download(folder);
    Json list = Json::array();
    for (const Model& model : finderModels()) {
        const Json& entry = list.emplace_back(describe(folder, model));
        if (arguments.json) continue;
        const auto text = [&](const char* key) { return printable(entry[key].get<std::string>()); };
        std::cout << text("name") << ": " << text("state") << ", " << megabytes(model.bytes) << ", " << model.licence
                  << "\n   " << text(entry["state"] == "damaged" ? "problem" : "file") << '\n';
    }
    if (arguments.json) printJson({{"folder", folder.string()}, {"models", list}});
    return 0;
}

} // namespace

Command modelsCommand() {
    const auto arguments = std::make_shared<Arguments>();
    std::vector<Option> options{
        choiceOption("action", "Fetch those that are missing, or say which are there", arguments->action,
                     {{"download", Action::Download}, {"list", Action::List}}),
        switchOption("--json", "Print one JSON object", arguments->json)};
    options.front().required = true;
    arguments->models.addTo(options);
    return {"models", "Download or list the models that find subjects", options,
            [arguments] { return models(*arguments); }};
}

} // namespace flyaway::cli
