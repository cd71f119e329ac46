#include "selection/prompts.hpp"

#include "editing/document_change.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/project.hpp"
#include "flyaway/select_subject.hpp"
#include "selection/subject_outlines.hpp"
#include "selection/subject_search.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

const Picks somePicks{{},
                      {{.box = Rect{3, 4, 50, 60}, .points = {{10.5F, 11}, {12, 13}}, .notPoints = {{1, 2}}}},
                      {{.points = {{7, 8}}, .step = 2}, true},
                      {{.box = Rect{0, 0, 9, 9}}, false, {{0, 0}, {9, 0}, {5, 9}}}};

/// Logits that are the distance from a disc's rim, in hundredths of the side.
Outline disc(int side, Position middle, float radius, float doubt = 0) {
    WritablePicture logits({{side, side}, 1, Depth::F32});
    const auto place = [side](int cell) { return (static_cast<float>(cell) + 0.5F) * 100 / static_cast<float>(side); };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            logits.row<float>(y)[x] = radius - std::hypot(place(x) - middle.x, place(y) - middle.y);
    }
    return {std::move(logits), doubt};
}

double discShare(double radius) {
    return std::numbers::pi * radius * radius / 1e4;
}

Document selected() {
    Document document = Document::of({TwoObjects::photo()});
    setSelection(document, somePicks, TwoObjects::mask(true, false));
    return document;
}

TEST(Prompts, AProjectKeepsThemAndGivesItsMatteWithoutTheModels) {
    const Folder folder;
    const Document document = selected();
    PendingFile file(folder / "a.flyaway");
    writeProject(file, document);
    file.commit();
    const Document read = readProject(file.target());
    EXPECT_EQ(picksIn(read), somePicks);
    const Picture alpha = queue().download(Pipeline(read).alpha(queue()));
    EXPECT_EQ(largestDifference(alpha, queue().download(Pipeline(document).alpha(queue()))), 0);
    EXPECT_GT(overlapOf(alpha, TwoObjects::mask(true, false)), 0.98);
}

TEST(Prompts, MarksThatMeanNothingAreLeftOut) {
    Document document = Document::of({TwoObjects::photo()});
    document.marks["prompts"] = {{{1, 1}, 1}, {{}, 13}, {{}, 10}, {{5, 5}, 3}, {{}, 21}, {{2, 2}, 1}, {{3, 3}, -7}};
    EXPECT_EQ(picksIn(document), (Picks{{{.points = {{2, 2}}, .step = 1}, true}}));
}

TEST(Prompts, OneMoreIsUndoneWithItsMask) {
    const Document before = selected();
    Document after = before;
    setSelection(after, {somePicks[1]}, TwoObjects::mask(true, true));
    DocumentChange change(before, after, Rect::of(before.size()));
    Document document = before;
    for (const Document& expected : {after, before, after}) {
        change.toggle(document);
        EXPECT_EQ(picksIn(document), picksIn(expected));
        EXPECT_EQ(largestDifference(document.subject, expected.subject), 0);
    }
}

TEST(Prompts, StrokesCorrectASelectionAndAWholeTrimapGivesWayToIt) {
    Document document = Document::of({TwoObjects::photo()});
    EXPECT_FALSE(canStartFrom(Source::Subject, document));
    paint(document.labels, {TwoObjects::block, 8}, {TwoObjects::block, 8}, static_cast<uint8_t>(Label::Foreground));
    setSelection(document, somePicks, TwoObjects::mask(true, false));
    EXPECT_TRUE(canStartFrom(Source::Subject, document));
    const Point onBlock{static_cast<int>(TwoObjects::block.x), static_cast<int>(TwoObjects::block.y)};
    EXPECT_EQ(queue().download(Pipeline(document).alpha(queue())).value(onBlock), 1);

    document.setTrimap(makeLabels(document.size(), Label::Background));
    setSelection(document, somePicks, TwoObjects::mask(true, false));
    EXPECT_FALSE(hasLabel(document.labels, Label::Background));
}

