#include "batch/earlier_results.hpp"

namespace flyaway {

namespace fs = std::filesystem;

const std::vector<const Journal*>& EarlierResults::journalsOver(const std::string& folder) {
    if (const auto known = byFolder_.find(folder); known != byFolder_.end()) return known->second;
    std::vector<const Journal*> journals;
    if (const size_t slash = folder.rfind('/'); slash != std::string::npos)
        journals = journalsOver(folder.substr(0, slash));
    if (std::error_code absent; fs::is_directory(folder + "/" + Journal::folderName, absent))
        journals.push_back(&journals_.emplace_back(folder + "/"));
    return byFolder_[folder] = std::move(journals);
}

bool EarlierResults::wrote(const std::string& path, const fs::path& input) {
    for (const Journal* journal : journalsOver(path.substr(0, path.rfind('/')))) {
        const std::string folder = journal->outputFolder().generic_string();
        const std::string name = path.substr(folder.size());
        const std::string inside = (input / "").generic_string();
        for (const JournalEntry* writer : journal->writersOf(name)) {
            // The photo is looked for by its name too, since the folder may have moved.
            std::error_code absent;
            if (folder.size() > inside.size() || writer->photo.starts_with(inside) ||
                (writer->name != name && fs::exists(folder + writer->name, absent)))
                return true;
        }
    }
    return false;
}

} // namespace flyaway
