#include "batch/review.hpp"

#include <cmath>
#include <iomanip>

#include "imaging/convert.hpp"
#include "imaging/resize.hpp"
#include "matting/trimap_making.hpp"
#include "pipeline/project.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

Picture smallCopy(Queue& queue, const Image& image) {
    return queue.download(convert(
        queue, resize(queue, image, workingSize(image.size(), 250'000), {.filter = Filter::Bilinear}), 1, Depth::F32));
}

fs::path verdictsFile(const Journal& journal) {
    return journal.folder() / "verdicts.txt";
}

} // namespace

double unsurenessOf(Queue& queue, const Image& alpha) {
    const Picture small = smallCopy(queue, alpha);
    double sum = 0;
    for (const float a : small.samples<float>()) sum += 4 * a * (1 - a);
    return 1000 * sum / static_cast<double>(small.size().area());
}

double distanceFromMask(Queue& queue, const Image& alpha, const Picture& mask) {
    const Picture first = smallCopy(queue, alpha);
    const Picture second = smallCopy(queue, queue.upload(mask));
    double apart = 0;
    double covered = 1e-6;
    for (size_t i = 0; i < first.size().area(); ++i) {
        apart += std::abs(first.samples<float>()[i] - second.samples<float>()[i]);
        covered += std::max(first.samples<float>()[i], second.samples<float>()[i]);
    }
    return apart / covered;
}

void writeRecorded(Queue& queue, Pipeline& pipeline, std::span<const OutputFile> files, Journal& journal,
                   JournalEntry& entry, Notices& notices) {
    const Document& document = pipeline.document();
    entry.unsureness = unsurenessOf(queue, pipeline.matte(queue));
    if (document.settings.trimap.source == Source::Mask)
        entry.moved = distanceFromMask(queue, pipeline.matte(queue), document.mask);
    for (const OutputFile& file : files) fs::create_directories(file.path.parent_path());
    entry.settings = journal.keep(document.settings);
    auto pending = prepareOutputs(queue, pipeline, files, notices);
    journal.commit(entry, files, pending);
}

Document reopen(Queue& queue, const Journal& journal, const JournalEntry& entry, Notices& notices) {
    Document document = openDocument(journal.outputFolder() / entry.photo);
    if (!entry.guide.path.empty()) importGuide(queue, entry.guide, document, notices);
    if (!entry.backdrop.empty()) document.backdrop = readPhoto(entry.backdrop);
    document.settings = journal.settingsOf(entry);
    return document;
}

void saveFix(Queue& queue, Pipeline& pipeline, Journal& journal, JournalEntry& entry, Notices& notices) {
    std::vector<OutputFile> files;
    for (const auto& file : entry.files) {
        const fs::path path = journal.outputFolder() / file.name;
        if (fs::exists(path) && !journal.wrote(file.name))
            throw Error(path, "it was changed by another program, and is not replaced");
        files.push_back({file.output, path});
    }
    entry.photo = ".flyaway/fix-" + std::to_string(std::hash<std::string>{}(entry.name)) + ".flyaway";
    entry.guide = {};
    entry.backdrop.clear();
    PendingFile project(journal.outputFolder() / entry.photo);
    writeProject(project, pipeline.document());
    project.commit();
    writeRecorded(queue, pipeline, files, journal, entry, notices);
}

Verdicts readVerdicts(const Journal& journal) {
    Verdicts verdicts;
    std::ifstream file(verdictsFile(journal));
    bool accepted = false;
    for (std::string name; file >> accepted >> std::quoted(name);) verdicts[name] = accepted;
    return verdicts;
}

void addVerdict(const Journal& journal, const std::string& name, bool accepted) {
    if (!(std::ofstream(verdictsFile(journal), std::ios::app) << accepted << ' ' << std::quoted(name) << std::endl)) {
        throw Error(verdictsFile(journal), "cannot be written");
    }
}

void writeAccepted(const fs::path& path, const Verdicts& verdicts) {
    std::string names;
    for (const auto& [name, accepted] : verdicts) names += accepted ? name + "\n" : "";
    writeTextFile(path, names);
}

} // namespace flyaway
