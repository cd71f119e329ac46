#include <iomanip>

#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "flyaway/metrics.hpp"
#include "flyaway/photo.hpp"
#include "io/label_reader.hpp"
#include "io/mask_reader.hpp"

namespace flyaway::cli {
namespace {

struct Arguments {
    std::filesystem::path matte;
    std::filesystem::path truth;
    std::filesystem::path trimap;
    bool json = false;
};

/// `size`, if there is one, is the matte's.
Picture read(const std::filesystem::path& path, Picture (*interpret)(const Picture&), Size size = {}) {
    const Picture file = readPhoto(path).pixels;
    try {
        if (size != Size{} && file.size() != size)
            throw Error("it is " + toString(file.size()) + ", and the matte is " + toString(size));
        return interpret(file);
    } catch (const Error& failure) {
        throw Error(path, failure.what());
    }
}

int score(const Arguments& arguments) {
    const Picture matte = read(arguments.matte, interpretMatte);
    const auto [sad, mse, gradient, connectivity] =
        measureErrors(matte, read(arguments.truth, interpretMatte, matte.size()),
                      read(arguments.trimap, interpretTrimap, matte.size()));
    if (arguments.json) {
        printJson({{"sad", sad}, {"mse", mse}, {"grad", gradient}, {"conn", connectivity}});
    } else {
        std::cout << std::fixed << std::setprecision(3) << "sad " << sad << "  mse " << mse << "  grad " << gradient
                  << "  conn " << connectivity << '\n';
    }
    return 0;
}

} // namespace

Command scoreCommand() {
    const auto arguments = std::make_shared<Arguments>();
    return {"score",
            "Measure a matte's errors over the unknown pixels",
            {textOption("matte", "The matte", arguments->matte, "FILE", true),
             textOption("truth", "The true matte", arguments->truth, "FILE", true),
             textOption("--trimap", "The trimap", arguments->trimap, "FILE", true),
             switchOption("--json", "Print one JSON object", arguments->json)},
            [arguments] { return score(*arguments); }};
}

} // namespace flyaway::cli
