#include "pipeline/touch_ups.hpp"

#include "flyaway/expression.hpp"
#include "imaging/blur.hpp"
#include "pipeline/edge.hpp"

namespace flyaway {
namespace {

/// From -1 to 1. Rounding makes an untouched pixel exactly zero.
Expression signedAmount() {
    return call("clamp",
                {(call("round", {Expression::input("t") * 255.0}) - double{Document::untouched}) / 127.0, -1.0, 1.0});
}

Image shifted(Queue& queue, const Image& matte, const Image& plane, float farthest) {
    Image result = queue.image(matte.format);
    queue.launch({"touch_ups.cl", "touch_ups_shift", 2}, {matte.size()}, matte, plane, float{Document::untouched},
                 farthest / 127, result);
    return result;
}

/// The paint chooses between two blurs. Steepening then brings the edge back to about two pixels, as Smooth does.
Image smoothed(Queue& queue, const Image& matte, const Image& plane, float softness) {
    const float narrow = 0.6F * softness;
    const float wide = 2.5F * softness;
    const Expression t = Expression::input("t");
    const Expression share = t * (2.0 - t);
    const Expression blurred = call("mix", {Expression::input("narrow"), Expression::input("wide"), share});
    const Expression slope = call("max", {1.25 / call("mix", {1.0 / narrow, 1.0 / wide, share}), 1.001});
    const Expression even = saturated((blurred - 0.5) * slope + 0.5);
    return evaluate(queue, call("mix", {Expression::input("a"), even, saturated(t * 4.0)}),
                    {{"a", matte},
                     {"t", plane},
                     {"narrow", wideBlur(queue, matte, narrow, false)},
                     {"wide", wideBlur(queue, matte, wide, false)}});
}

Image hardened(Queue& queue, const Image& matte, const Image& plane, float softness) {
    const Expression a = Expression::input("a");
    const Expression amount = signedAmount();
    const Expression target = call("?:", {amount > 0.0, saturated((a - 0.5) * 8.0 + 0.5), Expression::input("soft")});
    return evaluate(queue, call("mix", {a, target, call("abs", {amount})}),
                    {{"a", matte}, {"t", plane}, {"soft", feathered(queue, matte, softness)}});
}

} // namespace

Image touchUp(Queue& queue, const Image& matte, const Document& document, float softness) {
    const Expression a = Expression::input("a");
    Image alpha = matte;
    if (document.shift) alpha = shifted(queue, alpha, queue.upload(document.shift), 2 * softness);
    if (document.smoothing) alpha = smoothed(queue, alpha, queue.upload(document.smoothing), softness);
    if (document.hardness) alpha = hardened(queue, alpha, queue.upload(document.hardness), softness);
    if (document.tone)
        alpha = evaluate(queue, saturated(a + signedAmount()), {{"a", alpha}, {"t", queue.upload(document.tone)}});
    if (!document.mattePaint) return alpha;
    const Expression cover = Expression::input("paint", 3);
    return evaluate(queue, saturated(a * (1.0 - cover) + Expression::input("paint", 0) * cover),
                    {{"a", alpha}, {"paint", queue.upload(document.mattePaint)}}, alpha.format);
}

} // namespace flyaway
