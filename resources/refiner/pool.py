"""The latest examples. Each is made once and cropped many times, which keeps making them from being the bottleneck."""

import random

import torch
from fields import SIDE
from network import INPUTS, TILE, UNKNOWN_INPUT
from torch import Tensor
from torch.nn import functional

TILES = SIDE // TILE


class Pool:
    def __init__(self, size: int) -> None:
        self.examples = torch.empty(size, SIDE, SIDE, INPUTS + 1, dtype=torch.float16)
        self.chances = torch.zeros(size, TILES, TILES)
        self.added = 0

    def add(self, examples: Tensor) -> None:
        places = (self.added + torch.arange(len(examples))) % len(self.examples)
        self.added += len(examples)
        self.examples[places] = examples.permute(0, 2, 3, 1).half()
        active = functional.max_pool2d(examples[:, UNKNOWN_INPUT], TILE)
        self.chances[places] = functional.normalize(active, p=1, dim=(1, 2))

    def batch(self, count: int, side: int) -> tuple[Tensor, Tensor]:
        """The inputs and truths of crops around unknown tiles, mirrored at random."""
        chosen = torch.multinomial(self.chances.flatten(), count)
        scenes = chosen // TILES**2

        def steps_around(tile: Tensor) -> Tensor:
            first = (tile - side // TILE // 2 + torch.randint(-1, 2, (count,))).clamp(0, TILES - side // TILE) * TILE
            steps = first[:, None] + torch.arange(side)
            return torch.where(torch.rand(count, 1) < 0.5, steps, steps.flip(1))

        rows, columns = steps_around(chosen // TILES % TILES)[:, :, None], steps_around(chosen % TILES)[:, None, :]
        if random.random() < 0.5:
            rows, columns = rows.mT, columns.mT
        crops = self.examples[scenes[:, None, None], rows, columns].permute(0, 3, 1, 2)
        return crops[:, :INPUTS].to(torch.bfloat16 if crops.is_cuda else torch.float32), crops[:, INPUTS:].float()
