"""How a scene becomes a photo, and the matte that is true of that photo."""

import math
from dataclasses import dataclass

import torch
from fields import SIDE, Dice, blurred, enlarged, grey_of, moved, over
from scenes import Scene
from torch import Tensor
from torch.nn import functional


@dataclass
class Shot:
    photo: Tensor
    alpha: Tensor
    linear: Tensor
    """Whether the alpha is coverage in linear light, or is made for mixing encoded values."""


class ToneCurve:
    def __init__(self, dice: Dice) -> None:
        warmth = dice.normal(0.12) * torch.tensor([1, 0, -1.5])[:, None, None]
        self.gain = (
            torch.where(dice.chance(0.1), dice.log_uniform(0.12, 0.5), dice.log_uniform(0.55, 1.5)) * warmth.exp()
        )
        self.saturation = dice.uniform(0.8, 1.1) * dice.chance(0.95)
        self.flare = dice.log_uniform(1e-4, 0.008) * dice.chance(0.8)
        self.exponent = 1 / dice.uniform(1.7, 2.4)
        self.contrast = dice.uniform(0, 0.7) * dice.chance(0.5)

    def __call__(self, light: Tensor) -> Tensor:
        light = light * self.gain
        value = (torch.lerp(grey_of(light), light, self.saturation) + self.flare).clamp(0, 1) ** self.exponent
        return torch.lerp(value, value * value * (3 - 2 * value), self.contrast)


def through_jpeg(dice: Dice, photo: Tensor) -> Tensor:
    """Quantised cosine blocks, and mostly colour at half the size."""
    to_luma = torch.tensor([[0.299, 0.587, 0.114], [-0.1687, -0.3313, 0.5], [0.5, -0.4187, -0.0813]])
    steps = torch.arange(8)
    cosines = functional.normalize(((steps + 0.5) * steps[:, None] * math.pi / 8).cos(), dim=1)
    coarseness = dice.log_uniform(0.06, 0.5) / 255

    def quantised(planes: Tensor, floor: float, rise: float) -> Tensor:
        blocks = planes.shape[-1] // 8
        transform = torch.block_diag(*[cosines] * blocks)
        quanta = (floor + rise * (steps + steps[:, None])).clamp(max=110).repeat(blocks, blocks) * coarseness
        return transform.T @ ((transform @ planes @ transform.T / quanta).round() * quanta) @ transform

    luma, chroma = torch.einsum("oc,bchw->bohw", to_luma, photo - 0.5).split([1, 2], 1)
    chroma = torch.where(dice.chance(0.8), enlarged(quantised(functional.avg_pool2d(chroma, 2), 17, 16)), chroma)
    return torch.einsum("oc,bchw->bohw", to_luma.inverse(), torch.cat([quantised(luma, 8, 8), chroma], 1)) + 0.5


def developed(dice: Dice, clean: Tensor) -> Tensor:
    """With colour fringes, blurred colour, noise, sharpening and compression, in 8 bits."""
    shift = dice.direction() * dice.uniform(0, 0.5) * dice.chance(0.4)
    photo = torch.cat([moved(clean[:, :1], shift), clean[:, 1:2], moved(clean[:, 2:], -shift)], 1)
    photo = grey_of(photo) + blurred(photo - grey_of(photo), dice.uniform(0.5, 1.5) * dice.chance(0.4))
    grain = dice.uniform(0, 1)
    noise = torch.randn(dice.count, 1, SIDE, SIDE) + torch.randn_like(photo) * dice.log_uniform(0.15, 1)
    photo = photo + blurred(noise, grain) * (1 + 2 * grain) * dice.log_uniform(0.0005, 0.013)
    photo = torch.lerp(photo, blurred(photo, dice.log_uniform(0.6, 2)), -dice.uniform(0.1, 0.9) * dice.chance(0.4))
    photo = torch.where(dice.chance(0.7), through_jpeg(dice, photo.clamp(0, 1)), photo)
    return (photo.clamp(0, 1) * 255).round() / 255


def photograph(dice: Dice, scene: Scene) -> Shot:
    encode = ToneCurve(dice)
    covered = scene.subject[:, 3:].clamp(0, 1)
    front, back = encode(scene.subject[:, :3] / (covered + 1e-6)), encode(scene.background)
    # An editor or a renderer mixes encoded values, and a lens mixes light.
    pasted, linear = dice.chance(0.14) | (scene.flat & dice.chance(0.6)), dice.chance(0.4)
    clean = torch.where(pasted, torch.lerp(back, front, covered), encode(over(scene.lit_subject, scene.background)))

    # The mixture of the encoded layers that comes nearest to the photo. Where they are alike, coverage decides.
    span, doubt = front - back, 0.002
    fitting = (((clean - back) * span).sum(1, keepdim=True) + doubt * covered) / (
        span.square().sum(1, keepdim=True) + doubt
    )
    alpha = torch.where(linear, covered, fitting.clamp(0, 1))
    photo = torch.where(
        dice.chance(0.03) | (scene.flat & dice.chance(0.6)), (clean * 255).round() / 255, developed(dice, clean)
    )
    return Shot(photo, ((alpha - 0.5) * 1.004 + 0.5).clamp(0, 1), linear)
