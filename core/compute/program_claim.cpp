#include "compute/program_claim.hpp"

#include <thread>

#include "base/platform.hpp"
#include "base/stopwatch.hpp"

namespace flyaway {

namespace fs = std::filesystem;

ProgramClaim::ProgramClaim(const fs::path& entry) {
    // A process's name starts with what it shares with those whose end it can see.
    const std::string& name = platform::processName();
    link_ = entry.string() + "." + name.substr(0, name.find('-')) + ".claim";
}

ProgramClaim::~ProgramClaim() {
    std::error_code gone;
    if (held_) fs::remove(link_, gone);
}

bool ProgramClaim::take() {
    if (held_) return true;
    std::error_code failure;
    fs::create_directories(link_.parent_path(), failure);
    if (platform::hasEnded(fs::read_symlink(link_, failure).string())) fs::remove(link_, failure);
    // A link comes into being together with its text.
    fs::create_symlink(platform::processName(), link_, failure);
    held_ = !failure;
    return failure != std::errc::file_exists;
}

void ProgramClaim::takeInTurn() {
    constexpr double longestSeconds = 15;
    for (const Stopwatch watch; !take() && watch.seconds() < longestSeconds;)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

} // namespace flyaway
