"""The base network's inputs, which the product's own kernels make in flyaway-sample-inputs."""

import os
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

import torch
from guides import Guides, solvable
from network import INPUTS, TILE
from torch import Tensor

PRIOR_INPUT, HAS_PRIOR_INPUT, LINEAR_INPUT = 2, 14, 15


def read(process: subprocess.Popen[bytes], dtype: torch.dtype, *shape: int) -> Tensor:
    values = torch.empty(shape, dtype=dtype, device="cpu")
    assert process.stdout.readinto(values.numpy()) == values.nbytes  # type: ignore[union-attr]
    return values


class Sampler:
    def __init__(self, program: Path) -> None:
        count = max(len(os.sched_getaffinity(0)) // 2, 1)
        self.threads = ThreadPoolExecutor(count)
        self.idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        for _ in range(count):
            self.idle.put(subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=1 << 20))

    def sample(self, photo: Tensor, labels: Tensor, tiles: Tensor) -> None:
        """Fills tiles that are laid out by row and column of tiles, then of pixels, and by channel."""
        process = self.idle.get()
        assert process.stdin
        process.stdin.write(struct.pack("2i", *labels.shape[::-1]) + photo.numpy().tobytes() + labels.numpy().tobytes())
        process.stdin.flush()
        count = int(read(process, torch.int32, 1))
        columns, rows = read(process, torch.int32, count, 2).T.long() // TILE
        tiles[rows, columns] = read(process, torch.float32, count, TILE, TILE, INPUTS).to(tiles.device)
        self.idle.put(process)

    def inputs(self, photos: Tensor, guides: Guides, linear: Tensor) -> Tensor:
        """A scene that cannot be solved gets no unknown pixels."""
        count, _, side, _ = photos.shape
        pixels = (photos * 255).round().byte().permute(0, 2, 3, 1).cpu()
        labels = (3 - 2 * guides.foreground - guides.background)[:, 0].byte().cpu()
        inputs = torch.zeros(count, side, side, INPUTS)
        tiles = inputs.view(count, side // TILE, TILE, side // TILE, TILE, INPUTS).transpose(2, 3)
        wanted = solvable(guides).nonzero().flatten().tolist()
        list(self.threads.map(lambda n: self.sample(pixels[n], labels[n], tiles[n]), wanted))
        inputs[..., PRIOR_INPUT] = ((guides.prior * 2 - 1) * guides.has_prior)[:, 0]
        inputs[..., HAS_PRIOR_INPUT] = guides.has_prior[:, 0]
        inputs[..., LINEAR_INPUT] = linear[:, 0].float() - 0.5
        return inputs.permute(0, 3, 1, 2)
