#include "selection/sources.hpp"
#include "selection/path.hpp"

#include <set>

#include "batch/pairing.hpp"
#include "flyaway/guides.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/preset.hpp"
#include "pipeline/document_parts.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Sources, KeepTheNamesAndNumbersThatFilesStore) {
    const std::array<std::pair<const char*, Source>, 7> stored{{{"trimap", Source::Trimap},
                                                                {"strokes", Source::Strokes},
                                                                {"mask", Source::Mask},
                                                                {"plain-backdrop", Source::PlainBackdrop},
                                                                {"matte", Source::Matte},
                                                                {"subject", Source::Subject},
                                                                {"paths", Source::Paths}}};
    for (size_t i = 0; i < stored.size(); ++i) {
        EXPECT_EQ(sourceNamed(stored[i].first), stored[i].second);
        EXPECT_EQ(static_cast<size_t>(stored[i].second), i);
    }
    EXPECT_TRUE(says(errorOf([] { sourceNamed("magic"); }), {"magic", "plain-backdrop"}));
    EXPECT_TRUE(says(errorOf([] { kindOf(static_cast<Source>(allSources().size())); }), {"no source"}));
}

TEST(Sources, NameOnlyPartsAndSettingsThatExist) {
    std::set<std::string_view> flags;
    for (const Source source : allSources()) {
        const SourceKind& kind = kindOf(source);
        EXPECT_TRUE(flags.insert(kind.flag).second) << kind.flag;
        for (const std::string_view name : kind.parts) EXPECT_EQ(partNamed(name).name, name);
        const Settings settings{.trimap{source}};
        for (const std::string_view key : kind.settings) EXPECT_TRUE(settingNamed(key).applies(settings)) << key;
        EXPECT_EQ(settingsFromJson(settingsToJson(settings)), settings);
        if (!kind.guide) continue;
        EXPECT_TRUE(kind.reads(partOf(kind.guide->plane).name)) << kind.name;
        EXPECT_EQ(kind.guide->batchLabel == nullptr, kind.batchFlag.empty()) << kind.name;
    }
}

TEST(Sources, DropsAndBatchesKnowTheSameSuffixes) {
    int seen = 0;
    for (const Source source : allSources()) {
        if (!kindOf(source).guide) continue;
        for (const std::string_view suffix : guideFormOf(source).suffixes) {
            const std::string name = "cat_" + std::string(suffix) + ".png";
            EXPECT_EQ(guideKindByName(name), source) << name;
            const std::vector<FoundFile> files{{"/cat.jpg", "cat.jpg"}, {"/" + name, name}};
            const auto items = pairWithGuides(files, files, source);
            ASSERT_EQ(items.size(), 1) << name;
            EXPECT_EQ(items[0].guide, "/" + name);
            ++seen;
        }
    }
    EXPECT_GE(seen, 10);
}

TEST(Sources, RunAgainForThePartsThatTheyListAndNoOthers) {
    const Rect block{20, 14, 44, 34};
    const auto inside = [&](int x, int y, int) { return block.contains({x, y}) ? 1.F : 0.F; };
    Document document = Document::of({draw({{64, 48}, 3, Depth::U8}, [&](int x, int y, int c) {
        return (inside(x, y, c) > 0) == (c != 1) ? 0.8F : 0.2F;
    })});
    paint(document.labels, {{30, 24}, 3}, {{34, 24}, 3}, 1);
    paint(document.labels, {{5, 5}, 3}, {{5, 40}, 3}, 2);
    document.tone = document.hardness = document.mask = document.subject = document.matte =
        draw(document.labels.format(), inside);
    document.colour = partOf(&Document::colour).blankPlane(document.size());
    setPaths(document, {{.nodes = {{{20, 14}}, {{44, 14}}, {{44, 34}}, {{20, 34}}}, .closed = true}});
    Pipeline pipeline;
    for (const Source source : allSources()) {
        document.settings.trimap.source = source;
        for (const DocumentPart& part : documentParts()) {
            if (part.plane == nullptr) continue;
            if (!(document.*part.plane)) document.*part.plane = part.blankPlane(document.size());
            pipeline.setDocument(document);
            const Identity before = pipeline.trimap(queue()).labels().identity();
            document.*part.plane = (document.*part.plane).copy();
            pipeline.setDocument(document);
            EXPECT_EQ(pipeline.trimap(queue()).labels().identity() != before, kindOf(source).reads(part.name))
                << kindOf(source).name << " " << part.name;
        }
        const Picture labels = queue().download(pipeline.trimap(queue()).labels());
        EXPECT_EQ(labels.row<Label>(24)[32], Label::Foreground) << kindOf(source).name;
        EXPECT_EQ(labels.row<Label>(24)[5], Label::Background) << kindOf(source).name;
    }
}

} // namespace
} // namespace flyaway::test
