// Rules about the source files.
#include <regex>
#include <set>

#include "support/support.hpp"

namespace flyaway::test {
namespace {

const fs::path core = SOURCE_FOLDER "/core";

/// Each folder may include its own files and those of the folders that it lists.
const std::map<std::string, std::string> allowed{
    {"base", ""},
    {"compute", "base"},
    {"io", "base"},
    {"imaging", "base compute"},
    {"network", "base compute imaging"},
    {"matting", "base compute imaging network"},
    {"finder", "base compute imaging network io"},
    {"selection", "base compute imaging matting finder io"},
    {"pipeline", "base compute imaging matting finder selection io"},
    {"editing", "base compute imaging matting finder selection io pipeline"},
    {"batch", "base compute imaging matting finder selection io pipeline"}};

/// A public header counts with the source file of its name. These have none, and any other such counts as base.
const std::map<std::string, std::string> headersAlone{
    {"image", "compute"},      {"tile_set", "imaging"},   {"matte_options", "matting"}, {"source", "selection"},
    {"settings", "selection"}, {"document", "selection"}, {"request", "batch"},         {"flyaway", "batch"}};

std::string layerOf(const fs::path& file) {
    std::string folder = file.parent_path().filename();
    const std::string name = file.stem();
    if (folder != "flyaway") return folder;
    for (const auto& [layer, below] : allowed) {
        if (fs::exists(core / layer / (name + ".cpp"))) return layer;
    }
    return headersAlone.contains(name) ? headersAlone.at(name) : "base";
}

/// Returns how many there were.
int forEachMatch(const std::regex& pattern, const std::function<void(const fs::path&, const std::smatch&)>& visit,
                 const fs::path& folder = core) {
    int seen = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.path().extension().string().ends_with("pp")) continue;
        const std::string text = contentOf(entry);
        for (std::sregex_iterator match(text.begin(), text.end(), pattern); match != std::sregex_iterator();
             ++match, ++seen)
            visit(entry.path(), *match);
    }
    return seen;
}

TEST(Layout, IncludesPointOneWayAndPublicHeadersIncludeNoOthers) {
    const std::regex include("#include (\"((\\w+)/[\\w.]+)|<(Q|GL/))");
    const int seen = forEachMatch(include, [](const fs::path& file, const std::smatch& match) {
        const std::string own = layerOf(file);
        EXPECT_TRUE(match[2].matched && (own + " " + allowed.at(own)).contains(layerOf(match.str(2))))
            << file << ": " << match.str();
        EXPECT_TRUE(file.parent_path().filename() != "flyaway" || match[3] == "flyaway") << file << ": " << match.str();
    });
    EXPECT_GT(seen, 100);
}

TEST(Layout, TheCoreNamesNoFlags) {
    forEachMatch(std::regex("\"[^\"\n]*--[a-z]+[^\"\n]*\""),
                 [](const fs::path& file, const std::smatch& match) { ADD_FAILURE() << file << ": " << match.str(); });
}

/// The files of core and app in which something matches.
std::set<fs::path> filesWith(const std::regex& pattern) {
    std::set<fs::path> files;
    const auto note = [&](const fs::path& file, const std::smatch&) {
        files.insert(file.lexically_relative(SOURCE_FOLDER));
    };
    for (const char* folder : {"core", "app"}) forEachMatch(pattern, note, fs::path(SOURCE_FOLDER) / folder);
    return files;
}

TEST(Layout, OnlyThePlatformFilesKnowTheSystem) {
    // Any C header counts as the system's, unless it is of a library that every system has.
    const std::regex system(
        R"(#include <(?!Im|CL/|(\w+/)*(curl|fftw3|glib|half|jerror|jpeglib|lcms2|stb_image|tiffio|vips|xxhash|zip|zlib)\.h|)"
        R"(isa-l/|nanobind/|oneapi/|openssl/|sanitizer/)[\w/-]+\.h>|"/(proc|dev|sys|tmp|etc|usr)\b|"(XDG_\w+|HOME|TMPDIR)\b|)"
        R"(QNativeInterface)");
    EXPECT_EQ(filesWith(system), (std::set<fs::path>{"app/gui/platform.cpp", "core/base/platform.cpp"}));
}

/// A path's own characters are wide on Windows, so libraries are given its string().
TEST(Layout, OnlyThePlatformFileReadsAPathsOwnCharacters) {
    const std::regex own(R"(\.native\(\)|\b(path|file|folder)(_|\(\))?\.c_str\(\))");
    EXPECT_EQ(filesWith(own), std::set<fs::path>{"core/base/platform.cpp"});
}

} // namespace
} // namespace flyaway::test
