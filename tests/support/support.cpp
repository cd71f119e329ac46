#include "support/support.hpp"

#include <glib.h>
#include <sys/wait.h>

#include <cmath>
#include <fstream>
#include <map>

#include "flyaway/writer.hpp"

namespace flyaway::test {

Queue& queue(int lanes) {
    struct Opened {
        explicit Opened(int width) : device({.lanes = width}) {}
        Device device;
        Queue queue{device};
    };
    static auto& opened = *new std::map<int, Opened>; // Drivers do not like to be used while they are unloaded.
    return opened.try_emplace(lanes, lanes).first->second.queue;
}

Picture draw(Format format, const Pixel& pixel) {
    WritablePicture picture(format);
    size_t i = 0;
    for (int y = 0; y < format.size.height * format.planes; ++y) {
        for (int x = 0; x < format.size.width; ++x) {
            for (int c = 0; c < format.channels; ++c, ++i) {
                const float value = pixel(x, y, c);
                if (format.depth == Depth::U8)
                    picture.samples<uint8_t>()[i] = std::lround(std::clamp(value, 0.F, 1.F) * 255);
                if (format.depth == Depth::U16)
                    picture.samples<uint16_t>()[i] = std::lround(std::clamp(value, 0.F, 1.F) * 65535);
                if (format.depth == Depth::F32) picture.samples<float>()[i] = value;
            }
        }
    }
    return picture;
}

void edit(Picture& picture, const std::function<void(WritablePicture&)>& change) {
    WritablePicture copy = picture.copy();
    change(copy);
    picture = std::move(copy);
}

void paint(Picture& plane, Dab from, Dab to, uint8_t value) {
    edit(plane, [&](WritablePicture& copy) { paintLine(copy, from, to, value); });
}

Picture randomPicture(Format format, Random& random) {
    return draw(format, [&](int, int, int) { return random.uniform(); });
}

Picture drawLabels(Size size, const std::function<Label(int, int)>& label) {
    return draw({size, 1, Depth::U8}, [&](int x, int y, int) { return static_cast<float>(label(x, y)) / 255; });
}

Picture greyOf(const Picture& labels, float unknown) {
    return draw(labels.format(), [&](int x, int y, int) {
        const Label label = labels.row<Label>(y)[x];
        return label == Label::Foreground ? 1 : label == Label::Background ? 0 : unknown;
    });
}

double largestDifference(const Picture& a, const Picture& b) {
    if (a.format().with(Depth::U8) != b.format().with(Depth::U8)) return INFINITY;
    double largest = 0;
    for (int y = 0; y < a.size().height * a.format().planes; ++y) {
        for (int x = 0; x < a.size().width; ++x) {
            for (int c = 0; c < a.format().channels; ++c) {
                const double difference = std::abs(a.value({x, y}, c) - b.value({x, y}, c));
                largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
            }
        }
    }
    return largest;
}

double sad(const Picture& a, const Picture& b) {
    if (a.size() != b.size()) return INFINITY;
    double sum = 0;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) sum += std::abs(a.value({x, y}) - b.value({x, y}));
    }
    return sum / 1000;
}

const scenes::Scene& scene() {
    static const scenes::Scene made = scenes::furryScene({333, 250}, 7);
    return made;
}

std::string errorOf(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& failure) {
        return failure.what();
    }
    return "no error";
}

Remedy remedyFor(const std::function<void()>& call) try {
    call();
    return Remedy::None;
} catch (const Error& failure) {
    return failure.remedy;
}

testing::AssertionResult says(const std::string& text, std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
        if (!text.contains(part)) return testing::AssertionFailure() << "\"" << part << "\" is not in: " << text;
    }
    return testing::AssertionSuccess() << text;
}

std::string contentOf(const fs::path& file) {
    return *readFile(file);
}

Folder::Folder() {
    std::string name = fs::temp_directory_path() / "flyaway-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error(name, "cannot be made");
    path_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Folder::save(const fs::path& name, const Picture& picture) const {
    fs::create_directories((path_ / name).parent_path());
    savePicture(path_ / name, picture);
    return path_ / name;
}

fs::path Folder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::vector<std::string> Folder::files() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(path_)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path_));
    }
    std::ranges::sort(names);
    return names;
}

Finished run(const Folder& folder, const std::string& command) {
    std::string script = "PATH='" PROGRAM_FOLDER "':$PATH\n" + command;
    std::array<std::string, 2> shell{"/bin/bash", "-c"};
    std::array<char*, 4> arguments{shell[0].data(), shell[1].data(), script.data(), nullptr};
    char* out = nullptr;
    char* err = nullptr;
    int status = 0;
    if (g_spawn_sync(folder.path().c_str(), arguments.data(), nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, &out, &err,
                     &status, nullptr) == FALSE) {
        throw Error("bash did not start");
    }
    Finished finished{WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out, err};
    // Which test meets empty caches is chance.
    if (finished.err.starts_with("Preparing for")) finished.err.erase(0, finished.err.find('\n') + 1);
    g_free(out);
    g_free(err);
    return finished;
}

} // namespace flyaway::test
