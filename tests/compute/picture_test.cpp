#include <numeric>

#include "base/fill.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/writer.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

template <class Pixels>
constexpr bool canBeWritten = requires(Pixels pixels) { pixels.template row<float>(0)[0] = 1; } ||
                              requires(Pixels pixels) { pixels.template samples<float>()[0] = 1; } ||
                              requires(Pixels pixels) { *pixels.pixels() = std::byte(); };
static_assert(canBeWritten<WritablePicture> && !canBeWritten<Picture>);
static_assert(!std::is_copy_constructible_v<WritablePicture> && !std::is_constructible_v<Picture, WritablePicture&>);

TEST(Picture, HasAnIdentityOfItsOwnInMemoryThatWasUsedBefore) {
    Picture first = makeLabels({64, 64});
    const Identity identity = first.identity();
    const void* address = first.pixels().get();
    EXPECT_EQ(Picture(first).identity(), identity);
    first = {};
    const Picture second = makeLabels({64, 64});
    ASSERT_EQ(second.pixels().get(), address);
    EXPECT_NE(second.identity(), identity);
    EXPECT_NE(queue().upload(second).identity(), queue().upload(second).identity());
}

TEST(Picture, ViewsMemoryWithAnyStride) {
    Random random(21);
    const Picture whole = randomPicture({{40, 9}, 3, Depth::U16}, random);
    const auto stride = static_cast<ptrdiff_t>(whole.format().rowBytes());
    const Format format = whole.format().with(Size{17, 9});
    const Picture part = Picture::viewing(format, &whole.row<uint16_t>(0)[15], stride);
    const Picture flipped = Picture::viewing(format, &whole.row<uint16_t>(8)[15], -stride);
    EXPECT_EQ(part.row<uint16_t>(4).data(), &whole.row<uint16_t>(4)[15]);

    for (const Picture& view : {part, flipped}) {
        const Picture expected =
            draw(format, [&](int x, int y, int c) { return whole.value({x + 5, view == flipped ? 8 - y : y}, c); });
        EXPECT_TRUE(std::ranges::equal(view.samples<uint16_t>(), expected.samples<uint16_t>()));
        EXPECT_EQ(largestDifference(view.crop({2, 1, 9, 7}), expected.crop({2, 1, 9, 7})), 0);
        EXPECT_LT(largestDifference(queue().download(convert(queue(), queue().upload(view), 3, Depth::F32)), expected),
                  1e-6);
        const Folder folder;
        for (const char* name : {"a.png", "a.tif"})
            EXPECT_EQ(largestDifference(readPhoto(folder.save(name, view)).pixels, expected), 0) << name;
    }
}

TEST(Fill, ReachesEverySampleOfAnyCount) {
    for (const size_t count : {0, 1, 256, 131'073, 700'001}) {
        std::vector<size_t> filled(count);
        std::vector<size_t> copied(count);
        std::vector<size_t> expected(count);
        std::ranges::iota(expected, 1);
        fillOnAllCores<size_t>(filled, [](size_t i) { return i + 1; });
        const auto bytes = std::as_writable_bytes(std::span(copied));
        copyOnAllCores(bytes.data(), std::as_bytes(std::span(expected)).data(), bytes.size());
        EXPECT_TRUE(filled == expected && copied == expected) << count;
    }
}

TEST(Picture, KeepsAViewsOwnerAndRefusesMemoryThatCannotHoldIt) {
    auto values = std::make_shared<std::array<float, 12>>();
    const std::weak_ptr watched = values;
    const Format format{{3, 2}};
    EXPECT_TRUE(says(errorOf([&] { Picture::viewing(format, values->data(), 8); }), {"stride"}));
    EXPECT_TRUE(says(errorOf([&] { Picture::viewing(format, values->data(), 13); }), {"multiples of 4"}));
    EXPECT_TRUE(says(errorOf([&] { Picture::viewing(format, nullptr); }), {"no pixels"}));

    Picture view = Picture::viewing(format, values->data(), 0, values);
    values.reset();
    EXPECT_FALSE(watched.expired());
    view = {};
    EXPECT_TRUE(watched.expired());
}

} // namespace
} // namespace flyaway::test
