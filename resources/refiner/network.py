"""The two networks, as lists of layers that core/network can run."""

import struct
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

INPUTS = 16
TILE = 16
PANEL = 16
UNKNOWN_INPUT = 1


class Kind(IntEnum):
    SPATIAL = 0
    POINTWISE = 1
    DOWN = 2
    UP = 3


class Reach(IntEnum):
    """The tiles that a layer is computed on: those with unknown pixels, or those and their neighbours."""

    ACTIVE = 1
    VISIBLE = 2


@dataclass(frozen=True)
class Layer:
    """As NetworkLayer in core/network/weights.hpp. Layers are numbered from 1, and 0 is the input."""

    kind: Kind
    source: int
    added: int
    inputs: int
    outputs: int
    level: int
    reach: Reach
    rectified: bool

    @property
    def side(self) -> int:
        return {Kind.SPATIAL: 3, Kind.DOWN: 2}.get(self.kind, 1)


def u_net(widths: list[int], down: list[int], up: list[int], context: Reach) -> list[Layer]:
    """`down` and `up` count the 3x3 layers of each level. Pairs of them are residual blocks."""
    layers: list[Layer] = []

    def add(kind: Kind, outputs: int, level: int, reach: Reach, added: int = -1, rectified: bool = True) -> None:
        inputs = layers[-1].outputs if layers else INPUTS
        layers.append(Layer(kind, len(layers), added, inputs, outputs, level, reach, rectified))

    def add_spatial(count: int, level: int, reach: Reach) -> None:
        for i in range(count):
            add(Kind.SPATIAL, widths[level], level, reach, added=len(layers) - 1 if i % 2 else -1)

    skips = []
    for level, width in enumerate(widths):
        if level > 0:
            add(Kind.DOWN, width, level, context)
        add_spatial(down[level], level, context)
        skips.append(len(layers))
    for level in reversed(range(len(widths) - 1)):
        reach = context if level > 1 else Reach.ACTIVE
        add(Kind.UP, widths[level], level, reach, added=skips[level])
        add_spatial(up[level], level, reach)
    add(Kind.POINTWISE, INPUTS, 0, Reach.ACTIVE, rectified=False)
    return layers


LAYOUTS = {
    "base": u_net([16, 32, 64, 64, 96], down=[1, 2, 2, 2, 4], up=[2, 2, 2, 2], context=Reach.VISIBLE),
    "detail": u_net([16, 32], down=[1, 2], up=[1], context=Reach.ACTIVE),
}
MAGIC = b"FLYN"


def in_panels(weight: Tensor) -> Tensor:
    """A view by panel, row, column, input, and output within the panel."""
    return weight.unflatten(0, (-1, PANEL)).permute(0, 3, 4, 2, 1)


class Network(nn.Module):
    def __init__(self, layers: list[Layer]) -> None:
        super().__init__()
        self.layers = layers
        self.weights = nn.ParameterList()
        self.biases = nn.ParameterList()
        for layer in layers:
            weight = torch.empty(layer.outputs, layer.inputs, layer.side, layer.side)
            nn.init.kaiming_normal_(weight)
            # Blocks start close to the identity, and the whole network close to no correction.
            weight *= 0.02 if not layer.rectified else 0.3 if layer.added >= 0 else 1
            self.weights.append(nn.Parameter(weight.contiguous(memory_format=torch.channels_last)))
            self.biases.append(nn.Parameter(torch.zeros(layer.outputs)))
        # For training only: they make the deep layers useful early. At zero they leave loaded weights in peace.
        self.heads = nn.ParameterList(torch.zeros(1, up.inputs, 1, 1) for up in layers if up.kind == Kind.UP)

    def activations(self, inputs: Tensor) -> list[Tensor]:
        """The input and every layer, each zero outside its tiles, as in the kernels."""
        unknown = inputs[:, UNKNOWN_INPUT : UNKNOWN_INPUT + 1]
        active = functional.max_pool2d(unknown, TILE)
        tiles = {Reach.ACTIVE: active, Reach.VISIBLE: functional.max_pool2d(active, 3, 1, 1)}
        masks = {
            (reach, level): functional.interpolate(tiles[reach], scale_factor=TILE >> level)
            for reach, level in sorted({(layer.reach, layer.level) for layer in self.layers})
        }
        results = [inputs * masks[self.layers[0].reach, 0]]
        for layer, weight, bias in zip(self.layers, self.weights, self.biases, strict=True):
            stride = 2 if layer.kind == Kind.DOWN else 1
            padding = 1 if layer.kind == Kind.SPATIAL else 0
            value = functional.conv2d(
                results[layer.source], weight.to(inputs.dtype), bias.to(inputs.dtype), stride, padding
            )
            if layer.kind == Kind.UP:
                value = functional.interpolate(value, scale_factor=2)
            if layer.added >= 0:
                value = value + results[layer.added]
            value = value * masks[layer.reach, layer.level]
            results.append(value.relu_() if layer.rectified else value)
        return results

    def forward(self, inputs: Tensor) -> tuple[Tensor, list[Tensor]]:
        """A gain for each input, and each coarser level's own guess at alpha, as logits."""
        results = self.activations(inputs)
        before_up = [results[layer.source] for layer in self.layers if layer.kind == Kind.UP]
        guesses = [
            functional.conv2d(value, head.to(value.dtype)).float()
            for value, head in zip(before_up, self.heads, strict=True)
        ]
        return results[-1], guesses

    def export(self, path: Path) -> None:
        """In the format that core/network/weights.hpp describes."""
        with path.open("wb") as file:
            file.write(MAGIC)
            for layer, weight, bias in zip(self.layers, self.weights, self.biases, strict=True):
                file.write(struct.pack("<8i", *vars(layer).values()))
                values = torch.cat([bias, in_panels(weight).flatten()])
                file.write(values.detach().cpu().numpy().astype("<f2").tobytes())

    @torch.no_grad()
    def load(self, path: Path) -> "Network":
        values = torch.frombuffer(bytearray(path.read_bytes()[len(MAGIC) :]), dtype=torch.float16)
        for layer, weight, bias in zip(self.layers, self.weights, self.biases, strict=True):
            head = 2 * len(vars(layer))
            _, biases, weights, values = values.tensor_split(
                [head, head + layer.outputs, head + layer.outputs + weight.numel()]
            )
            bias.copy_(biases)
            in_panels(weight).copy_(weights.view_as(in_panels(weight)))
        return self


def corrected_alpha(inputs: Tensor, gains: Tensor) -> Tensor:
    """As refiner_correct in kernels/refiner.cl, before it is clamped."""
    correction = (gains * inputs).sum(1, keepdim=True, dtype=torch.float32)
    return inputs[:, :1].float() / 2 + 0.5 + correction * inputs[:, UNKNOWN_INPUT : UNKNOWN_INPUT + 1]
