#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace flyaway::test {

inline std::string safetensorsOf(const nlohmann::json& header, const std::string& data) {
    const std::string text = header.dump();
    const uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + data;
}

} // namespace flyaway::test
