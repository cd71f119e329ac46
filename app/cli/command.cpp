#include "cli/command.hpp"

#include <charconv>
#include <iostream>

namespace flyaway::cli {

Option switchOption(std::string name, std::string help, bool& target) {
    return {std::move(name), std::move(help), [&target](const std::string& value) { target = value == "true"; }, ""};
}

double parseNumber(const std::string& text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, failure] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    if (failure != std::errc() || stop != end) throw Error("expected a number");
    return number;
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; }, '?');
    return shown;
}

std::string withFlag(const std::string& message, Remedy remedy) {
    switch (remedy) {
        case Remedy::None: break;
        case Remedy::Replace: return message + ". Use --force to replace it";
        case Remedy::NameClass: return message + ", with --mask-value";
        case Remedy::NameOrientation: return message + ", with --guide-orientation upright or stored";
        case Remedy::ExportLayers: return message + ". Use --layers";
    }
    return message;
}

std::string progressBar(uint64_t done, uint64_t total) {
    constexpr size_t width = 30;
    const size_t filled = width * done / total;
    return '[' + std::string(filled, '#') + std::string(width - filled, '.') + ']';
}

void say(std::string_view message) {
    std::cerr << printable(message) + "\n";
}

} // namespace flyaway::cli
