// A transformer's activations, and its layers other than linear ones and attention.
#pragma once

#include "flyaway/queue.hpp"
#include "network/safetensors.hpp"

namespace flyaway {

/// A grid of tokens, or a list as a grid of one row. Each token's channels lie together, and are a multiple of 16.
/// It may be a view of some channels, or some tokens, of another. A kernel takes it as TOKENS(name).
struct Tokens {
    Size grid;
    int channels = 0;
    Buffer values;
    /// In floats: from one token to the next, and to the first.
    int stride = 0;
    int offset = 0;

    /// Uninitialised.
    static Tokens on(Queue& queue, Size grid, int channels);
    /// From floats that lie token by token.
    static Tokens of(Queue& queue, Size grid, const Picture& floats);

    int count() const { return grid.width * grid.height; }
    /// One of `parts` equal shares of the channels.
    Tokens share(int part, int parts) const;
    /// As many tokens as fill a grid, from the one numbered `first`.
    Tokens range(int first, Size size) const { return {size, channels, values, stride, offset + first * stride}; }
    /// Each token as `parts` tokens, in a list. Not for a view of some channels.
    Tokens split(int parts) const { return {{count() * parts, 1}, channels / parts, values, channels / parts, offset}; }

    /// A row for each token.
    Picture download(Queue& queue) const;

    void bind(Queue::Arguments& arguments) const;
};

enum class Activation : int { None, Relu, Gelu };

/// Layer normalisation.
class Norm {
public:
    Norm(Queue& queue, Safetensors& file, const std::string& name, int channels, float epsilon);

    Tokens operator()(Queue& queue, const Tokens& source, Activation activation = Activation::None) const;

private:
    Buffer affine_;
    float epsilon_;
};

/// `added` may have a smaller grid, even of one token, and is then enlarged by repeating its tokens.
Tokens sum(Queue& queue, const Tokens& source, const Tokens& added);
void copy(Queue& queue, const Tokens& source, const Tokens& to);

/// The largest values of each 2x2 tokens.
Tokens maxPooled(Queue& queue, const Tokens& source);
/// Each 2x2 tokens as one, with four times the channels.
Tokens joined(Queue& queue, const Tokens& source);

/// A convolution that makes tokens of a photo.
struct Patch {
    int side;
    int stride;
    int border;
};

/// The photo stretched to `size`, as three floats for each pixel.
Image networkInput(Queue& queue, const Image& photo, Size size);
/// A token for each patch of such an input, with ImageNet's mean and deviation: by colour, row and column, then zeros.
Tokens patchesOf(Queue& queue, const Image& input, Patch patch);

/// Bicubic, as position embeddings are fitted to an input. The optional `tile` is repeated over the grid, and added.
Tokens resampled(Queue& queue, const Tokens& source, Size grid, const Tokens& tile = {});

} // namespace flyaway
