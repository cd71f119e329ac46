"""The network that finds the subject in DINOv2's features. core/finder/subject_head.cpp runs the same."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

DINO_WIDTH = 384
ATTENTION_HEADS = 6
CUES = 3 * ATTENTION_HEADS + 7
WIDTH = 32
BLOCKS = 2
TEMPERATURE = 0.1


@dataclass
class Layer:
    """One of DINOv2's. Each has a row for every patch, and then one for the class token."""

    tokens: Tensor
    queries: Tensor
    keys: Tensor


def attention_cues(layer: Layer) -> Tensor:
    """How much each head attends from the class token to each patch, on a logarithmic scale."""
    products = (layer.keys[:-1] * layer.queries[-1]).unflatten(1, (ATTENTION_HEADS, -1))
    shares = (products.sum(2) / math.sqrt(products.shape[2])).softmax(0)
    return (shares * len(shares) + 0.02).log() / 2


def place_cues(rows: int, columns: int) -> Tensor:
    steps = [(2 * torch.arange(count) + 1) / count - 1 for count in (rows, columns)]
    y, x = (places.flatten() for places in torch.meshgrid(*steps, indexing="ij"))
    return torch.stack([x * x, y, y * y, x**8, y.clamp(max=0) ** 8, y.clamp(min=0) ** 8], 1)


@dataclass
class Features:
    grid: tuple[int, int]
    """Rows and columns."""
    looks: Tensor
    """Two layers' tokens, which say what a patch shows."""
    cues: Tensor
    """What marks a subject of any kind."""

    @staticmethod
    def of(grid: tuple[int, int], layers: list[Layer]) -> "Features":
        """From the last four layers."""
        last = layers[-1].tokens
        likeness = 3 * functional.cosine_similarity(last[:-1], last[-1:])[:, None]
        cues = torch.cat([*map(attention_cues, layers[1:]), likeness, place_cues(*grid)], 1)
        return Features(grid, torch.cat([layers[0].tokens, last], 1)[:-1], cues)

    def inputs(self) -> tuple[Tensor, Tensor, Tensor]:
        """The looks, the cues with their means over like patches, and the weights of such means."""
        directions = functional.normalize(self.looks[:, DINO_WIDTH:].float(), dim=1)
        affinity = (directions @ directions.T / TEMPERATURE).softmax(1)
        return self.looks, torch.cat([self.cues, affinity @ self.cues], 1), affinity


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Linear(2 * DINO_WIDTH, WIDTH)
        self.cues = nn.Linear(2 * CUES, WIDTH)
        self.widening = nn.ModuleList(nn.Linear(4 * WIDTH, 2 * WIDTH) for _ in range(BLOCKS))
        self.narrowing = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in range(BLOCKS))
        self.logits = nn.Linear(WIDTH, 4)

    def forward(self, grid: tuple[int, int], looks: Tensor, cues: Tensor, affinity: Tensor) -> Tensor:
        """For a batch of Features.inputs(), 2x2 logits for each patch."""
        state = self.looks(looks.float()) / 4 + self.cues(cues)
        for widening, narrowing in zip(self.widening, self.narrowing, strict=True):
            active = state.relu()
            near = functional.avg_pool2d(active.mT.unflatten(2, grid), 3, 1, 1, count_include_pad=False).flatten(2).mT
            context = [state, affinity @ active, near, active.mean(1, keepdim=True).expand_as(state)]
            state = state + narrowing(widening(torch.cat(context, 2)).relu())
        return functional.pixel_shuffle(self.logits(state).mT.unflatten(2, grid), 2)[:, 0]

    def of(self, features: Features) -> Tensor:
        with torch.no_grad():
            return self(features.grid, *(part[None] for part in features.inputs()))[0]
