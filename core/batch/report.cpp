#include "batch/report.hpp"

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace flyaway {
namespace {

using Json = nlohmann::ordered_json;

Json rowOf(const BatchItem& item, const BatchResult& result) {
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
    const bool finished = result.state == BatchResult::State::Done || result.state == BatchResult::State::UpToDate;
    return {{"photo", item.name},
            {"state", nameOf(result.state)},
            {"message", result.message},
            {"read_seconds", rounded(result.readSeconds)},
            {"solve_seconds", rounded(result.solveSeconds)},
            {"write_seconds", rounded(result.writeSeconds)},
            {"unsureness", finished ? Json(rounded(result.unsureness)) : Json()},
            {"moved", result.moved >= 0 ? Json(rounded(result.moved)) : Json()},
            {"doubt", result.doubt >= 0 ? Json(rounded(result.doubt)) : Json()}};
}

std::string csvField(const Json& value) {
    if (!value.is_string()) return value.is_null() ? "" : value.dump();
    const std::string text = value;
    // A spreadsheet runs what starts like a formula, even in quotes.
    const size_t first = text.find_first_not_of(' ');
    std::string field = first != std::string::npos && std::string_view("=+-@\t\r").contains(text[first]) ? "\"'" : "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

} // namespace

std::string_view nameOf(BatchResult::State state) {
    constexpr std::array<std::string_view, 6> names{"waiting", "running", "done", "up-to-date", "failed", "cancelled"};
    return names.at(static_cast<size_t>(state));
}

void checkReport(const std::filesystem::path& path, bool replace) {
    if (lowerExtension(path) != ".jsonl" && lowerExtension(path) != ".csv")
        throw Error(path, "a report's name has to end in .jsonl or .csv");
    std::string line;
    if (replace || !std::getline(std::ifstream(path), line) || line.starts_with("photo,state,message,") ||
        line.contains(R"(,"read_seconds":)"))
        return;
    throw Error(path, "it exists, and is not a report", Remedy::Replace);
}

void writeReport(const std::filesystem::path& path, std::span<const BatchItem> items,
                 std::span<const BatchResult> results) {
    checkReport(path, true);
    const bool csv = lowerExtension(path) == ".csv";
    std::string text;
    const auto addCsvLine = [&](const Json& row, bool header) {
        for (const auto& [key, value] : row.items()) text += (header ? key : csvField(value)) + ",";
        text.back() = '\n';
    };
    if (csv) addCsvLine(rowOf({}, {}), true);
    for (size_t i = 0; i < items.size(); ++i) {
        const Json row = rowOf(items[i], results[i]);
        if (csv) {
            addCsvLine(row, false);
        } else {
            text += row.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
        }
    }
    std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
    writeTextFile(path, text);
}

} // namespace flyaway
