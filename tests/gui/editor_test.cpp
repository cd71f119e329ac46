#include "gui/document/editor.hpp"

#include "gui/document/recovery_copy.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

/// Sets one pixel of the tone in a stroke of its own.
void dab(Editor& editor, int x, uint8_t value) {
    editor.beginStroke(&Document::tone).canvas.row<uint8_t>(0)[x] = value;
    editor.markPainted({x, 0, x + 1, 1});
    EXPECT_EQ(editor.snapshot().tone.row<uint8_t>(0)[x], value);
    editor.endStroke("Dab");
}

TEST(Editing, AStrokeThatWasExpectedStartsFromThePlaneAsItIsThen) {
    Editor editor(Document::of({scene().photo}));
    editor.expectStroke(&Document::tone);
    EXPECT_FALSE(editor.document().tone);
    dab(editor, 0, 10);
    dab(editor, 1, 20);

    Editor other(editor.document());
    other.expectStroke(&Document::tone);
    dab(editor, 2, 30);
    other.change(editor.document(), "Since then");
    dab(other, 3, 40);

    std::vector<uint8_t> wanted(scene().photo.size().area(), Document::untouched);
    std::ranges::copy(std::array<uint8_t, 4>{10, 20, 30, 40}, wanted.begin());
    EXPECT_TRUE(std::ranges::equal(other.document().tone.samples<uint8_t>(), wanted));
}

TEST(Editing, APhotoThatCameFromNoFileIsRecovered) {
    RecoveryCopy copy;
    copy.write(Document::of({scene().photo}));
    const Document recovered = copy.read();
    copy.remove();
    EXPECT_TRUE(std::ranges::equal(recovered.photo.pixels.samples<uint8_t>(), scene().photo.samples<uint8_t>()));
}

} // namespace
} // namespace flyaway::test
