#include "finder/subject_head.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"

namespace flyaway {
namespace {

/// A row for each token.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr int patches = 480;
constexpr int attentionHeads = DinoPlan().heads;
constexpr int blocks = 2;
constexpr float temperature = 0.1F;

Matrix matrixOf(const Picture& floats) {
    return Eigen::Map<const Matrix>(floats.samples<float>().data(), floats.size().height, floats.size().width);
}

Matrix sideBySide(std::initializer_list<Matrix> parts) {
    Matrix all(parts.begin()->rows(), 0);
    for (const Matrix& part : parts) {
        all.conservativeResize(Eigen::NoChange, all.cols() + part.cols());
        all.rightCols(part.cols()) = part;
    }
    return all;
}

Matrix softmaxOfRows(Matrix scores) {
    for (auto row : scores.rowwise()) {
        row = (row.array() - row.maxCoeff()).exp();
        row /= row.sum();
    }
    return scores;
}

Matrix linear(Safetensors& weights, const std::string& name, const Matrix& inputs) {
    const auto layer = LinearWeights::read(weights, name, {weights.shapeOf(name + ".bias").at(0), inputs.cols()});
    Matrix outputs = inputs * matrixOf(layer.weights).transpose();
    outputs.rowwise() += Eigen::RowVectorXf::Map(layer.biases.samples<float>().data(), outputs.cols());
    return outputs;
}

/// How much each head of a layer attends from the class token to each patch, on a logarithmic scale.
Matrix attentionCues(Queue& queue, const Tokens& projected) {
    const Matrix queries = matrixOf(projected.share(0, 3).range(projected.count() - 1, {1, 1}).download(queue));
    const Matrix keys = matrixOf(projected.share(1, 3).download(queue));
    const Eigen::Index count = keys.rows() - 1;
    const Eigen::Index width = keys.cols() / attentionHeads;
    Matrix scores(attentionHeads, count);
    for (int head = 0; head < attentionHeads; ++head) {
        scores.row(head) =
            (keys.block(0, head * width, count, width) * queries.row(0).segment(head * width, width).transpose())
                .transpose();
    }
    const Matrix shares = softmaxOfRows(scores / std::sqrt(static_cast<float>(width))).transpose();
    return (shares.array() * static_cast<float>(count) + 0.02F).log() / 2;
}

/// How far each patch is from the middle, and whether it is at a side, the top or the bottom.
Matrix placeCues(Size grid) {
    Matrix cues(grid.area(), 6);
    const auto nearness = [](float place) { return std::pow(std::max(place, 0.F), 8.F); };
    for (int row = 0; row < grid.height; ++row) {
        for (int column = 0; column < grid.width; ++column) {
            const float x = (2.F * column + 1) / grid.width - 1;
            const float y = (2.F * row + 1) / grid.height - 1;
            cues.row(row * grid.width + column) << x * x, y, y * y, nearness(std::abs(x)), nearness(-y), nearness(y);
        }
    }
    return cues;
}

/// Over the 3x3 patches about each.
Matrix localMeans(const Matrix& tokens, Size grid) {
    Matrix means = Matrix::Zero(tokens.rows(), tokens.cols());
    for (int i = 0; i < tokens.rows(); ++i) {
        const Rect near = Rect::at({i % grid.width, i / grid.width}, {1, 1}).grown(1).clipped(Rect::of(grid));
        for (int y = near.top; y < near.bottom; ++y)
            for (int x = near.left; x < near.right; ++x) means.row(i) += tokens.row(y * grid.width + x);
        means.row(i) /= static_cast<float>(near.size().area());
    }
    return means;
}

Picture unfolded(const Matrix& quarters, Size grid) {
    WritablePicture logits(Format{{2 * grid.width, 2 * grid.height}});
    for (int y = 0; y < 2 * grid.height; ++y)
        for (int x = 0; x < 2 * grid.width; ++x)
            logits.row<float>(y)[x] = quarters(y / 2 * grid.width + x / 2, y % 2 * 2 + x % 2);
    return logits;
}

} // namespace

Size subjectGrid(Size photo) {
    const double shape = std::clamp(static_cast<double>(photo.width) / photo.height, 0.25, 4.0);
    return {static_cast<int>(std::lround(std::sqrt(patches * shape))),
            static_cast<int>(std::lround(std::sqrt(patches / shape)))};
}

Picture subjectLogits(Queue& queue, const DinoFeatures& features) {
    Safetensors weights = Safetensors::ofBytes(embeddedFile("head.safetensors"));
    const auto count = static_cast<Eigen::Index>(features.grid.area());
    const auto attention = [&](int layer) { return attentionCues(queue, features.layers.at(layer).projected); };
    const Matrix early = matrixOf(features.layers.front().tokens.download(queue));
    const Matrix last = matrixOf(features.layers.back().tokens.download(queue));

    const Matrix directions = last.rowwise().normalized();
    const Matrix cosines = directions.topRows(count) * directions.transpose();
    const Matrix affinity = softmaxOfRows(cosines.leftCols(count) / temperature);
    const Matrix cues =
        sideBySide({attention(1), attention(2), attention(3), 3 * cosines.rightCols(1), placeCues(features.grid)});

    Matrix state = linear(weights, "looks", sideBySide({early.topRows(count), last.topRows(count)})) / 4 +
                   linear(weights, "cues", sideBySide({cues, affinity * cues}));
    for (int block = 0; block < blocks; ++block) {
        const Matrix active = state.cwiseMax(0);
        const Matrix context = sideBySide(
            {state, affinity * active, localMeans(active, features.grid), active.colwise().mean().replicate(count, 1)});
        const Matrix hidden = linear(weights, "widening." + std::to_string(block), context).cwiseMax(0);
        state += linear(weights, "narrowing." + std::to_string(block), hidden);
    }
    return unfolded(linear(weights, "logits", state), features.grid);
}

} // namespace flyaway
