#include "base/text.hpp"

#include <glib.h>

#include <algorithm>
#include <memory>

namespace flyaway {

std::string takeText(char* allocated) {
    const std::unique_ptr<char, decltype(&g_free)> owner(allocated, g_free);
    return owner ? owner.get() : "";
}

std::string folded(std::string text) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
    if (ascii || g_utf8_validate(text.c_str(), -1, nullptr) == FALSE) {
        std::ranges::transform(text, text.begin(), g_ascii_tolower);
        return text;
    }
    return takeText(g_utf8_normalize(takeText(g_utf8_casefold(text.c_str(), -1)).c_str(), -1, G_NORMALIZE_NFC));
}

std::string_view withoutExtension(std::string_view name) {
    const size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

} // namespace flyaway
