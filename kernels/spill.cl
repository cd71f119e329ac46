#include "backdrop.clh"

// Where green lies between the other two channels, from 0 at the lower to 1 at the higher. A grey gives 1.
INLINE Floats greenLevel(Colours c) {
    return saturated((c.g - least(c.r, c.b) + 0.02f) / (absolute(c.r - c.b) + 0.02f));
}

// Takes the screen's light out of a colour until no more than the allowed share of its tinge is left. That alone would
// leave brown olive and skin lilac, so a colour that was tinged goes on toward the subject's `own` hue nearby.
kernel void spill_remove(IMAGE(colours), IMAGE(allowance), IMAGE(own), const float4 view, const int screen,
                         const float4 screenColour, const float strength, IMAGE(result)) {
    OPEN(colours);
    OPEN(allowance);
    OPEN(own);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= colours.width) return;
    Pixels pixels = loadPixels(colours, x, y);
    if (anyLane(pixels.alpha > 0.0f)) {
        const MapPlace place = placeOnMap(allowance, view, colours, x, y);
        const Floats allowed = sampleMap(allowance, place);
        const Mask reached = (allowed < 1.0f) & (pixels.alpha > 0.0f);
        if (anyLane(reached)) {
            const Colours light = {screenColour.x, screenColour.y, screenColour.z}, seen = pixels.colour;
            const Colours hue = minus(light, greys(least(light.r, least(light.g, light.b))));
            const Colours nearby = sampleColours(own, place);
            const Floats tinge = most(wedgeShare(seen, light) - allowed, 0.0f);
            Colours c = asOnGreen(plusScaled(seen, hue, -0.7f * tinge), screen);
            const Floats further = (1.0f - greenLevel(asOnGreen(nearby, screen))) * least(absolute(c.r - c.b), 0.25f) *
                                   ramp(screenExcess(seen, screen), -0.18f, -0.03f);
            c.g = least(c.g, most(c.r, c.b) - further + allowed * fullExcess(light, screen));
            Colours clean = limited(asOnGreen(c, screen), MAXFLOAT);
            // What was mostly screen has no colour of its own left, and would be a grey blotch.
            const Colours filling = scaled(nearby, least(greyOf(clean) / most(greyOf(nearby), 1e-4f), 1.0f));
            clean = between(clean, filling, 0.8f * ramp(tinge, 0.15f, 0.5f));
            pixels.colour = either(reached, plusScaled(seen, minus(clean, seen), strength), seen);
        }
    }
    storePixels(pixels, result, x, y);
}
