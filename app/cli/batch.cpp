#include <cmath>
#include <csignal>

#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "batch/report.hpp"
#include "cli/finder_options.hpp"
#include "cli/json_output.hpp"
#include "cli/shared_options.hpp"

namespace flyaway::cli {
namespace {

using State = BatchResult::State;

struct Arguments {
    BatchRequest request;
    std::optional<Source> unguided;
    ModelsOption models;
    bool dryRun = false;
    std::filesystem::path report;
    SettingOptions settings;
    RunOptions run;
};

volatile std::sig_atomic_t interrupted = 0;

/// A bar on a terminal, and a plain line for each photo in a log.
class Display {
public:
    explicit Display(size_t total) : total_(total) {}

    void show(const BatchItem& item, const BatchResult& result) {
        ++ended_;
        worked_ += result.state == State::UpToDate ? 0 : 1;
        std::string name = item.name;
        std::ranges::replace(name, '\n', '?');
        const std::string count = std::to_string(ended_) + "/" + std::to_string(total_);
        const std::string line = "[" + count + "] " + std::string(nameOf(result.state)) + " " + name +
                                 (result.message.empty() ? "" : ": " + result.message);
        if (!terminal_) return say(line);
        std::cerr << "\r\033[K";
        if (!result.message.empty()) say(line);
        const auto left = std::lround(watch_.seconds() / static_cast<double>(std::max<size_t>(worked_, 1)) *
                                      static_cast<double>(total_ - ended_));
        std::cerr << progressBar(ended_, total_) << ' ' << count << ", " << left / 60 << " min " << left % 60
                  << " s left";
    }

