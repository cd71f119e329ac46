#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>

#include "editing/painting.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/queue.hpp"
#include "scenes/random.hpp"
#include "scenes/scene.hpp"

namespace flyaway::test {

namespace fs = std::filesystem;
using scenes::Random;

/// On the default device, with its own number of lanes or another.
Queue& queue(int lanes = 0);

using Pixel = std::function<float(int x, int y, int channel)>;
/// Values from 0 to 1, rounded to the depth. Planes follow each other down the rows.
Picture draw(Format format, const Pixel& pixel);
Picture randomPicture(Format format, Random& random);
Picture drawLabels(Size size, const std::function<Label(int x, int y)>& label);
/// Labels as the grey picture of a trimap file.
Picture greyOf(const Picture& labels, float unknown = 128.F / 255);

/// These replace a picture by a changed copy. A `place` counts samples across, and not pixels.
void edit(Picture& picture, const std::function<void(WritablePicture&)>& change);
void paint(Picture& plane, Dab from, Dab to, uint8_t value);
template <class Sample>
void setSample(Picture& picture, Point place, Sample value) {
    edit(picture, [&](WritablePicture& copy) { copy.row<Sample>(place.y)[place.x] = value; });
}

/// Infinite if the shapes differ or a value is not a number.
double largestDifference(const Picture& a, const Picture& b);
/// The sum of absolute differences of the first channel, in thousands.
double sad(const Picture& a, const Picture& b);

/// A small furry scene, made once.
const scenes::Scene& scene();

/// The message of the Error that `call` throws, or "no error".
std::string errorOf(const std::function<void()>& call);
/// That Error's remedy.
Remedy remedyFor(const std::function<void()>& call);
testing::AssertionResult says(const std::string& text, std::initializer_list<std::string_view> parts);

std::string contentOf(const fs::path& file);

/// An empty folder that is removed with the object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }
    /// Both make the subfolders that they need, and return the file's path.
    fs::path save(const fs::path& name, const Picture& picture) const;
    fs::path write(const fs::path& name, std::string_view bytes) const;
    /// Every file below it, hidden ones too, by its relative name.
    std::vector<std::string> files() const;

private:
    fs::path path_;
};

struct Finished {
    /// The exit status, or minus the signal.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a shell command in a folder, with the programs that were built first on the path.
Finished run(const Folder& folder, const std::string& command);

} // namespace flyaway::test
