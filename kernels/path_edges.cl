// Takes the old background out of the pixels beside a path. They are few, so a work-item has one.
#include "image.clh"

// As in core/pipeline/path_edges.hpp.
typedef struct {
    int x, y;
    float inwardX, inwardY, depth, weight;
} RimPixel;

static float sampleAt(Image image, long index) {
    if (image.depth == U8) return image.bytes[index] * (1.0f / 255);
    if (image.depth == U16) return ((global ushort*)image.bytes)[index] * (1.0f / 65535);
    return ((global float*)image.bytes)[index];
}

static float3 colourAt(Image image, float2 place) {
    const long index =
        sampleIndex(image, clamp((int)place.x, 0, image.width - 1), clamp((int)place.y, 0, image.height - 1));
    if (image.channels < 3) return sampleAt(image, index);
    return (float3)(sampleAt(image, index), sampleAt(image, index + 1), sampleAt(image, index + 2));
}

static float3 meanAlong(Image image, float2 place, float2 way) {
    return (colourAt(image, place - way) + colourAt(image, place) + colourAt(image, place + way)) * (1.0f / 3);
}

static void storeSample(float value, Image image, long index) {
    if (image.depth == U8) {
        image.bytes[index] = (uchar)(clamp(value, 0.0f, 1.0f) * 255 + 0.5f);
    } else if (image.depth == U16) {
        ((global ushort*)image.bytes)[index] = (ushort)(clamp(value, 0.0f, 1.0f) * 65535 + 0.5f);
    } else {
        ((global float*)image.bytes)[index] = value;
    }
}

kernel void path_edges_clean_rim(global const RimPixel* rim, const int count, const int columns, const float rimDepth,
                                 IMAGE(photo), IMAGE(matte), IMAGE(colours)) {
    OPEN(photo);
    OPEN(matte);
    OPEN(colours);
    const int column = get_global_id(0), number = ROW * columns + column;
    if (column >= columns || number >= count) return;
    const RimPixel at = rim[number];
    const long index = sampleIndex(colours, at.x, at.y);
    if (colours.channels % 2 == 0 && !(sampleAt(colours, index + colours.channels - 1) > 0)) return;
    const float2 middle = (float2)(at.x + 0.5f, at.y + 0.5f), inward = (float2)(at.inwardX, at.inwardY);
    const float2 inner = middle + inward * (rimDepth + 0.5f - at.depth);
    const float2 outer = middle - inward * (rimDepth + 0.5f + at.depth);
    // The subject may be thinner than the rim, or something else may have been kept beside it.
    if (colourAt(matte, inner).x < 0.5f || colourAt(matte, outer).x > 0.5f) return;

    const float2 along = (float2)(-inward.y, inward.x);
    const float3 own = colourAt(photo, middle), subject = meanAlong(photo, inner, along);
    const float3 toBackground = meanAlong(photo, outer, along) - subject;
    // Only what points toward the background goes, so the subject's own detail stays.
    const float bled = clamp(dot(own - subject, toBackground) / (dot(toBackground, toBackground) + 1e-5f), 0.0f, 1.0f);
    const float3 unmixed = own - toBackground * (bled * clamp(rimDepth - at.depth, 0.0f, 1.0f));
    const float3 clean = mix(subject, unmixed, clamp(at.depth / rimDepth * 2, 0.0f, 1.0f));
    const float3 result = mix(colourAt(colours, middle), fmax(clean, fmin(own, 0.0f)), at.weight);
    if (!all(isfinite(result))) return;
    storeSample(result.x, colours, index);
    if (colours.channels < 3) return;
    storeSample(result.y, colours, index + 1);
    storeSample(result.z, colours, index + 2);
}
