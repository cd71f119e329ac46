#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "flyaway/error.hpp"

namespace flyaway::cli {

/// The arguments are wrong, which is exit status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

/// An argument of a command. Commands are plain data so that only main.cpp includes the parser, which is slow to
/// compile.
struct Option {
    /// "--name", "-o,--output", or a bare name for a positional argument.
    std::string name;
    std::string help;
    /// Called for each value given. An Error that it throws counts as wrong usage.
    std::function<void(const std::string& value)> take;
    /// What the help calls the value. Empty for a switch, which takes "true" or "false".
    std::string valueName = "FILE";
    bool required = false;
    bool repeats = false;
    std::string group = "Options";
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    /// Returns the exit status.
    std::function<int()> run;
};

Command matteCommand();
Command batchCommand();
Command modelsCommand();
Command resizeCommand();
Command filterCommand();
Command calcCommand();
Command scoreCommand();
Command devicesCommand();
Command prepareCommand();

template <class Text>
Option textOption(std::string name, std::string help, Text& target, std::string valueName = "FILE",
                  bool required = false) {
    return {std::move(name), std::move(help), [&target](const std::string& value) { target = value; },
            std::move(valueName), required};
}

Option switchOption(std::string name, std::string help, bool& target);
double parseNumber(const std::string& text);

template <class Value>
Option choiceOption(std::string name, std::string help, Value& target,
                    const std::vector<std::pair<std::string, Value>>& choices) {
    std::string names;
    for (const auto& choice : choices) names += (names.empty() ? "" : "|") + choice.first;
    const auto take = [&target, choices, names](const std::string& value) {
        const auto found = std::ranges::find(choices, value, &std::pair<std::string, Value>::first);
        if (found == choices.end()) throw Error("expected " + names);
        target = found->second;
    };
    return {std::move(name), std::move(help), take, names};
}

/// Text with its control characters made visible, so that a file's name cannot command the terminal.
std::string printable(std::string_view text);
/// A failure's message, with the flag that helps.
std::string withFlag(const std::string& message, Remedy remedy);
/// For a terminal.
std::string progressBar(uint64_t done, uint64_t total);
/// A line on standard error.
void say(std::string_view message);

} // namespace flyaway::cli
