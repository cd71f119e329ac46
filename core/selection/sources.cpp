#include "selection/sources.hpp"

#include "compute/stage.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {

// Each is in the file of its name.
SourceKind trimapSource();
SourceKind strokesSource();
SourceKind maskSource();
SourceKind backdropSource();
SourceKind matteSource();
SourceKind subjectSource();
SourceKind pathsSource();

namespace {

/// In the order of the enumeration.
std::span<const SourceKind> table() {
    static const std::array kinds{trimapSource(), strokesSource(), maskSource(), backdropSource(),
                                  matteSource(),  subjectSource(), pathsSource()};
    return kinds;
}

} // namespace

std::span<const Source> allSources() {
    static const auto sources = [] {
        std::vector<Source> all(table().size());
        for (size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Source>(i);
        return all;
    }();
    return sources;
}

const SourceKind& kindOf(Source source) {
    const auto index = static_cast<size_t>(source);
    if (index >= table().size()) throw Error("there is no source number " + std::to_string(index));
    return table()[index];
}

Source sourceNamed(std::string_view name) {
    std::string names;
    for (const Source source : allSources()) {
        if (kindOf(source).name == name) return source;
        names.append(names.empty() ? "" : ", ").append(kindOf(source).name);
    }
    throw Error("there is no source \"" + std::string(name) + "\". The sources are " + names);
}

const GuideForm& guideFormOf(Source source) {
    const SourceKind& kind = kindOf(source);
    if (!kind.guide) throw Error("the source \"" + std::string(kind.name) + "\" is not read from a file");
    return *kind.guide;
}

const Image& keptWorkingCopy(Queue& queue, const SourceInput& input, bool forStrokes) {
    return input.kept<Stage<PictureKey>>().get(queue, {"trimap"}, {input.photo.identity()},
                                               [&] { return workingCopy(queue, input.photo, forStrokes); });
}

} // namespace flyaway
