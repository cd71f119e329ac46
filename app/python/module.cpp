// flyaway._core. flyaway/__init__.py brings its arguments into the forms that are taken here.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <future>

#include "base/fill.hpp"
#include "base/platform.hpp"
#include "call.hpp"
#include "flyaway/models.hpp"
#include "flyaway/project.hpp"
#include "io/limits.hpp"
#include "selection/sources.hpp"

namespace flyaway::python {
namespace {

namespace nb = nanobind;
namespace fs = std::filesystem;
using namespace nb::literals;

using Pixels = nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
using Input = std::optional<std::variant<Pixels, fs::path>>;
using Places = std::vector<std::array<float, 2>>;

/// NumPy would convert them on one core and into fresh pages, which the library would then copy.
Picture narrowed(Format format, const double* samples) {
    const nb::gil_scoped_release released;
    WritablePicture picture(format);
    const auto floats = picture.samples<float>();
    forEachPiece(floats.size(), size_t{1} << 17, [samples, to = floats.data()](size_t at, size_t end) {
        platform::narrowPastCaches({samples + at, samples + end}, to + at);
    });
    return picture;
}

/// An array is viewed where it is, and outlives the call. `name` is what messages call it.
Photo photoOf(const Input& input, const std::string& name) {
    if (!input) return {};
    if (const auto* path = std::get_if<fs::path>(&*input)) return {.path = *path};
    const auto& array = std::get<Pixels>(*input);
    checkPictureSize(array.shape_ptr()[1], array.shape_ptr()[0]);
    const Size size{static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0))};
    const Format floats{size, static_cast<int>(array.shape(2))};
    if (array.dtype() == nb::dtype<double>())
        return {.pixels = narrowed(floats, static_cast<const double*>(array.data())), .path = name};
    return {.pixels = Picture::viewing(floats.with(static_cast<Depth>(array.itemsize())), array.data()), .path = name};
}

/// Nothing else holds the picture, so the array may be written to.
nb::ndarray<nb::numpy> arrayOf(const Picture& picture) {
    const Format format = picture.format();
    auto* held = new Picture(picture);
    const nb::capsule owner(held, [](void* pointer) noexcept { delete static_cast<Picture*>(pointer); });
    const auto type = format.depth == Depth::U8    ? nb::dtype<uint8_t>()
                      : format.depth == Depth::U16 ? nb::dtype<uint16_t>()
                                                   : nb::dtype<float>();
    const std::array<size_t, 3> shape{static_cast<size_t>(format.size.height), static_cast<size_t>(format.size.width),
                                      static_cast<size_t>(format.channels)};
    return {const_cast<std::byte*>(held->pixels().get()),
            format.channels == 1 ? 2U : 3U,
            shape.data(),
            owner,
            nullptr,
            type};
}

/// Waits without the GIL, and looks for Ctrl+C meanwhile.
void awaitInterruptibly(const Job& job) {
    for (bool interrupted = false;; interrupted = PyErr_CheckSignals() != 0) {
        const nb::gil_scoped_release released;
        if (interrupted) {
            job.cancel();
            job.done.wait();
            break;
        }
        if (job.done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready) return job.done.get();
    }
    throw nb::python_error();
}

std::vector<Position> positionsOf(const Places& places) {
    std::vector<Position> positions;
    positions.reserve(places.size());
    for (const auto& [x, y] : places) positions.push_back({x, y});
    return positions;
}

nb::tuple render(const std::string& output, const Input& photo, const std::optional<std::string>& source,
                 const Input& guide, const std::vector<std::array<uint8_t, 3>>& palette, const std::string& maskValue,
                 bool invertMask, int orientation, const std::optional<std::array<int, 4>>& box, const Places& points,
                 const Places& notPoints, const std::optional<fs::path>& models, const Input& backdrop,
                 const std::optional<fs::path>& preset, const Preset& settings, const std::string& device) {
    Call call{.output = outputNamed(output),
              .photo = photoOf(photo, "The photo"),
              .prompt = {.points = positionsOf(points), .notPoints = positionsOf(notPoints)},
              .models = models.value_or(""),
              .backdrop = photoOf(backdrop, "The backdrop"),
              .preset = preset.value_or(""),
              .settings = settings};
    if (source) call.source = sourceNamed(*source);
    if (guide) {
        call.guide = photoOf(guide, "The " + std::string(guideFormOf(call.source.value()).noun));
        for (const auto& [red, green, blue] : palette) call.guide.palette.push_back({red, green, blue});
        call.guideFile = {call.guide.path, *call.source, GuideOrientation{orientation}, maskValue, invertMask};
    }
    if (box) call.prompt.box = Rect::at({(*box)[0], (*box)[1]}, {(*box)[2], (*box)[3]});
    Notices notices;
    Picture result;
    const auto worker = [&] {
        const nb::gil_scoped_release released;
        return borrowWorker(device);
    }();
    awaitInterruptibly(worker->submit([&](Queue& queue) { result = run(queue, call, notices); }));
    return nb::make_tuple(arrayOf(result), notices);
}

nb::list describeSettings() {
    nb::list all;
    for (const Setting& setting : settingsTable()) {
        std::vector<std::string> choices;
        choices.reserve(setting.choices.size());
        for (const auto& choice : setting.choices) choices.push_back(choice.name);

        const nb::dict entry;
        entry["key"] = setting.key;
        entry["help"] = setting.help;
        entry["default"] = setting.get({});
        entry["choices"] = choices;
        entry["range"] = nb::make_tuple(setting.range.low, setting.range.high);
        all.append(entry);
    }
    return all;
}

/// The flag, the name, the help, and whether it takes a picture.
nb::list describeSources() {
    nb::list all;
    for (const Source source : allSources()) {
        const SourceKind& kind = kindOf(source);
        if (kind.flag.empty()) continue;
        all.append(nb::make_tuple(std::string(kind.flag), std::string(kind.name), kind.help, kind.guide.has_value()));
    }
    return all;
}

} // namespace
} // namespace flyaway::python

NB_MODULE(_core, module) { // NOLINT(performance-unnecessary-value-param): the macro declares it
    using namespace flyaway;
    using namespace flyaway::python;
    prepareDrivers();
    module.attr("version") = FLYAWAY_VERSION;
    const nb::exception<Error> error(module, "Error", PyExc_ValueError);
    const nb::exception<NoSubject> noSubject(module, "NoSubject", error);
    const nb::exception<MissingModel> missingModel(module, "MissingModel", error);

    module.def("render", render, "output"_a, "photo"_a, "source"_a.none(), "guide"_a.none(), "palette"_a,
               "mask_value"_a, "invert_mask"_a, "orientation"_a, "box"_a.none(), "points"_a, "not_points"_a,
               "models"_a.none(), "backdrop"_a.none(), "preset"_a.none(), "settings"_a, "device"_a);
    module.def("settings", describeSettings);
    module.def("sources", describeSources);
    module.def("check_setting", [](const std::string& key, const Setting::Value& value) {
        Settings trial;
        settingNamed(key).set(trial, value);
    });
    module.def("is_project", isProject);
    module.def(
        "has_models", [](const std::optional<fs::path>& folder) { return hasModels(folder.value_or(modelsFolder())); },
        "folder"_a.none());
    module.def(
        "download_models",
        [](const std::optional<fs::path>& folder) {
            const std::stop_source stop;
            const auto download = [&] { downloadModels(folder.value_or(modelsFolder()), {.stop = stop.get_token()}); };
            awaitInterruptibly({stop, std::async(std::launch::async, download)});
        },
        "folder"_a.none());
}
