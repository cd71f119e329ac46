// Several programs writing into one folder.
#include "base/hash.hpp"
#include "base/platform.hpp"
#include "io/archive.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(SharedFolder, ASweepSparesAnArchiveThatIsBeingWrittenAndNothingIsLocked) {
    const Folder folder;
    PendingFile file(folder / "a.flyaway");
    EXPECT_NE(platform::claimFile(file.path()), nullptr) << "SMB would refuse to write it";
    writeArchive(file, {{"entry", std::make_shared<std::string>("content")}});
    const fs::path ofLibzip = folder.write(file.path().string() + ".Xy12Zq", "");
    PendingFile::sweep(folder.path());
    folder.save("in/a.png", scene().photo);
    EXPECT_EQ(run(folder, "flyaway-cli batch in --trimaps in --out .").status, 1);
    EXPECT_TRUE(fs::exists(ofLibzip));
    file.commit();
    EXPECT_EQ(*Archive(folder / "a.flyaway").read("entry", 100), "content");
}

TEST(SharedFolder, ASweepRemovesWhatEndedWritersLeftAndWaitsADayForOtherMachines) {
    const Folder folder;
    const std::string& own = platform::processName();
    const std::string scope = own.substr(0, own.find('-'));
    // Linux gives out no such process ID, and this one's ID was another's before.
    for (const std::string& ended : {scope + "-99999999-5", own.substr(0, own.rfind('-')) + "-0"}) {
        for (const char* ending : {"-1.part", "-1.part.Xy12Zq"}) folder.write(".flyaway-" + ended + ending, "");
    }
    folder.write(".flyaway-123.part.Xy12Zq", "of version 0.1.0");
    const std::vector<std::string> kept{".flyaway-7-99999999-5-1.part", ".flyaway-notes.part"};
    for (const std::string& name : kept) folder.write(name, "");
    fs::last_write_time(folder.write(".flyaway-7-99999999-5-2.part", ""),
                        fs::file_time_type::clock::now() - std::chrono::hours(25));
    PendingFile::sweep(folder.path());
    EXPECT_EQ(folder.files(), kept);
}

TEST(Hash, IsXxh3OfTextAndOfFilesAlike) {
    EXPECT_EQ(hashOf(""), 0x2D06800538D394C2U);
    const std::string text = std::string(300'000, 'a') + "b";
    EXPECT_EQ(hashOfFile(Folder().write("a", text)), hashOf(text));
}

} // namespace
} // namespace flyaway::test
