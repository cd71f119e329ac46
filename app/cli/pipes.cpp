#include "cli/pipes.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/platform.hpp"
#include "io/limits.hpp"

namespace flyaway::cli {

namespace fs = std::filesystem;

Photo readInput(const fs::path& path) {
    if (!isPipe(path)) return readPhoto(path);
    const fs::path name = "standard input";
    auto bytes = std::make_shared<std::string>();
    std::array<char, 1 << 16> part{};
    while (const size_t count = std::fread(part.data(), 1, part.size(), stdin)) {
        if (bytes->append(part.data(), count).size() > largestFileBytes)
            throw Error(name, "it is past the limit of " + std::to_string(largestFileBytes >> 30U) + " GB");
    }
    if (std::ferror(stdin) != 0) throw Error(name, "cannot be read: " + std::generic_category().message(errno));
    return decodePhoto(std::move(bytes), name);
}

void checkInputs(std::span<const fs::path> inputs) {
    const auto piped = std::ranges::count_if(inputs, isPipe);
    if (piped > 1) throw UsageError("Only one picture can come from standard input.");
    if (piped == 1 && platform::isTerminal(stdin))
        throw UsageError("Standard input is a terminal. Pipe a picture in, or name a file.");
}

void PipedOutput::addTo(std::vector<Option>& options) {
    options.push_back(textOption("--format", "The type of the output that is named - [png]", format_, "EXTENSION"));
}

void PipedOutput::redirect(fs::path& path, bool json, std::string_view usualExtension) {
    if (!isPipe(path)) return;
    if (folder_ || json) throw UsageError("Standard output can take one picture, or --json, and no more.");
    if (platform::isTerminal(stdout))
        throw UsageError("Standard output is a terminal. Pipe the picture on, or name a file.");
    std::string extension(format_.empty() ? usualExtension.empty() ? "png" : usualExtension : format_);
    std::erase_if(extension, [](char c) { return c == '.' || c == '/'; });
    folder_ = {new fs::path(platform::makePrivateFolder()), [](const fs::path* folder) {
                   std::error_code ignored;
                   fs::remove_all(*folder, ignored);
                   delete folder;
               }};
    path = file_ = *folder_ / ("output." + extension);
}

void PipedOutput::send(const std::function<void()>& write) {
    if (!folder_ && !format_.empty())
        throw UsageError("--format is for the output that is named -. A file's extension says its type.");
    if (!folder_) return write();
    try {
        write();
    } catch (const UsageError&) {
        throw;
    } catch (const Error& failure) {
        throw Error({}, reworded(failure.what()), failure.remedy);
    }
    const Bytes bytes = readFile(file_);
    folder_ = nullptr; // A reader that leaves early ends this program.
    if (std::fwrite(bytes->data(), 1, bytes->size(), stdout) != bytes->size() || std::fflush(stdout) != 0)
        throw Error("standard output", "cannot be written: " + std::generic_category().message(errno));
}

std::string PipedOutput::reworded(std::string message) const {
    const size_t at = file_.empty() ? std::string::npos : message.find(file_.string());
    return at == std::string::npos ? message : message.replace(at, file_.string().size(), "standard output");
}

} // namespace flyaway::cli
