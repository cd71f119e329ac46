"""Stores what PyTorch makes of fixed features with the shipped head, for tests/finder/subject_head_test.cpp."""

from pathlib import Path

import torch
from head import DINO_WIDTH, Features, Head, Layer
from safetensors.torch import load_file

ROOT = Path(__file__).resolve().parents[2]
GRID = (5, 7)


def tokens(channels: int, seed: int) -> torch.Tensor:
    """Tokens are of three kinds, so that some are alike."""
    token, channel = torch.arange(GRID[0] * GRID[1] + 1)[:, None], torch.arange(channels)
    return ((token % 3 + seed) * channel * channel % 101 + (token * channels + channel) * 7919 % 151) / 63 - 2


def main() -> None:
    head = Head()
    head.load_state_dict(load_file(ROOT / "resources/finder/head.safetensors"))
    layers = [
        Layer(tokens(DINO_WIDTH, seed), *tokens(3 * DINO_WIDTH, seed + 4).chunk(3, 1)[:2]) for seed in (1, 2, 3, 4)
    ]
    (ROOT / "tests/data/subject_head.logits").write_bytes(
        head.of(Features.of(GRID, layers)).numpy().astype("<f4").tobytes()
    )


if __name__ == "__main__":
    main()
