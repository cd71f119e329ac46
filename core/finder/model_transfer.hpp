// One HTTP request for the rest of a file, through libcurl.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>

namespace flyaway {

struct Transfer {
    std::string address;
    /// What it has so far is kept. Bytes are written at their own places and it never shrinks, so two programs that
    /// fetch into it at once do no harm.
    std::filesystem::path file;
    /// Of the whole file. No more are ever written.
    uint64_t bytes = 0;
    std::function<void(uint64_t bytes)> listener;
    std::stop_token stop;

    struct Outcome {
        enum class Kind {
            Whole,
            NotServed, ///< the server has no such file at this address
            Broken     ///< it could not be reached, or the connection was lost
        };

        Kind kind = Kind::Whole;
        std::string cause;
    };

    /// Throws Cancelled, or an Error if the file cannot be written.
    Outcome run() const;
};

/// 0 if there is no such file.
uint64_t sizeSoFar(const std::filesystem::path& file);

} // namespace flyaway
