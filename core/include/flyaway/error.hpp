#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace flyaway {

/// A choice that would let failed work succeed. Each program says how it is made there.
enum class Remedy { None, Replace, NameClass, NameOrientation, ExportLayers };

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// "file: cause", or the cause alone for data that never was a file.
    Error(const std::filesystem::path& file, const std::string& cause, Remedy helps = Remedy::None)
        : std::runtime_error(file.empty() ? cause : file.string() + ": " + cause), remedy(helps) {}

    Remedy remedy = Remedy::None;
};

/// The file can be read in several ways, and the user has to choose.
class Ambiguity : public Error {
public:
    Ambiguity(const std::string& message, Remedy question, std::vector<std::string> choices)
        : Error({}, message, question), answers(std::move(choices)) {}

    std::vector<std::string> answers;
};

/// What to tell the user of any failure.
inline std::string messageOf(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return "There is not enough memory for this.";
    const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&failure);
    return file != nullptr ? file->path1().string() + ": " + file->code().message() : failure.what();
}

inline Remedy remedyOf(const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr ? error->remedy : Remedy::None;
}

/// Unwinds a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace flyaway
