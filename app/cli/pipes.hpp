// `-` as the name of a picture: standard input, or standard output.
#pragma once

#include "cli/command.hpp"
#include "flyaway/photo.hpp"

namespace flyaway::cli {

inline bool isPipe(const std::filesystem::path& path) {
    return path == "-";
}

/// readPhoto(), or all of standard input.
Photo readInput(const std::filesystem::path& path);

/// Throws a UsageError if several are standard input, or if that is a terminal.
void checkInputs(std::span<const std::filesystem::path> inputs);

/// Some formats are written out of order, so the picture goes to a private file first. It is sent only when it is
/// whole.
class PipedOutput {
public:
    /// Adds --format.
    void addTo(std::vector<Option>& options);

    /// Puts that file in place of `-`, and leaves any other path. Throws a UsageError if standard output is a terminal,
    /// or is taken by another picture or by `json`.
    void redirect(std::filesystem::path& path, bool json, std::string_view usualExtension = {});
    /// Calls `write`, and then sends the file, if there is one.
    void send(const std::function<void()>& write);
    /// A message with "standard output" for the file's name.
    std::string reworded(std::string message) const;

private:
    std::string format_;
    std::shared_ptr<const std::filesystem::path> folder_;
    std::filesystem::path file_;
};

} // namespace flyaway::cli
