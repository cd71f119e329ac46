"""Subjects before backgrounds, in linear light. Layers are premultiplied RGBA."""

from dataclasses import dataclass

import torch
from fields import Dice, blurred, coverage, grey_of, layer_of, length, mean_of, moved, over, places, sampled, turned
from materials import GAMMA, drawn, material, random_colour, recoloured, shaded, trimmed
from sources import Sources
from torch import Tensor

# The shares of drawn subjects (hair, fur, plants, nets and veils) and of photographic cut-outs. The rest are shapes.
DRAWN_SHARE = 0.5
CUTOUT_SHARE = 0.2


@dataclass
class Scene:
    subject: Tensor
    lit_subject: Tensor
    """With the background's light that shines through fibres, which a cut-out should not keep."""
    background: Tensor
    first_part: Tensor
    """The alpha without any second object, and that of an object behind: what a model's mask may be misled by."""
    distraction: Tensor
    flat: Tensor


def rounded_box(dice: Dice, points: Tensor, largest: float) -> Tensor:
    """About the distance inside a sheared box, disc or rod whose outline passes near the middle."""
    half = torch.cat([dice.log_uniform(largest / 6, largest), dice.log_uniform(largest / 80, largest)], 1)
    radius = half.amin(1, keepdim=True) * torch.where(dice.chance(0.45), 1, dice.log_uniform(0.01, 0.8))
    x, y = turned(points - dice.normal(30, 2), dice.direction()).split(1, 1)
    toward = dice.direction()
    near = toward / toward.abs().amax(1, keepdim=True) * (half - 0.2 * radius)
    beyond = (torch.cat([x + y * dice.normal(0.3), y], 1) + near).abs() - half + radius
    return radius - length(beyond.clamp(min=0)) - beyond.amax(1, keepdim=True).clamp(max=0)


def shape_alpha(dice: Dice) -> Tensor:
    """Made things with straight and round parts, and soft ones with bulges and wrinkles."""
    wrinkles = dice.noise(32, 2) * dice.log_uniform(0.3, 4) + dice.noise(8, 2) * dice.log_uniform(0.02, 0.7)
    points = places() + dice.noise(128, 2) * dice.uniform(0, 22) * dice.chance(0.65) + wrinkles * dice.chance(0.45)
    body = rounded_box(dice, points, 500)
    fillet = dice.log_uniform(0.3, 12)
    for share in (0.6, 0.3):
        part = rounded_box(dice, points, 200) - 1000 * ~dice.chance(share)
        body = torch.logaddexp(body / fillet, part / fillet) * fillet
    return coverage(torch.minimum(body, 1000 * dice.chance(0.8) - rounded_box(dice, points, 70)))


def shapes(dice: Dice, sources: Sources) -> Tensor:
    alpha = shape_alpha(dice)
    colours = material(dice, sources, plain_share=0.65)
    return layer_of(shaded(dice, trimmed(dice, colours, alpha, colours.roll(1, 0)), alpha), alpha)


def cutouts(dice: Dice, sources: Sources) -> Tensor:
    """Enlarged, with the edge made sharp again and some grain put back. A quarter lend only their outline."""
    chosen = torch.randint(len(sources.cutouts), (dice.count,))
    centre = sources.outlines[chosen, torch.randint(sources.outlines.shape[1], (dice.count,))][..., None, None]
    zoom = dice.log_uniform(0.9, 4.5)
    points = turned(places() + dice.normal(30, 2), dice.direction()) * dice.normal(1, 2).sign() / zoom
    colours, alpha = sampled(sources.cutouts[chosen] / 255, points + centre, "bicubic").clamp(0, 1).split(3, 1)
    alpha = coverage(blurred(alpha, zoom * dice.uniform(0.6, 1.3)) - 0.5)
    other = material(dice, sources, plain_share=0.6)
    grain = (grey_of(other) / blurred(grey_of(other), zoom)).clamp(0.3, 3) ** dice.uniform(0, 0.8)
    colours = recoloured(dice, colours**GAMMA, 0.3)
    colours = (
        torch.lerp(grey_of(colours), colours, dice.uniform(0, 3).clamp(max=1)) * grain * dice.log_uniform(0.4, 1.3)
    )
    return layer_of(torch.where(dice.chance(0.25), shaded(dice, other, alpha), colours), alpha)


def drawn_subjects(dice: Dice, sources: Sources, soft_share: float) -> Tensor:
    zoom = torch.where(dice.chance(soft_share), dice.log_uniform(1.1, 3), 1)
    colours, alpha = drawn(dice, sources.drawn_subjects, zoom).split(3, 1)
    # Some take a photograph's colours, as patterned fur does.
    other = material(dice, sources, plain_share=0)
    tint = blurred(other / mean_of(other), dice.log_uniform(1, 8)) ** (dice.uniform(0.2, 0.8) * dice.chance(0.25))
    return torch.cat([recoloured(dice, colours, 0.08) * tint, alpha.clamp(max=1)], 1)


def things(dice: Dice, sources: Sources, soft_share: float) -> Tensor:
    soft, cut = round(dice.count * DRAWN_SHARE), round(dice.count * CUTOUT_SHARE)
    kinds = [drawn_subjects(Dice(soft), sources, soft_share), cutouts(Dice(cut), sources)]
    return torch.cat([*kinds, shapes(Dice(dice.count - soft - cut), sources)])


def others(dice: Dice, layers: Tensor, share: float) -> Tensor:
    """Other pictures' things for some pictures, and nothing for the rest. Hard ones are the likelier."""
    chosen = (torch.rand(dice.count) ** 0.55 * len(layers)).long().clamp(max=len(layers) - 1)
    return layers[chosen].mT * dice.chance(share)


