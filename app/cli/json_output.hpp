#pragma once

#include <iostream>
#include <nlohmann/json.hpp>

namespace flyaway::cli {

using Json = nlohmann::ordered_json;

inline void printJson(const Json& value) {
    std::cout << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace flyaway::cli
