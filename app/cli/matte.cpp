#include "base/stopwatch.hpp"
#include "cli/finder_options.hpp"
#include "cli/json_output.hpp"
#include "cli/pipes.hpp"
#include "cli/shared_options.hpp"
#include "cli/stage_times.hpp"
#include "flyaway/export.hpp"
#include "flyaway/project.hpp"
#include "flyaway/select_subject.hpp"

namespace flyaway::cli {
namespace {

struct Arguments {
    std::filesystem::path input;
    GuideFile guide;
    std::optional<Source> unguided;
    Prompt prompt;
    ModelsOption models;
    std::vector<OutputFile> outputs;
    SettingOptions settings;
    RunOptions run;
    PipedOutput pipe;
};

/// A project's settings are not known until it has been read.
ProgramNeeds programsOf(const Arguments& arguments) {
    const auto solves = [](const OutputFile& file) {
        return file.output != Output::Project && file.output != Output::Trimap;
    };
    const auto colours = [&](const OutputFile& file) { return solves(file) && file.output != Output::Alpha; };
    if (isProject(arguments.input) || !(arguments.run.json || std::ranges::any_of(arguments.outputs, solves)))
        return {};
    Settings wanted;
    arguments.settings.applyTo(wanted);
    return programsFor(arguments.unguided.value_or(arguments.guide.kind), wanted.quality,
                       std::ranges::any_of(arguments.outputs, colours));
}

void checkBeforeWork(const Arguments& arguments) {
    if (arguments.outputs.empty() && !arguments.run.json)
        throw UsageError("Name at least one output, such as --cutout FILE or --alpha FILE.");
    if (arguments.guide.path.empty() && !arguments.unguided && !isProject(arguments.input)) {
        throw UsageError("A photo needs one of " + sourceFlags() + ", or a --box or a --point.");
    }
    std::vector<std::filesystem::path> paths;
    paths.reserve(arguments.outputs.size());
    for (const OutputFile& file : arguments.outputs) paths.push_back(file.path);
    checkOutputPaths(
        paths,
        std::array{arguments.input, arguments.guide.path, arguments.settings.backdrop, arguments.settings.preset},
        arguments.run.force);
    checkOutputTypes(arguments.outputs, {});
}

void writeOutputs(Queue& queue, const Arguments& arguments, Document document, const Photo& backdrop,
                  const std::optional<Finder>& finder, Notices notices, const Stopwatch& watch, double preloading) {
    if (arguments.unguided && !finder) document.settings.trimap.source = *arguments.unguided;
    if (backdrop) document.backdrop = backdrop;
    arguments.settings.applyTo(document.settings);
    const double read = watch.seconds() - preloading - queue.loadingSeconds();

    StageTimes stages(queue);
    const Json doubt = finder ? Json(selectSubject(queue, *finder, document, arguments.prompt)) : Json();
    Pipeline pipeline(document);
    double download = 0;
    try {
        if (arguments.run.json) {
            const Image solved = solveFor(queue, pipeline, arguments.outputs);
            const Stopwatch toHost;
            queue.download(solved);
            download = toHost.seconds();
        }
        exportOutputs(queue, pipeline, arguments.outputs, notices);
    } catch (const MissingLabels& missing) {
        throw Error(arguments.guide.path.empty() ? arguments.input : arguments.guide.path, missing.what());
    }
    for (const std::string& notice : notices) say("Note: " + arguments.pipe.reworded(notice));
    if (!arguments.run.json) return;

    const double programs = preloading + queue.loadingSeconds();
    Json seconds{{"read", read}, {"programs", programs}};
    double write = watch.seconds() - read - programs - download;
    for (const auto& [stage, taken] : stages.seconds()) {
        seconds[stage] = taken + (stage == "matte" ? download : 0);
        write -= taken;
    }
    seconds["write"] = write;
    seconds["total"] = watch.seconds();
    Json outputs = Json::object();
    for (const auto& [output, path] : arguments.outputs) outputs[std::string(kindOf(output).name)] = path.string();
    printJson({{"photo", arguments.input.string()},
               {"width", document.size().width},
               {"height", document.size().height},
               {"quality", std::get<std::string>(settingNamed("quality").get(document.settings))},
               {"device", queue.device().info().name},
               {"outputs", outputs},
               {"doubt", doubt},
               {"notices", notices},
               {"seconds", seconds}});
}

void cutOut(const Arguments& arguments) {
    const Stopwatch watch;
    checkBeforeWork(arguments);
    std::optional<Finder> finder;
    if (arguments.unguided == Source::Subject) finder = arguments.models.open(arguments.prompt);
    auto opening = arguments.run.openDevice(programsOf(arguments));
    std::future<Photo> guide;
    if (!arguments.guide.path.empty()) guide = std::async(std::launch::async, readInput, arguments.guide.path);
    Document document =
        isPipe(arguments.input) ? Document::of(readInput(arguments.input)) : openDocument(arguments.input);
    if (!std::ranges::contains(arguments.outputs, Output::Project, &OutputFile::output)) document.photo.bytes = nullptr;
    Photo guideFile = guide.valid() ? guide.get() : Photo();
    const Photo backdrop = arguments.settings.backdrop.empty() ? Photo() : readInput(arguments.settings.backdrop);
    Notices ofGuide;
    runOnDevice(*opening.get(), [&](Queue& queue, Notices notices) {
        if (guideFile) {
            // Only once, so that the solve can have the memory of the file and of the blank labels.
            ofGuide.clear();
            importGuide(queue, arguments.guide, guideFile, document, ofGuide);
            guideFile = {};
        }
        notices.append_range(ofGuide);
        writeOutputs(queue, arguments, document, backdrop, finder, std::move(notices), watch, opening.loadingSeconds());
    });
}

int matte(Arguments& arguments) {
    choosePromptedSource(arguments.prompt, arguments.guide, arguments.unguided);
    checkInputs(std::array{arguments.input, arguments.guide.path, arguments.settings.backdrop});
    for (OutputFile& file : arguments.outputs)
        arguments.pipe.redirect(file.path, arguments.run.json, kindOf(file.output).extension);
    arguments.pipe.send([&] { cutOut(arguments); });
    return 0;
}

} // namespace

Command matteCommand() {
    const auto arguments = std::make_shared<Arguments>();
    std::vector<Option> options{textOption("photo", "A photo or a project", arguments->input, "FILE", true)};
    addSourceOptions(options, arguments->guide, arguments->unguided, false);
    addPromptOptions(options, arguments->prompt);
    arguments->models.addTo(options);
    for (const OutputKind& kind : outputKinds()) {
        const auto take = [arguments, &kind](const std::string& path) {
            arguments->outputs.push_back({kind.output, path});
        };
        options.push_back({.name = "--" + std::string(kind.flag), .help = kind.help, .take = take, .group = "Outputs"});
    }
    arguments->settings.addTo(options);
    arguments->pipe.addTo(options);
    arguments->run.addTo(options);
    return {"matte", "Cut out one photo", options, [arguments] { return matte(*arguments); }};
}

} // namespace flyaway::cli
