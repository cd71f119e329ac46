"""Stores what PyTorch makes of a fixed input with the shipped weights, for tests/matting/refiner_test.cpp.

For each layer it writes every STRIDE-th activation, in the order of row, column and channel.
"""

from pathlib import Path

import torch
from network import INPUTS, LAYOUTS, TILE, UNKNOWN_INPUT, Network

ROOT = Path(__file__).resolve().parents[2]
STRIDE = 211
COLUMNS, ROWS = 5, 4
ACTIVE_TILES = ((0, 0), (1, 1), (2, 1))


def fixed_input() -> torch.Tensor:
    index = torch.arange(ROWS * TILE * COLUMNS * TILE * INPUTS)
    inputs = ((index * 7919 % 1009).float() / 504 - 1).reshape(ROWS * TILE, COLUMNS * TILE, INPUTS)
    inputs[..., UNKNOWN_INPUT] = 0
    for x, y in ACTIVE_TILES:
        inputs[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE, UNKNOWN_INPUT] = 1
    return inputs.permute(2, 0, 1)[None]


def main() -> None:
    for stage, layers in LAYOUTS.items():
        network = Network(layers)
        network.load(ROOT / "resources/refiner" / f"{stage}.weights")
        with torch.no_grad():
            kept = [layer[0].permute(1, 2, 0).flatten()[::STRIDE] for layer in network.activations(fixed_input())[1:]]
        (ROOT / "tests/data" / f"{stage}.activations").write_bytes(torch.cat(kept).numpy().astype("<f4").tobytes())


if __name__ == "__main__":
    main()
