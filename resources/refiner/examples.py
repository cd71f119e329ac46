"""Examples for each network: its inputs, and then the true alpha as one more channel."""

import torch
from camera import Shot, photograph
from estimates import Estimate, doubled, from_matte, network_inputs
from fields import Dice
from guides import Guides, random_guides, solvable
from network import TILE, Network, corrected_alpha
from sampler import Sampler
from scenes import random_scenes
from sources import Sources
from torch import Tensor
from torch.nn import functional


def guided_shots(dice: Dice, sources: Sources, soft_share: float, widest: float) -> tuple[Shot, Guides]:
    scene = random_scenes(dice, sources, soft_share)
    shot = photograph(dice, scene)
    return shot, random_guides(dice, scene, shot.alpha, widest)


def solved(network: Network, inputs: Tensor) -> Tensor:
    return corrected_alpha(inputs, network(inputs)[0]).clamp(0, 1)


def base_examples(dice: Dice, sources: Sources, sampler: Sampler) -> Tensor:
    shot, guides = guided_shots(dice, sources, soft_share=0.22, widest=28)
    return torch.cat([sampler.inputs(shot.photo, guides, shot.linear), shot.alpha], 1)


def detail_inputs(photo: Tensor, guides: Guides, linear: Tensor, small: Tensor, coarse: Tensor) -> Tensor:
    """As CoarseLevel, from the photo and the matte at half the size."""

    def tiles_with(pixels: Tensor) -> Tensor:
        return functional.interpolate(functional.max_pool2d(pixels.float(), TILE, TILE // 2, 4), scale_factor=TILE)

    covered = tiles_with(coarse > 0)
    unknown = guides.unknown * covered * tiles_with(coarse < 1)
    layers = from_matte(small, coarse)
    alpha = torch.lerp(guides.foreground + guides.unknown * covered, doubled(coarse, photo), unknown)
    estimate = Estimate(alpha, doubled(layers.foreground, photo), doubled(layers.background, photo))
    return network_inputs(photo, estimate, unknown, guides.prior, guides.has_prior, linear.float())


def halved(photo: Tensor) -> Tensor:
    return functional.interpolate(photo, scale_factor=0.5, mode="bicubic", antialias=True).clamp(0, 1)


def detail_examples(dice: Dice, sources: Sources, sampler: Sampler, base: Network) -> Tensor:
    shot, guides = guided_shots(dice, sources, soft_share=0.55, widest=40)
    small = halved(shot.photo)
    coarse = solved(base, sampler.inputs(small, guides.halved(), shot.linear))
    examples = torch.cat([detail_inputs(shot.photo, guides, shot.linear, small, coarse), shot.alpha], 1)
    return examples[solvable(guides.halved())]
