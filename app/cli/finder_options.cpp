#include "cli/finder_options.hpp"

#include <cmath>

namespace flyaway::cli {
namespace {

std::vector<float> parseNumbers(const std::string& text, const std::string& form) {
    std::vector<float> numbers;
    try {
        for (size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
            end = std::min(text.find(',', start), text.size());
            start = std::min(text.find_first_not_of(' ', start), end);
            numbers.push_back(static_cast<float>(parseNumber(text.substr(start, end - start))));
        }
    } catch (const Error&) {
        numbers.clear();
    }
    const auto sane = [](float number) { return std::abs(number) < 1e8F; };
    if (std::ssize(numbers) != std::ranges::count(form, ',') + 1 || !std::ranges::all_of(numbers, sane))
        throw Error("expected " + form + " in the upright photo's pixels");
    return numbers;
}

Rect parseBox(const std::string& text) {
    const std::vector<float> numbers = parseNumbers(text, "X,Y,W,H");
    const auto whole = [](float number) { return static_cast<int>(std::lround(number)); };
    const Rect box{whole(numbers[0]), whole(numbers[1]), whole(numbers[0] + numbers[2]),
                   whole(numbers[1] + numbers[3])};
    if (box.empty()) throw Error("expected a width and a height of at least one pixel");
    return box;
}

Option pointOption(std::string name, std::string help, std::vector<Position>& points) {
    const auto take = [&points](const std::string& text) {
        const std::vector<float> numbers = parseNumbers(text, "X,Y");
        points.push_back({numbers[0], numbers[1]});
    };
    return {std::move(name), std::move(help), take, "X,Y", false, true, "Guide"};
}

std::string quotedForShell(const std::string& text) {
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

} // namespace

void ModelsOption::addTo(std::vector<Option>& options) {
    options.push_back(
        textOption("--models", "The models' folder [FLYAWAY_MODELS, or ~/.local/share/flyaway/models]", given, "DIR"));
}

Finder ModelsOption::open(const Prompt& prompt) const {
    try {
        return openFinder(folder(), prompt);
    } catch (const MissingModel& missing) {
        throw Error(std::string(missing.what()) + ". Get it with: flyaway-cli models download" +
                    (given.empty() ? "" : " --models " + quotedForShell(given.string())));
    }
}

void addPromptOptions(std::vector<Option>& options, Prompt& prompt) {
    options.push_back({.name = "--box",
                       .help = "The object in this box, in the upright photo's pixels",
                       .take = [&prompt](const std::string& text) { prompt.box = parseBox(text); },
                       .valueName = "X,Y,W,H",
                       .group = "Guide"});
    options.push_back(pointOption("--point", "A place on the object. It may be given several times", prompt.points));
    options.push_back(pointOption("--not-point", "A place that is not part of it", prompt.notPoints));
}

void choosePromptedSource(const Prompt& prompt, const GuideFile& guide, std::optional<Source>& unguided) {
    if (prompt == Prompt()) return;
    const bool namesObject = prompt.box || !prompt.points.empty();
    if (!guide.path.empty() || (unguided && (namesObject || unguided != Source::Subject)))
        throw UsageError("--box and --point are a guide of their own, and only one kind of guide can be given.");
    if (!namesObject && !unguided) throw UsageError("--not-point needs a --point, a --box or --subject.");
    unguided = Source::Subject;
}

} // namespace flyaway::cli