TEST(Outlines, AreUnitedAtTheFinerSize) {
    const Outline both = united(queue(), disc(128, {25, 50}, 20, 0.1F), disc(256, {75, 50}, 10, 0.3F));
    EXPECT_EQ(both.logits.size(), (Size{256, 256}));
    EXPECT_NEAR(shareOf(both), discShare(20) + discShare(10), 0.001);
    EXPECT_EQ(both.doubt, 0.3F);
}

TEST(Outlines, TakingOneAwayLeavesNoSliverAndKeepsThinPartsElsewhere) {
    const Outline speck = disc(256, {50, 10}, 0.5F);
    const Outline kept = united(queue(), disc(256, {25, 50}, 20), speck);
    const Outline all = united(queue(), kept, disc(256, {75, 50}, 15));
    EXPECT_EQ(shareOf(without(queue(), all, disc(256, {75.3F, 50}, 14.6F))), shareOf(kept));
    EXPECT_NEAR(shareOf(without(queue(), kept, disc(256, {25, 50}, 10))), shareOf(kept) - discShare(10), 0.001);
}

TEST(Outlines, AreCutToALassoInThePhotosPixels) {
    const std::vector<Position> leftHalf{{0, 0}, {300, 0}, {300, 200}, {0, 200}};
    const Outline half = within(disc(256, {50, 50}, 30), leftHalf, {600, 200});
    EXPECT_NEAR(shareOf(half), discShare(30) / 2, 0.001);
    EXPECT_GT(half.logits.row<float>(128)[100], 0);
}

TEST(SelectSubject, RefusesAPromptOutsideThePhotoBeforeItNeedsAModel) {
    Document document = Document::of({TwoObjects::photo()});
    const auto refusal = [&](const Prompt& prompt) {
        return errorOf([&] { selectSubject(queue(), Finder("nowhere"), document, prompt); });
    };
    EXPECT_TRUE(says(refusal({.points = {{400, 10}}}), {"point 400,10", "outside", "400x300"}));
    EXPECT_TRUE(says(refusal({.points = {{9, 9}}, .notPoints = {{5, -1}}}), {"point 5,-1", "outside"}));
    EXPECT_TRUE(says(refusal({.box = Rect{0, 0, 300, 400}}), {"corner 300,400", "outside", "upright"}));
    EXPECT_TRUE(says(refusal({.box = Rect{402, 0, 405, 9}}), {"corner 402,0", "outside"}));
    EXPECT_TRUE(says(refusal({.box = Rect{-2, -2, 402, 302}}), {"nowhere"}));
    EXPECT_FALSE(document.subject);
}

TEST(SelectSubject, AddsAndTakesAwayWholeObjects) {
    SKIP_WITHOUT_MODELS();
    SubjectSearch search(queue(), realFinder(), queue().upload(TwoObjects::photo()));
    const auto overlap = [&](const Picks& picks, bool ball, bool block) {
        return overlapOf(search.find(queue(), picks).mask, TwoObjects::mask(ball, block));
    };
    Picks picks{{{.points = {TwoObjects::ball}}}};
    EXPECT_GT(overlap(picks, true, false), 0.95);
    picks.push_back({{.box = TwoObjects::blockBounds.grown(4)}});
    EXPECT_GT(overlap(picks, true, true), 0.95);
    picks.push_back(search.narrowed(queue(), picks, {{.points = {TwoObjects::ball}}, true}));
    EXPECT_EQ(picks.back().prompt.step, 0);
    EXPECT_GT(overlap(picks, false, true), 0.95);
    // The whole of the last object would be everything.
    const Pick last{{.points = {TwoObjects::block}}, true};
    EXPECT_GT(search.narrowed(queue(), picks, last).prompt.step, 0);
    picks.push_back({picks[1].prompt, true});
    EXPECT_THROW(search.find(queue(), picks), NoSubject);
}

} // namespace
} // namespace flyaway::test
