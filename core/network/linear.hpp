#pragma once

#include "network/tokens.hpp"

namespace flyaway {

/// A linear layer's values on the host, where layers can be folded into one.
struct LinearWeights {
    /// A row for each output.
    Picture weights;
    Picture biases;

    /// `name`.weight and `name`.bias. The shape starts with the outputs. A convolution's other axes are its inputs.
    static LinearWeights read(Safetensors& file, const std::string& name, const Safetensors::Shape& shape);
    /// A transposed 2x2 convolution of stride 2, whose outputs are the 2x2 tokens as joined() has them.
    static LinearWeights readEnlarging(Safetensors& file, const std::string& name, int inputs, int outputs);
    /// The outputs of layers that have the same inputs, one after another.
    static LinearWeights stacked(std::initializer_list<LinearWeights> layers);

    LinearWeights followedBy(const LinearWeights& next) const;
    /// With a gain for each output.
    LinearWeights scaledBy(const Picture& gains) const;
};

/// Its inputs and outputs are filled up with zeros to a multiple of 16.
class Linear {
public:
    struct Options {
        /// Optional, and counts before the activation.
        Tokens added;
        Activation activation;
    };

    Linear(Queue& queue, const LinearWeights& layer);
    Linear(Queue& queue, Safetensors& file, const std::string& name, int inputs, int outputs)
        : Linear(queue, LinearWeights::read(file, name, {outputs, inputs})) {}

    Tokens operator()(Queue& queue, const Tokens& source, const Options& options = {}) const;
    /// What it makes of a token of zeros.
    const Tokens& biases() const { return biases_; }

private:
    int inputs_;
    Tokens biases_;
    Buffer weights_;
};

} // namespace flyaway
