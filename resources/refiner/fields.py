"""Random values and fields for a batch of square pictures, which are laid out by picture, channel, row and column."""

import math

import torch
from torch import Tensor
from torch.nn import functional

SIDE = 256


class Dice:
    """Each throw is one value for each picture."""

    def __init__(self, count: int) -> None:
        self.count = count

    def uniform(self, low: float = 0, high: float = 1, channels: int = 1) -> Tensor:
        return torch.empty(self.count, channels, 1, 1).uniform_(low, high)

    def log_uniform(self, low: float, high: float) -> Tensor:
        return self.uniform(math.log(low), math.log(high)).exp()

    def normal(self, deviation: float = 1, channels: int = 1) -> Tensor:
        return torch.empty(self.count, channels, 1, 1).normal_(0, deviation)

    def chance(self, probability: float) -> Tensor:
        return self.uniform() < probability

    def direction(self) -> Tensor:
        angle = self.uniform(0, math.tau)
        return torch.cat([angle.cos(), angle.sin()], 1)

    def picks(self, pool: Tensor) -> Tensor:
        return pool[torch.randint(len(pool), (self.count,))]

    def noise(self, cell: int, channels: int = 1) -> Tensor:
        """Smooth, of about unit deviation, with features of `cell` pixels."""
        lattice = torch.randn(self.count, channels, SIDE // cell + 2, SIDE // cell + 2)
        spread = torch.linspace(0.5, SIDE // cell + 0.5, SIDE)[:, None] - torch.arange(lattice.shape[-1])
        weights = functional.normalize((-1.4 * spread**2).exp(), dim=1)
        return weights @ lattice @ weights.T

    def patches(self, cell: int, share: float, hardness: float = 2) -> Tensor:
        """1 on about `share` of the picture, and 0 elsewhere."""
        level = torch.erfinv(torch.tensor(1 - 2 * share, device="cpu")).item() * math.sqrt(2)
        return ((self.noise(cell) - level) * hardness + 0.5).clamp(0, 1)


def places() -> Tensor:
    """x and y of each pixel, from the middle."""
    steps = torch.arange(SIDE) - (SIDE - 1) / 2
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy"))[None]


def turned(points: Tensor, direction: Tensor) -> Tensor:
    (x, y), (cosine, sine) = points.split(1, 1), direction.split(1, 1)
    return torch.cat([x * cosine + y * sine, y * cosine - x * sine], 1)


def sampled(pictures: Tensor, points: Tensor, mode: str = "bilinear") -> Tensor:
    """The values at points that count from the middle."""
    grid = (points * (2 / pictures.shape[-1])).permute(0, 2, 3, 1)
    return functional.grid_sample(pictures, grid, mode, "reflection", align_corners=False)


def moved(pictures: Tensor, by: Tensor) -> Tensor:
    return sampled(pictures, places() - by)


def blurred(pictures: Tensor, sigma: Tensor | float, flatness: Tensor | float = 2) -> Tensor:
    """As two matrix products, so that each picture has its own width. A flatness over 2 is nearer to a lens's."""
    side = pictures.shape[-1]
    distances = torch.arange(1 - side, side).abs()[None, None, None]
    taps = (-0.5 * (distances / (sigma + 1e-3)).clamp(max=9) ** flatness).exp()
    weights = functional.normalize(taps[:, :, 0].unfold(2, side, 1).flip(2), p=1, dim=3)
    return weights @ pictures @ weights.mT


def slopes(field: Tensor) -> Tensor:
    padded = functional.pad(field, (1, 1, 1, 1), "replicate")
    return (
        torch.cat([padded[..., 1:-1, 2:] - padded[..., 1:-1, :-2], padded[..., 2:, 1:-1] - padded[..., :-2, 1:-1]], 1)
        / 2
    )


def length(vectors: Tensor) -> Tensor:
    return (vectors.square().sum(1, keepdim=True) + 1e-10).sqrt()


def coverage(field: Tensor) -> Tensor:
    """The share of each pixel in which a smooth field is positive."""
    return (field / length(slopes(field)) + 0.5).clamp(0, 1)


def enlarged(pictures: Tensor, factor: int = 2) -> Tensor:
    return functional.interpolate(pictures, scale_factor=factor, mode="bilinear")


def depth_in(region: Tensor, reach: int = 48) -> Tensor:
    """The distance to the nearest pixel outside a region, up to `reach`. It is worked out at half the size."""
    cells = reach // 2
    squares = (torch.arange(-cells, cells + 1) ** 2).half()
    result = (-functional.max_pool2d(-region.float(), 2) * cells**2).half()
    for _ in range(2):
        windows = functional.pad(result, (cells, cells), value=cells**2).unfold(3, len(squares), 1)
        result = (windows + squares).amin(-1).mT
    return enlarged(result.float().sqrt() * 2) * region


def mean_of(pictures: Tensor) -> Tensor:
    return pictures.mean((2, 3), keepdim=True)


def grey_of(colours: Tensor) -> Tensor:
    return colours.mean(1, keepdim=True)


def over(front: Tensor, back: Tensor) -> Tensor:
    """`front` is premultiplied RGBA. `back` is too, or is opaque RGB."""
    return torch.addcmul(front[:, : back.shape[1]], back, 1 - front[:, 3:])


def layer_of(colours: Tensor, alpha: Tensor) -> Tensor:
    return torch.cat([colours * alpha, alpha], 1)
