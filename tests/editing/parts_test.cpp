// What walks the table of a document's parts, given one with a colour plane and a list of marks.
#include "editing/document_change.hpp"
#include "editing/miniature.hpp"
#include "editing/spare_plane.hpp"
#include "pipeline/stored_parts.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// The colours borrow a member that this table has no other use for.
constexpr auto colours = &Document::tone;
constexpr auto parts = std::to_array<DocumentPart>({
    {.name = "colours", .plane = colours, .finishes = true, .channels = 4, .blank = 0},
    {.name = "clicks", .finishes = true},
});
constexpr Rect patch{40, 20, 120, 60};

Document blank() {
    Document document = Document::of({draw({{200, 100}, 3, Depth::U8}, [](int, int, int) { return 0.5F; })});
    document.*colours = parts[0].blankPlane(document.size());
    return document;
}

Document marked(Document document) {
    document.*colours = draw({document.size(), 4, Depth::U8}, [](int x, int y, int c) {
        return patch.contains({x, y}) ? std::array{0.8F, 0.F, 0.4F, 1.F}[c] : 0;
    });
    document.marks["clicks"] = {{{60.1F, 30}, 1}, {{180, 90.5F}, -1}};
    return document;
}

void expectSame(const Document& found, const Document& expected) {
    EXPECT_EQ(largestDifference(found.*colours, expected.*colours), 0);
    EXPECT_EQ(found.marks, expected.marks);
}

TEST(Parts, ColoursAndMarksAreUndoneAndRedone) {
    const Document before = blank();
    const Document after = marked(before);
    EXPECT_TRUE(DocumentChange(after, marked(before), patch, parts).empty());
    // A run for each row of each channel that has changed.
    EXPECT_LE(PixelDelta(before.*colours, after.*colours, patch).bytes(), 8 * 3 * patch.height());

    DocumentChange change(before, after, patch, parts);
    EXPECT_FALSE(change.empty());
    Document document = before;
    for (const Document& expected : {after, before, after, before}) {
        change.toggle(document);
        expectSame(document, expected);
    }
}

TEST(Parts, EveryPlaneOfTheTableIsUndone) {
    Random random(22);
    for (const DocumentPart& part : documentParts()) {
        if (part.plane == nullptr) continue;
        Document document = Document::of({scene().photo});
        const Format format{document.size(), part.channels, Depth::U8};
        const Picture first = document.*part.plane = randomPicture(format, random);
        Document after = document;
        after.*part.plane = randomPicture(format, random);
        DocumentChange change(document, after, Rect::of(document.size()));
        for (const Picture& expected : {after.*part.plane, first}) {
            change.toggle(document);
            EXPECT_EQ(largestDifference(document.*part.plane, expected), 0) << part.name;
        }
    }
}

TEST(Parts, ColoursAndMarksAreStoredAndChecked) {
    const Folder folder;
    const auto throughFile = [&](const std::map<std::string, Bytes>& entries) {
        PendingFile file(folder / "a.flyaway");
        writeArchive(file, entries);
        file.commit();
        Document read{blank().photo};
        readParts(Archive(file.target()), file.target(), read, parts);
        return read;
    };
    const Document document = marked(blank());
    expectSame(throughFile(entriesOf(document, parts)), document);

    for (const std::string text : {"[[1, 2]]", "[[1, 2, 0.5]]", "[[1e300, 2, 0]]", "{}", "[[1, 2, 0]"}) {
        const Bytes clicks = std::make_shared<std::string>(text);
        EXPECT_TRUE(says(errorOf([&] { throughFile({{"clicks", clicks}}); }), {"damaged", "clicks"})) << text;
    }
    Document grey = document;
    grey.*colours = document.labels;
    EXPECT_TRUE(says(errorOf([&] { throughFile(entriesOf(grey, parts)); }), {"damaged", "colours"}));
}

TEST(Parts, ColoursAndMarksAreScaledForADraft) {
    const Document document = marked(blank());
    const Miniature miniature{{20, 10, 200, 100}, {90, 45}};
    const Picture photo = miniature.of(queue(), queue().upload(document.photo.pixels), Filter::Bilinear);
    const Document small = miniature.of(document, photo, parts);
    EXPECT_EQ((small.*colours).format(), (Format{{90, 45}, 4, Depth::U8}));
    EXPECT_EQ(largestDifference((small.*colours).crop({11, 6, 49, 24}), (document.*colours).crop({40, 20, 78, 38})), 0);
    EXPECT_EQ((small.*colours).value({8, 15}, 3) + (small.*colours).value({51, 15}, 3), 0);
    ASSERT_EQ(small.marks.at("clicks").size(), 2);
    EXPECT_EQ(small.marks.at("clicks")[1], (Mark{{80, 40.25F}, -1}));
}

TEST(SparePlane, ReusesThePlaneBeforeTheLastStrokeOnceNobodyHoldsIt) {
    SparePlane spare;
    Picture plane = makeLabels({300, 200});
    Picture expected = plane;
    const auto stroke = [&](float x) {
        const Dab from{{x, 20}, 5};
        const Dab to{{x, 150}, 5};
        WritablePicture canvas = spare.copyOf(plane);
        const Rect bounds = paintLine(canvas, from, to, 1);
        const Picture after = std::move(canvas);
        spare.note(plane, after, bounds);
        plane = after;
        paint(expected, from, to, 1);
        EXPECT_EQ(largestDifference(plane, expected), 0) << x;
    };
    // A whole copy would wipe out what is slipped into the corner of a plane that is about to be spare.
    const auto isReused = [&] {
        const Picture copy = spare.copyOf(plane);
        return copy.row<uint8_t>(199)[299] == 7;
    };
    for (const float x : {30.F, 60.F, 90.F}) stroke(x);

    const Picture snapshot = plane;
    const Picture itsPixels = plane.copy();
    for (const float x : {120.F, 150.F, 180.F}) stroke(x);
    EXPECT_EQ(largestDifference(snapshot, itsPixels), 0);

    for (const bool held : {false, true}) {
        Picture before = plane;
        setSample<uint8_t>(before, {299, 199}, 7);
        spare.note(before, plane, {});
        const Image onDevice = held ? queue().upload(before) : Image();
        before = {};
        EXPECT_EQ(isReused(), !held || queue().device().info().hasOwnMemory);
    }
}

} // namespace
} // namespace flyaway::test
