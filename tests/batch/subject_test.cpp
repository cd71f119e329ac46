#include "batch/batch_fixture.hpp"
#include "batch/review.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

class SubjectBatch : public Batch {
protected:
    SubjectBatch() {
        folder.save("in/a.png", TwoObjects::photo().crop({20, 30, 270, 290}));
        request.guides = {};
        request.outputs = {Output::Alpha};
        request.unguided = Source::Subject;
        request.models = realModels;
    }
};

TEST_F(SubjectBatch, DoesNotStartWithoutTheModels) {
    request.models = folder / "none";
    EXPECT_THROW(work(), MissingModel);
    EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST_F(SubjectBatch, ResumesWithItsDoubtAndReviewOpensTheSameMatte) {
    SKIP_WITHOUT_MODELS();
    ASSERT_EQ(work(), std::vector{State::Done}) << results[0].message;
    const double doubt = results[0].doubt;
    EXPECT_TRUE(doubt >= 0 && doubt <= 1);
    const Picture alpha = readPhoto(folder / "out/a_alpha.png").pixels;
    EXPECT_GT(overlapOf(alpha, TwoObjects::mask(true, false).crop({20, 30, 270, 290})), 0.98);
    EXPECT_EQ(work(), std::vector{State::UpToDate});
    EXPECT_EQ(results[0].doubt, doubt);

    const Journal journal(folder / "out");
    Notices notices;
    Pipeline reopened(reopen(queue(), journal, journal.latest().at(0), notices, realModels));
    EXPECT_LE(largestDifference(queue().download(reopened.alpha(queue())), alpha), 1. / 255);

    request.unguided = Source::PlainBackdrop;
    EXPECT_EQ(work(), std::vector{State::Done});
    EXPECT_EQ(results[0].doubt, -1);
}

TEST_F(SubjectBatch, APhotoWithNoSubjectFailsAloneWithTheReason) {
    SKIP_WITHOUT_MODELS();
    folder.save("in/wall.png", draw({{300, 200}, 3, Depth::U8}, [](int, int, int) { return 0.6F; }));
    EXPECT_EQ(work(), (std::vector{State::Done, State::Failed}));
    EXPECT_TRUE(says(results[1].message, {"wall.png", "subject"}));
    EXPECT_FALSE(fs::exists(folder / "out/wall_alpha.png"));
}

} // namespace
} // namespace flyaway::test
