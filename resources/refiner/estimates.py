"""What the kernels give the detail network, made here for whole batches."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass
class Estimate:
    alpha: Tensor
    foreground: Tensor
    background: Tensor


def doubled(coarse: Tensor, like: Tensor) -> Tensor:
    return functional.interpolate(coarse, scale_factor=2, mode="bilinear")[..., : like.shape[2], : like.shape[3]]


def from_matte(photo: Tensor, alpha: Tensor, steps: int = 3) -> Estimate:
    """The layers of kernels/foreground.cl, but for where the levels take their pixels."""
    if max(alpha.shape[2:]) <= 4:
        layers = photo.repeat(1, 2, 1, 1)
    else:
        coarse = from_matte(photo[..., ::2, ::2], alpha[..., ::2, ::2], 10 if max(alpha.shape[2:]) <= 64 else 4)
        layers = doubled(torch.cat([coarse.foreground, coarse.background], 1), alpha)

    def neighbours(values: Tensor) -> list[Tensor]:
        padded = functional.pad(values, (1, 1, 1, 1), "replicate")
        return [padded[..., 1:-1, :-2], padded[..., 1:-1, 2:], padded[..., :-2, 1:-1], padded[..., 2:, 1:-1]]

    weights = [1e-5 + (alpha - other).abs() for other in neighbours(alpha)]
    total = sum(weights, torch.full_like(alpha, 1e-5))
    shares = torch.cat([alpha, 1 - alpha], 1)[:, :, None] / (total + alpha**2 + (1 - alpha) ** 2)[:, None]
    for _ in range(steps):
        mean = layers * 1e-5
        for weight, other in zip(weights, neighbours(layers), strict=True):
            mean.addcmul_(weight, other)
        pair = (mean / total).unflatten(1, (2, 3))
        layers = (
            pair.addcmul(shares, (photo - torch.lerp(pair[:, 1], pair[:, 0], alpha))[:, None]).clamp(0, 1).flatten(1, 2)
        )
    return Estimate(alpha, layers[:, :3], layers[:, 3:])


def network_inputs(
    photo: Tensor, estimate: Estimate, unknown: Tensor, prior: Tensor, has_prior: Tensor, linear: Tensor
) -> Tensor:
    """As refiner_inputs in kernels/refiner.cl, which explains them."""
    span = estimate.foreground - estimate.background
    squared = span.square().sum(1, keepdim=True)
    gain = 1 / (squared.sqrt() + 0.12)
    projected = ((photo - estimate.background) * span).sum(1, keepdim=True) / (squared + 1e-6)
    grey = photo.mean(1, keepdim=True)
    padded = functional.pad(grey, (1, 1, 1, 1), "replicate")
    detail = (
        grey - (padded[..., 1:-1, :-2] + padded[..., 1:-1, 2:] + padded[..., :-2, 1:-1] + padded[..., 2:, 1:-1]) / 4
    )
    channels = [
        estimate.alpha * 2 - 1,
        unknown,
        (prior * 2 - 1) * has_prior,
        2 * detail / (detail.abs() + 0.02),
        (photo - 0.4) * 3,
        (photo - estimate.foreground) * (2.5 * gain),
        (photo - estimate.background) * (2.5 * gain),
        ((projected - estimate.alpha) * squared.sqrt() * gain * 4).clamp(-3, 3),
        has_prior,
        (linear - 0.5).expand_as(unknown),
    ]
    return torch.cat(channels, 1)
