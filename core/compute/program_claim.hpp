#pragma once

#include <filesystem>

namespace flyaway {

/// Tells this machine's other processes that a cache entry is being compiled, so that they need not. It saves work and
/// guards nothing: two that compile one program both get it.
class ProgramClaim {
public:
    explicit ProgramClaim(const std::filesystem::path& entry);
    ProgramClaim(const ProgramClaim&) = delete;
    ProgramClaim& operator=(const ProgramClaim&) = delete;
    ~ProgramClaim();

    /// False while a living process has it.
    bool take();
    /// Waits for the other process, though not for one that has been suspended.
    void takeInTurn();

private:
    std::filesystem::path link_;
    bool held_ = false;
};

} // namespace flyaway