def colour_near_outline(colours: Tensor, alpha: Tensor, inner: Tensor) -> Tensor:
    """The mean of premultiplied colours, with the part near the subject's outline counting most."""
    weight = inner * (1 - inner) + 1e-4
    return (mean_of(colours * weight) + 1e-7) / (mean_of(alpha * weight) + 1e-6)


def shadowed(dice: Dice, background: Tensor, alpha: Tensor) -> Tensor:
    """A cast shadow, and the darker line where the subject touches the ground."""
    down = dice.direction()
    for reach, darkest, share in ((dice.log_uniform(3, 30), 0.85, 0.25), (dice.log_uniform(1, 6), 0.95, 0.18)):
        shadow = moved(blurred(alpha, reach * dice.log_uniform(0.2, 1.3)), down * reach * dice.uniform(0.3, 1.8))
        light = 1 - shadow * dice.uniform(0.3, darkest) * dice.chance(share)
        background = background * light ** dice.normal(0.08, 3).exp()
    return background


def defocused(dice: Dice, layer: Tensor, softness: Tensor, surely: Tensor) -> Tensor:
    """Through the lens, with parts that lie out of focus or have moved."""
    sharp = blurred(layer, softness)
    blur = torch.where(dice.chance(0.2) | surely, dice.uniform(1.5, 7), dice.log_uniform(0.7, 2.5))
    out_of_focus = torch.where(dice.chance(0.25), 1, dice.patches(128, 0.5, 0.8)) * dice.chance(0.3) + surely
    return torch.lerp(sharp, blurred(layer, blur.hypot(softness), dice.log_uniform(2, 12)), out_of_focus.clamp(max=1))


def random_scenes(dice: Dice, sources: Sources, soft_share: float) -> Scene:
    """`soft_share` of them are softer than their pixels, as most large photos are."""
    softness = torch.where(dice.chance(soft_share), dice.log_uniform(0.7, 1.8), dice.uniform(0.3, 0.7))
    layers = things(dice, sources, soft_share)
    order = torch.randperm(dice.count)
    first, hard = layers[order], (order >= round(dice.count * DRAWN_SHARE))[:, None, None, None]
    print_on_it = others(dice, layers, 0.15)
    first = torch.cat([over(print_on_it * first[:, 3:], first[:, :3]), first[:, 3:]], 1)
    # Some second parts are sheer, so that a trimap leaves all of them unknown.
    second = others(dice, layers, 0.3) * torch.where(dice.chance(0.2), dice.uniform(0.85, 0.97), 1)
    second = second * (mean_of(torch.maximum(first, second)[:, 3:]) < 0.75)
    subject = torch.where(dice.chance(0.5), over(first, second), over(second, first))

    distraction = others(dice, layers, 0.35)
    background = over(distraction, material(dice, sources, plain_share=0.35))
    depth = torch.where(dice.chance(0.4), 0, dice.log_uniform(0.7, 12))
    background = blurred(background, depth.hypot(softness), dice.uniform(2, 5))
    inner = blurred(subject[:, 3:], 8)
    own = colour_near_outline(subject[:, :3], subject[:, 3:], inner) * (dice.normal(0.35) + dice.normal(0.1, 3)).exp()
    alike = (own / colour_near_outline(background, torch.ones_like(inner), inner)).clamp(0.02, 12)
    # Skies, walls and sweeps are bright, and at times beyond white.
    brightness = dice.log_uniform(0.2, 1.3) / (mean_of(grey_of(background)) + 0.02)
    brightness = torch.where(dice.chance(0.4), brightness, 1)
    background = shadowed(dice, background * torch.where(dice.chance(0.22), alike, brightness), subject[:, 3:])

    # In places an edge may not show at all.
    spread = blurred(subject, 14) + 1e-6
    background = torch.lerp(
        background,
        spread[:, :3] / spread[:, 3:],
        (spread[:, 3:] * 40).clamp(max=1) * dice.patches(128, 0.4) * dice.chance(0.08),
    )

    # The background's light glances off the outline, and shines through fibres.
    ambient = layer_of(blurred(background, dice.log_uniform(2, 30)), subject[:, 3:])
    rim = (2 - 2 * blurred(subject[:, 3:], dice.log_uniform(1, 6))).clamp(0, 1)
    subject = torch.lerp(subject, ambient, rim * dice.log_uniform(0.02, 0.25) * dice.chance(0.45))
    # A smooth surface mirrors most where it turns away.
    grazing = (2 - 2 * blurred(subject[:, 3:], dice.log_uniform(0.6, 2))).clamp(0, 1)
    subject = torch.lerp(subject, ambient, grazing * dice.uniform(0, 0.6) * (hard & dice.chance(0.7)))
    lit = torch.lerp(subject, ambient, (1 - subject[:, 3:]) * dice.uniform(0.08, 0.45) * dice.chance(0.92))

    # Drawings and renderings have flat colours, and often pure black.
    flat = dice.chance(0.2)
    paint = random_colour(dice) * dice.chance(0.7)
    subject, lit = (torch.where(flat, layer_of(paint, subject[:, 3:]), layer) for layer in (subject, lit))
    background = torch.where(
        flat, torch.where(dice.chance(0.2), paint, random_colour(dice) * dice.chance(0.6)), background
    )
    subject, lit = defocused(dice, torch.cat([subject, lit], 1), softness, flat & dice.chance(0.6)).split(4, 1)
    return Scene(subject, lit, background, first[:, 3:], distraction[:, 3:], flat)
