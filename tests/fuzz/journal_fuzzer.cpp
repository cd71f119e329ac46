// Any journal opens, names no file outside its folder, and gives entries that are stored again without loss.
#include <cstdlib>

#include "batch/journal.hpp"
#include "scratch.hpp"

namespace {

using namespace flyaway;
namespace fs = std::filesystem;

void checkWithin(const fs::path& folder, const std::string& name) {
    if (!(folder / name).lexically_normal().string().starts_with(folder.string())) std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    static const fs::path folder = fuzz::scratchFile("out/a_cutout.png", "result").parent_path();
    for (const char* name : {"out/.flyaway/1.jsonl", "out/.flyaway/verdicts.txt"}) fuzz::scratchFile(name, text);
    Journal journal(folder);
    for (JournalEntry entry : journal.latest()) {
        for (const auto& file : entry.files) {
            checkWithin(folder, file.name);
            journal.findWritersOf(file.name);
        }
        checkWithin(journal.folder(), entry.fix.file);
        checkWithin(journal.folder(), entry.settings);
        journal.verdictOn(entry);
        if (journal.historyOf(entry.name).at(0)->written != entry.written) std::abort();
        entry.version = JournalEntry().version;
        const auto again = parseJournalLine(toText(entry));
        if (!again || toText(std::get<JournalEntry>(*again)) != toText(entry)) std::abort();
    }
    return 0;
}
