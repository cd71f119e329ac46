"""Opaque surfaces in linear light, and the shading that makes a flat shape look solid."""

import torch
from fields import SIDE, Dice, blurred, coverage, grey_of, length, mean_of, moved, places, sampled, slopes, turned
from sources import DRAWN_ONE, Sources
from torch import Tensor

GAMMA = 2.2


def framed(dice: Dice, pictures: Tensor, zoom: Tensor, free: Tensor) -> Tensor:
    """A random view. Unless it is `free`, it is turned by right angles, so that a zoom of 1 keeps the pixels."""
    direction = dice.direction()
    square = direction.sign() * (direction.abs() == direction.abs().amax(1, keepdim=True))
    slack = (pictures.shape[-1] - SIDE / zoom).clamp(min=0) / 2
    centre = (dice.uniform(-1, 1, 2) * slack).round()
    points = turned(places(), torch.where(free, direction, square)) * dice.normal(1, 2).sign()
    return sampled(pictures, points / zoom + centre, "bicubic").clamp(min=0)


def drawn(dice: Dice, pool: Tensor, zoom: Tensor) -> Tensor:
    return framed(dice, (dice.picks(pool) / DRAWN_ONE).square(), zoom, zoom > 1.2)


def recoloured(dice: Dice, colours: Tensor, share: float) -> Tensor:
    """Another hue for some of the pictures, and a slight tint for all."""
    order = torch.where(dice.chance(share), dice.uniform(channels=3).argsort(1), torch.arange(3)[:, None, None])
    return colours.gather(1, order.expand_as(colours)) * dice.normal(0.08, 3).exp()


def random_colour(dice: Dice) -> Tensor:
    """Mostly those of people and products: skin, black, white, grey and dull colours."""
    pigment = dice.uniform(0.4, 2.4) * (1 + torch.tensor([0, 1, 1.7])[:, None, None] * dice.uniform(0.2, 0.9))
    neutral = torch.where(dice.chance(0.45), dice.uniform(0.4, 0.95), dice.log_uniform(0.004, 0.4))
    vivid = (dice.uniform(0.2, 1) * (1 - dice.uniform(0.1, 1) * dice.uniform(channels=3))) ** GAMMA
    kind = dice.uniform()
    return torch.where(
        kind < 0.15, (-pigment).exp(), torch.where(kind < 0.6, neutral * dice.normal(0.07, 3).exp(), vivid)
    )


def pattern(dice: Dice, sources: Sources) -> Tensor:
    """From photographs, and for a third from drawings."""
    few, many = Dice(dice.count // 3), Dice(dice.count - dice.count // 3)
    zoom = many.log_uniform(0.75, 2.2)
    photos = framed(many, many.picks(sources.photos) / 255, zoom, many.chance(0.6)) ** GAMMA
    photos = torch.lerp(grey_of(photos), recoloured(many, photos, 0.3), many.uniform(0.3, 1.3).clamp(max=1))
    drawings = drawn(few, sources.drawn_backgrounds, torch.where(few.chance(0.5), 1, few.log_uniform(1, 3)))
    return torch.cat([photos, drawings])[torch.randperm(dice.count)] + 0.001


def folds(dice: Dice) -> Tensor:
    """The logarithm of the light on creased cloth."""
    stretch = torch.cat([dice.uniform(0.15, 0.5), dice.log_uniform(0.5, 2)], 1)
    waves = sampled(dice.noise(32) + 0.25 * dice.noise(12), turned(places(), dice.direction()) * stretch)
    creases = (-waves.abs() * dice.log_uniform(2, 12)).exp()
    return (waves.tanh() * dice.uniform(-1, 1) - creases * dice.uniform(0, 1.4)) * dice.log_uniform(0.15, 1)


def material(dice: Dice, sources: Sources, plain_share: float) -> Tensor:
    """A pattern as it is, or as a faint grain in a colour of its own."""
    base = pattern(dice, sources)
    grain = base / mean_of(base)
    grain = torch.lerp(grey_of(grain), grain, dice.uniform() ** 2) ** dice.log_uniform(0.01, 0.6)
    weave = blurred(torch.randn_like(base[:, :1]), dice.uniform(0.4, 1.2)) * dice.log_uniform(0.03, 0.8)
    light = folds(dice) * dice.chance(0.4) + weave * dice.chance(0.3) + dice.noise(128) * dice.uniform(0, 0.35)
    return torch.where(dice.chance(plain_share), random_colour(dice) * grain * light.exp(), base)


def trimmed(dice: Dice, colours: Tensor, alpha: Tensor, other: Tensor) -> Tensor:
    """Edges that run beside the outline: a rim, a seam, and the side face of a slab."""
    inside = blurred(alpha, dice.log_uniform(2, 20))
    level = dice.uniform(0.58, 0.92)
    rim = coverage(level - inside)
    seam = rim * coverage(inside - level + dice.log_uniform(0.02, 0.15))
    side = 1 - moved(alpha, dice.direction() * dice.log_uniform(2, 40))
    for region, share in ((side, 0.3), (rim, 0.22), (seam, 0.15)):
        paint = torch.where(dice.chance(0.5), other, colours * dice.normal(0.9).exp())
        colours = torch.lerp(colours, paint, region * dice.chance(share))
    return colours


def shaded(dice: Dice, colours: Tensor, alpha: Tensor) -> Tensor:
    """As a rounded solid: lit from one side, darker or brighter toward the outline, and with a glint along it."""
    reach = dice.log_uniform(1.5, 30)
    inside = blurred(alpha, reach)
    tilt = slopes(inside) * reach * 2.5
    steepness = length(tilt).clamp(max=1)
    facing = (tilt * dice.direction()).sum(1, keepdim=True)
    light = facing * dice.uniform(0, 1.3) + steepness ** dice.log_uniform(1, 6) * dice.uniform(-1.3, 0.5)
    streak = (-((inside - dice.uniform(0.45, 0.85)) / dice.log_uniform(0.02, 0.2)).square()).exp()
    glint = streak * (facing * 2 + dice.noise(32) * 0.5).clamp(0, 1) * dice.log_uniform(0.02, 0.9) * dice.chance(0.35)
    return colours * (light * dice.chance(0.85)).exp() + glint * (dice.normal(0.15, 3).exp() + colours)
