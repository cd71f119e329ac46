"""The trimaps and priors that a matte starts from."""

from dataclasses import dataclass

import torch
from fields import Dice, blurred, depth_in, enlarged, mean_of, moved
from scenes import Scene
from torch import Tensor
from torch.nn import functional


@dataclass
class Guides:
    foreground: Tensor
    background: Tensor
    prior: Tensor
    has_prior: Tensor

    @property
    def unknown(self) -> Tensor:
        return 1 - self.foreground - self.background

    def halved(self) -> "Guides":
        """As Trimap::halved and Prior::halved."""
        known = (-functional.max_pool2d(-label, 2) for label in (self.foreground, self.background))
        return Guides(*known, functional.avg_pool2d(self.prior, 2), self.has_prior[..., ::2, ::2])  # type: ignore[call-arg]


def mask_of(dice: Dice, scene: Scene, alpha: Tensor) -> Tensor:
    """From nearly true to a model's: out of place, without strands and gaps, and here and there plainly wrong."""
    rough = dice.chance(0.35)
    misled = dice.patches(64, 0.3, 4) * rough
    mask = torch.lerp(alpha, torch.minimum(alpha, scene.first_part), misled * dice.chance(0.1))
    mask = torch.lerp(mask, torch.maximum(mask, scene.distraction), misled * dice.chance(0.1))
    slip = torch.where(rough, dice.log_uniform(0.4, 3), dice.log_uniform(0.05, 0.8))
    slip = slip * (1 + dice.patches(64, 0.15, 1.5) * dice.uniform(0, 3) * rough)
    mask = moved(mask, (dice.noise(64, 2) + 0.4 * dice.noise(16, 2)) * slip)

    blur = torch.where(rough, dice.log_uniform(1.5, 9), dice.log_uniform(0.5, 5))
    small = torch.where(dice.chance(0.6), *(enlarged(functional.avg_pool2d(mask, n), n) for n in (8, 4)))
    mask = torch.where(dice.chance(0.3), small, blurred(mask, blur))
    ragged = dice.noise(4) * dice.patches(64, 0.2) * dice.uniform(0, 0.2) * dice.chance(0.3)
    bias = dice.normal(0.1) + 0.04 + dice.noise(64) * dice.uniform(0, 0.15) + ragged
    level = (0.5 + bias * torch.where(rough, 1, 0.15)).clamp(0.08, 0.92)
    hard = (mask > level).float()
    steps = functional.interpolate(hard[..., 2::4, 2::4], scale_factor=4)
    hard = torch.where(dice.chance(0.1), steps, hard)
    soft = torch.where(
        dice.chance(0.5),
        blurred(hard, dice.log_uniform(0.5, 4)),
        ((mask - level) * dice.log_uniform(1, 5) + 0.5).clamp(0, 1),
    )
    return torch.where(dice.chance(0.55), hard, torch.where(dice.chance(0.15) & ~rough, alpha, soft))


def label_inside(dice: Dice, region: Tensor, margin: Tensor) -> Tensor:
    """At an even distance from the region's outline, or as a broad brush leaves it."""
    depth = depth_in(region)
    brushed = dice.chance(0.45)
    depth = torch.where(brushed, torch.minimum(depth, blurred(depth, dice.log_uniform(2, 10))), depth)
    wobble = dice.noise(256) * dice.uniform(0.05, 0.3) + dice.noise(64) * dice.uniform(0.05, 0.4) * brushed
    margin = torch.minimum(margin * dice.log_uniform(0.5, 1.7), 0.65 * depth.amax((2, 3), keepdim=True))
    return (depth > (margin * (1 + wobble)).clamp(1, 47)).float()


def random_guides(dice: Dice, scene: Scene, alpha: Tensor, widest: float = 28) -> Guides:
    mask, has_prior = mask_of(dice, scene, alpha), dice.chance(0.5)
    tolerance = dice.log_uniform(0.01, 0.07)
    # A band that is made from a mask lies along it, and knows only roughly where the soft pixels are.
    rough = blurred(alpha, dice.uniform(1, 3))
    trial = torch.where(dice.chance(0.5), rough, mask)
    low = torch.where(has_prior, torch.minimum(mask, trial), alpha)
    high = torch.where(has_prior, torch.maximum(mask, trial), alpha)
    margin = torch.where(has_prior, dice.log_uniform(7, widest), dice.log_uniform(4, widest))
    # A trial matte that errs leaves a wide band around a good mask.
    margin = torch.where(has_prior & dice.chance(0.2), dice.uniform(20, 45), margin)
    margin = torch.where(dice.chance(0.06), 45, margin)
    foreground = label_inside(dice, low > 1 - tolerance, margin)
    background = label_inside(dice, high < tolerance, margin)
    # Some trimaps are no more than dabs and strokes.
    sparse = dice.chance(0.14) & ~has_prior
    strokes = torch.where(dice.chance(0.5), dice.noise(128).abs() < dice.log_uniform(0.02, 0.3), dice.noise(64) > 0.8)
    foreground, background = (known * ~(sparse & dice.chance(0.7) & ~strokes) for known in (foreground, background))
    # The edge brush frees an area from the prior.
    brushed = (dice.noise(128) > 0.5) & dice.chance(0.08)
    return Guides(foreground, background, mask, (has_prior & ~brushed).float())


def solvable(guides: Guides) -> Tensor:
    return (mean_of(guides.foreground) * mean_of(guides.background) * mean_of(guides.unknown) > 0).flatten()
