#include <CLI/CLI.hpp>
#include <span>

#include "base/platform.hpp"
#include "cli/command.hpp"
#include "flyaway/device.hpp"
#include "flyaway/version.hpp"

using namespace flyaway;
using namespace flyaway::cli;

namespace {

constexpr int failed = 1;
constexpr int wrongUsage = 2;

void addOption(CLI::App& parser, const Option& option) {
    const auto take = [&option](const std::string& value) {
        try {
            option.take(value);
        } catch (const Error& failure) {
            throw UsageError(option.name.substr(0, option.name.find(",!")) + " " + value + ": " + failure.what());
        }
    };
    CLI::Option* added = nullptr;
    if (option.valueName.empty()) {
        added = parser.add_flag_function(
            option.name, [take](int64_t count) { take(count > 0 ? "true" : "false"); }, option.help);
    } else if (option.repeats) {
        added = parser.add_option_function<std::vector<std::string>>(
            option.name, [take](const auto& values) { std::ranges::for_each(values, take); }, option.help);
        // A flag takes one value each time, and so leaves a file's name after it alone.
        if (option.name.starts_with('-')) added->allow_extra_args(false);
    } else {
        added = parser.add_option_function<std::string>(option.name, take, option.help);
    }
    if (!option.valueName.empty()) added->type_name(option.valueName);
    added->required(option.required)->group(option.group);
}

/// An expression may start with a minus, which would be read as an option. A space before it changes nothing else.
std::vector<std::string> reversedArguments(std::span<char*> given) {
    std::vector<std::string> arguments(given.begin() + 1, given.end());
    if (arguments.size() > 1 && arguments[0] == "calc") {
        std::string& text = arguments[1];
        if (text.starts_with('-') && !text.starts_with("--") && text != "-h" && text != "-o") text.insert(0, " ");
    }
    return {arguments.rbegin(), arguments.rend()};
}

} // namespace

int main(int argc, char** argv) try {
    platform::surviveFileSizeLimits();
    const std::array commands{matteCommand(), batchCommand(), modelsCommand(),  resizeCommand(), filterCommand(),
                              calcCommand(),  scoreCommand(), devicesCommand(), prepareCommand()};
    CLI::App parser("Cuts hair, fur and other soft edges out of photographs.", "flyaway-cli");
    parser.set_version_flag("--version", "flyaway-cli " + std::string(version));
    parser.require_subcommand(1);
    parser.get_formatter()->column_width(34);
    for (const Command& command : commands) {
        CLI::App* subcommand = parser.add_subcommand(command.name, command.summary);
        for (const Option& option : command.options) addOption(*subcommand, option);
    }
    try {
        parser.parse(reversedArguments({argv, argv + argc}));
    } catch (const CLI::ParseError& failure) {
        return parser.exit(failure) == 0 ? 0 : wrongUsage;
    }
    platform::surviveMemoryLimits();
    prepareDrivers();
    return std::ranges::find(commands, parser.get_subcommands().front()->get_name(), &Command::name)->run();
} catch (const UsageError& failure) {
    say(std::string("flyaway-cli: ") + failure.what() + "\nRun with --help for more information.");
    return wrongUsage;
} catch (const std::exception& failure) {
    say("flyaway-cli: " + withFlag(messageOf(failure), remedyOf(failure)));
    return failed;
}