    void close() const { std::cerr << (terminal_ ? "\r\033[K" : ""); }

private:
    bool terminal_ = platform::isTerminal(stderr);
    size_t total_;
    size_t ended_ = 0;
    size_t worked_ = 0;
    Stopwatch watch_;
};

std::vector<BatchResult> work(const Device& device, const BatchRequest& request, const std::vector<BatchItem>& items) {
    std::vector<BatchResult> results(items.size());
    Display display(items.size());
    std::mutex mutex;
    BatchRunner runner(device, request, items, [&](size_t index, const BatchResult& result) {
        if (result.state == State::Running) return;
        const std::scoped_lock lock(mutex);
        results[index] = result;
        results[index].message = withFlag(result.message, result.remedy);
        if (result.needsForce) results[index].message += ". Use --force to replace it, or another --out or --name";
        display.show(items[index], results[index]);
    });
    for (const int signal : {SIGINT, SIGTERM}) std::ignore = std::signal(signal, [](int) { interrupted = 1; });
    while (!runner.waitFor(std::chrono::milliseconds(50))) {
        if (interrupted != 0) runner.cancel();
    }
    display.close();
    return results;
}

int summarise(const Arguments& arguments, const std::vector<BatchItem>& items, const std::vector<BatchResult>& results,
              double seconds) {
    const auto count = [&](State state) { return std::ranges::count(results, state, &BatchResult::state); };
    const auto left = count(State::Waiting) + count(State::Cancelled);
    say(std::to_string(count(State::Done)) + " done, " + std::to_string(count(State::UpToDate)) + " up to date, " +
        std::to_string(count(State::Failed)) + " failed" +
        (left > 0 ? ", " + std::to_string(left) + " left. Run the same command to go on." : "."));
    Json failures = Json::array();
    for (size_t i = 0; i < items.size(); ++i) {
        if (results[i].state != State::Failed) continue;
        say("  " + items[i].name + ": " + results[i].message);
        failures.push_back({{"photo", items[i].name}, {"message", results[i].message}});
    }
    if (arguments.run.json) {
        printJson({{"photos", items.size()},
                   {"done", count(State::Done)},
                   {"up_to_date", count(State::UpToDate)},
                   {"failed", failures.size()},
                   {"left", left},
                   {"failures", failures},
                   {"seconds", {{"total", seconds}}}});
    }
    return failures.empty() && left == 0 ? 0 : 1;
}

int batch(Arguments& arguments) {
    const Stopwatch watch;
    BatchRequest& request = arguments.request;
    arguments.settings.applyTo(request.settings);
    const Preset changes = arguments.settings.changesTo({});
    for (const Setting& setting : settingsTable()) {
        if (setting.key != "source" && changes.contains(setting.key)) request.overrides.push_back(setting.key);
    }
    request.force = arguments.run.force;
    if (arguments.unguided) request.unguided = *arguments.unguided;
    if (!arguments.settings.backdrop.empty()) request.backdrop = readPhoto(arguments.settings.backdrop);
    if (!arguments.report.empty()) checkReport(arguments.report, request.force);
    Progress progress;
    if (arguments.dryRun) {
        const auto items = planBatch(request, progress);
        for (const BatchItem& item : items)
            std::cout << printable(item.name) << '\t' << printable(item.problem.empty() ? item.guide : item.problem)
                      << '\n';
        return std::ranges::all_of(items, &std::string::empty, &BatchItem::problem) ? 0 : 1;
    }
    request.models = arguments.models.folder();
    // The runner checks them too, but cannot name the command that gets them.
    if (request.unguided == Source::Subject) arguments.models.open();
    auto opening =
        arguments.run.openDevice(programsFor(arguments.unguided.value_or(request.guides.kind), request.settings.quality,
                                             request.outputs != std::vector{Output::Alpha}));
    const auto items = planBatch(request, progress);
    const auto results = work(*opening.get(), request, items);
    if (!arguments.report.empty()) writeReport(arguments.report, items, results);
    return summarise(arguments, items, results, watch.seconds());
}

void takeShard(BatchRequest& request, const std::string& text) {
    const size_t slash = text.find('/');
    const double shard = parseNumber(text.substr(0, slash));
    const double count = slash == std::string::npos ? 0 : parseNumber(text.substr(slash + 1));
    if (!(shard >= 1 && shard <= count && count <= 1e6) || shard != std::floor(shard) || count != std::floor(count))
        throw Error("expected K/N, with K from 1 to N");
    request.shard = static_cast<int>(shard);
    request.shardCount = static_cast<int>(count);
}

void takeOutputs(BatchRequest& request, const std::string& text) {
    request.outputs.clear();
    std::istringstream names(text);
    for (std::string name; std::getline(names, name, ',');) {
        const size_t dot = name.find('.');
        request.outputs.push_back(outputNamed(name.substr(0, dot)));
        if (dot != std::string::npos) request.extensions[request.outputs.back()] = name.substr(dot);
    }
}

} // namespace

Command batchCommand() {
    const auto arguments = std::make_shared<Arguments>();
    BatchRequest& request = arguments->request;
    const auto takeMemory = [&request](const std::string& text) {
        const double gigabytes = parseNumber(text);
        if (!(gigabytes > 0 && gigabytes < 1e6)) throw Error("expected a positive number");
        request.memoryBytes = static_cast<uint64_t>(std::ldexp(gigabytes, 30)) + 1;
    };
    std::vector<Option> options{
        {"photos", "Folders, photos or projects",
         [&request](const std::string& path) { request.inputs.emplace_back(path); }, "PATH", true, true},
        textOption("--out", "The output folder", request.outputFolder, "DIR", true),
        {"--outputs",
         "Any of alpha, cutout, foreground, composite, trimap, layers and project, each with an extension if it has "
         "its own, as in cutout,composite.jpg [cutout]",
         [&request](const std::string& text) { takeOutputs(request, text); }, "LIST"},
        {"--format", "The outputs' extension [png]",
         [&request](const std::string& text) { request.extension = text.starts_with('.') ? text : "." + text; }, "EXT"},
        textOption("--name", "Output names, from {stem}, {ext} and {output} [{stem}_{output}]", request.nameTemplate,
                   "TEMPLATE"),
        {"--shard", "Do every Nth photo, from the Kth on",
         [&request](const std::string& text) { takeShard(request, text); }, "K/N"},
        {"--memory", "The budget for photos under way [half of the machine's memory]", takeMemory, "GB"},
        textOption("--report", "Write each photo's state, times and unsureness to a .jsonl or .csv file",
                   arguments->report),
        switchOption("--dry-run", "Print the pairing and do nothing", arguments->dryRun)};
    addSourceOptions(options, request.guides, arguments->unguided, true);
    arguments->models.addTo(options);
    arguments->settings.addTo(options);
    arguments->run.addTo(options);
    return {"batch", "Cut out many photos. Run it again to go on where it stopped", options,
            [arguments] { return batch(*arguments); }};
}

} // namespace flyaway::cli
