"""Training crops, from the stream that flyaway-examples writes."""

import random
import subprocess
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import torch
from network import INPUTS, TILE, UNKNOWN_INPUT
from torch import Tensor

COLOUR_INPUTS = (4, 7, 10)


@dataclass
class Example:
    """Whole tiles, by row, column and channel."""

    inputs: Tensor
    truth: Tensor
    unknown_tiles: list[list[int]]


def read(stream: IO[bytes], dtype: torch.dtype, *shape: int) -> Tensor:
    values = torch.empty(shape, dtype=dtype)
    view = memoryview(values.numpy()).cast("B")
    view[:] = stream.read(len(view))
    return values


def read_example(stream: IO[bytes]) -> Example:
    width, height, count = read(stream, torch.int32, 3).tolist()
    rows, columns = -(-height // TILE), -(-width // TILE)
    places = read(stream, torch.int32, count, 2).long() // TILE
    tiles = torch.zeros(rows, columns, TILE, TILE, INPUTS, dtype=torch.float16)
    tiles[places[:, 1], places[:, 0]] = read(stream, torch.float32, count, TILE, TILE, INPUTS).half()
    truth = torch.zeros(rows * TILE, columns * TILE, 1, dtype=torch.float16)
    truth[:height, :width] = read(stream, torch.float32, height, width, 1)
    inputs = tiles.transpose(1, 2).reshape(rows * TILE, columns * TILE, INPUTS)
    return Example(inputs, truth, tiles[..., UNKNOWN_INPUT].amax((2, 3)).nonzero().tolist())


class Pool:
    """The latest scenes. Each is drawn once and cropped many times, which keeps drawing from being the bottleneck."""

    def __init__(self, program: Path, stage: str, seed: int, size: int) -> None:
        self.process = subprocess.Popen([program, stage, str(seed << 32)], stdout=subprocess.PIPE, pipesize=1 << 20)
        self.examples: deque[Example] = deque(maxlen=size)
        self.random = random.Random(seed)

    def renew(self, count: int) -> None:
        assert self.process.stdout
        self.examples.extend(read_example(self.process.stdout) for _ in range(count))

    def crop(self, side: int) -> tuple[Tensor, Tensor]:
        example = self.random.choice(self.examples)
        tiles = side // TILE
        top, left = (
            TILE * min(max(centre - tiles // 2 + self.random.randint(-1, 1), 0), extent // TILE - tiles)
            for centre, extent in zip(self.random.choice(example.unknown_tiles), example.truth.shape, strict=False)
        )
        inputs, truth = (t[top : top + side, left : left + side] for t in (example.inputs, example.truth))
        if self.random.random() < 0.25:
            order = list(range(INPUTS))
            shuffled = self.random.sample(range(3), 3)
            for first in COLOUR_INPUTS:
                order[first : first + 3] = [first + c for c in shuffled]
            inputs = inputs[..., order]
        flips = [axis for axis in (0, 1) if self.random.random() < 0.5]
        inputs, truth = inputs.flip(flips), truth.flip(flips)
        return (inputs.transpose(0, 1), truth.transpose(0, 1)) if self.random.random() < 0.5 else (inputs, truth)

    def batch(self, count: int, side: int) -> tuple[Tensor, Tensor]:
        inputs, truth = zip(*(self.crop(side) for _ in range(count)), strict=True)
        return torch.stack(inputs).permute(0, 3, 1, 2), torch.stack(truth).permute(0, 3, 1, 2).float()
