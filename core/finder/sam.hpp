// SAM 2 as the finder uses it: from a photo and a prompt in its pixels to the outlines that the prompt may mean.
#pragma once

#include "finder/sam_decoder.hpp"
#include "flyaway/finder.hpp"

namespace flyaway {

struct EncodedPhoto::Features {
    SamDecoder::Prepared prepared;
};

class Sam {
public:
    /// The photo is stretched to this. It takes a third of the work of the 1024 that the model was trained at, its
    /// windows fit without padding, and outlines are as good.
    static constexpr Size inputSize{672, 672};

    /// The device's, read from a folder of models at the first call.
    static const Sam& on(Queue& queue, const std::filesystem::path& models);

    Sam(Queue& queue, Safetensors file) : encoder_(queue, file), decoder_(queue, file) {}

    EncodedPhoto encode(Queue& queue, const Image& photo) const;
    SamMasks decode(Queue& queue, const EncodedPhoto& encoded, const Prompt& prompt, const Picture& earlier = {}) const;

private:
    SamEncoder encoder_;
    SamDecoder decoder_;
};

} // namespace flyaway
