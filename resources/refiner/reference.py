"""Stores what PyTorch makes of fixed inputs with the shipped weights, for the tests of core/network and the refiner."""

from pathlib import Path

import torch
from estimates import Estimate, network_inputs
from examples import solved
from network import INPUTS, LAYOUTS, TILE, UNKNOWN_INPUT, Network
from torch import Tensor

ROOT = Path(__file__).resolve().parents[2]
STRIDE = 211
COLUMNS, ROWS = 5, 4
ACTIVE_TILES = ((0, 0), (1, 1), (2, 1))


def shipped(stage: str) -> Network:
    return Network(LAYOUTS[stage]).load(ROOT / "resources/refiner" / f"{stage}.weights")


def activations(stage: str) -> Tensor:
    """Every STRIDE-th value of each layer, in the order of row, column and channel."""
    index = torch.arange(ROWS * TILE * COLUMNS * TILE * INPUTS)
    inputs = ((index * 7919 % 1009).float() / 504 - 1).reshape(ROWS * TILE, COLUMNS * TILE, INPUTS)
    inputs[..., UNKNOWN_INPUT] = 0
    for x, y in ACTIVE_TILES:
        inputs[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE, UNKNOWN_INPUT] = 1
    layers = shipped(stage).activations(inputs.permute(2, 0, 1)[None])[1:]
    return torch.cat([layer[0].permute(1, 2, 0).flatten()[::STRIDE] for layer in layers])


def matte() -> Tensor:
    """The detail network on a slanted, streaky edge in 75 by 43 pixels. The prior is brushed away in the lower rows."""
    y, x = (steps[None, None] for steps in torch.meshgrid(torch.arange(43), torch.arange(75), indexing="ij"))
    channel = torch.arange(3)[:, None, None]
    slant = 2 * x - y
    cover = ((slant - 40 + y * 7 % 11) * 8).clamp(0, 128)
    photo = ((200 - 60 * channel) * cover // 128 + (x * 3 + y * 5 + channel * 29) % 41) / 255
    estimate = Estimate(((slant - 33) / 20).clamp(0, 1), 0.85 - 0.25 * channel, torch.full((3, 1, 1), 0.1))
    estimate.foreground, estimate.background = (c.expand_as(photo) for c in (estimate.foreground, estimate.background))
    unknown, prior, has_prior = ((slant >= 15) & (slant <= 70)).float(), (slant > 46).float(), (y < 30).float()
    inputs = network_inputs(photo, estimate, unknown, prior, has_prior, torch.zeros(1, 1, 1, 1))
    return solved(shipped("detail"), torch.nn.functional.pad(inputs, (0, 5, 0, 5)))[0, 0, :43, :75]


def main() -> None:
    with torch.no_grad():
        results = {f"{stage}.activations": activations(stage) for stage in LAYOUTS} | {"detail.matte": matte()}
    for name, values in results.items():
        (ROOT / "tests/data" / name).write_bytes(values.numpy().astype("<f4").tobytes())


if __name__ == "__main__":
    main()
