"""Trains one of the refiner's networks on drawn scenes, and writes its weights."""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from examples import Pool
from network import ALPHA_INPUT, LAYOUTS, UNKNOWN_INPUT, Network
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn


@dataclass(frozen=True)
class Plan:
    steps: int
    batches: tuple[tuple[int, int], ...]
    """The number and side of the crops, for each step in turn."""
    steps_per_scene: int
    least_scenes: int
    seed: int


PLANS = {
    "base": Plan(steps=52000, batches=((8, 128), (8, 128), (4, 176)), steps_per_scene=2, least_scenes=500, seed=1),
    "detail": Plan(steps=24000, batches=((16, 64),), steps_per_scene=10, least_scenes=150, seed=2),
}
CHECKPOINT_STEPS = 500


class Muon:
    """Momentum whose matrix is made orthogonal before each step (Jordan et al., 2024), for convolutions."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93).permute(0, 2, 3, 1)
            matrix = update.flatten(1)
            matrix = (matrix / (matrix.norm() + 1e-12)).bfloat16()
            for _ in range(5):
                gram = matrix @ matrix.T
                matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
            weight.mul_(1 - rate * decay).sub_(matrix.reshape(update.shape).permute(0, 3, 1, 2), alpha=rate)


def smooth_sum(error: Tensor) -> Tensor:
    """The mean absolute value of each crop, rounded off near zero."""
    return functional.smooth_l1_loss(error, torch.zeros_like(error), beta=0.02, reduction="none").mean((1, 2, 3))


def loss_of(network: Network, inputs: Tensor, truth: Tensor, guess_weight: float) -> tuple[Tensor, float]:
    """The loss, and the SAD as a share of the uncorrected estimate's."""
    unknown = inputs[:, UNKNOWN_INPUT : UNKNOWN_INPUT + 1].float()
    estimate = inputs[:, ALPHA_INPUT : ALPHA_INPUT + 1].float() / 2 + 0.5
    correction, guesses = network(inputs.bfloat16())
    alpha = estimate + correction
    # The product clamps. The gradient passes the clamp, or a pixel that is surely wrong could never recover.
    error = (alpha + (alpha.clamp(0, 1) - alpha).detach() - truth) * unknown
    slopes = smooth_sum(error.diff(dim=2)) + smooth_sum(error.diff(dim=3))
    losses = smooth_sum(error) + 0.4 * slopes
    for guess in guesses:
        step = truth.shape[-1] // guess.shape[-1]
        target, weight = functional.avg_pool2d(truth, step), functional.avg_pool2d(unknown, step)
        entropy = functional.binary_cross_entropy_with_logits(guess, target, weight, reduction="none")
        losses = losses + guess_weight * entropy.mean((1, 2, 3))
    # Crops that nobody could solve must not drown out the rest.
    errors = error.detach().abs().mean((1, 2, 3))
    before = ((estimate - truth).abs() * unknown).mean((1, 2, 3))
    return (losses / (errors + 0.02).sqrt()).mean(), float((errors + 1e-3).div(before + 1e-3).mean())


def train(stage: str, steps: int, program: Path, checkpoint: Path, output: Path) -> None:
    plan = PLANS[stage]
    torch.manual_seed(plan.seed)
    network = Network(LAYOUTS[stage])
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.995))
    *hidden, last = network.weights
    muon = Muon(list(hidden))
    adam = torch.optim.Adam([last, *network.biases, *network.heads], betas=(0.9, 0.99))
    first = 0
    if checkpoint.exists():
        first, weights, muon.momenta, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)

    pool = Pool(program, stage, plan.seed * 1_000_000 + first, size=1200)
    pool.renew(60 if first == 0 else 200)
    started, shares = time.monotonic(), []
    for step in range(first, steps):
        pool.renew(int(step % plan.steps_per_scene == 0 or len(pool.examples) < plan.least_scenes))
        pace = min((step + 1) / 60, 1, 0.02 + (1 - step / steps) / 0.6)
        inputs, truth = pool.batch(*plan.batches[step % len(plan.batches)])
        loss, share = loss_of(network, inputs, truth, guess_weight=0.15 * pace)
        shares.append(share)
        network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        adam.param_groups[0]["lr"] = 1e-3 * pace
        adam.step()
        muon.step(0.005 * pace, decay=0.025)
        average.update_parameters(network)
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps:
            torch.save((step + 1, network.state_dict(), muon.momenta, adam.state_dict()), checkpoint)
            assert isinstance(average.module, Network)
            average.module.export(output)
            print(
                f"{step + 1} steps, {time.monotonic() - started:.0f} s: SAD x {sum(shares) / len(shares):.3f}",
                flush=True,
            )
            shares = []
    pool.process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=PLANS)
    parser.add_argument("--examples", type=Path, required=True, help="the program flyaway-examples")
    parser.add_argument("--checkpoint", type=Path, required=True, help="a run goes on from this file if it exists")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(args.stage, args.steps or PLANS[args.stage].steps, args.examples, args.checkpoint, args.output)


if __name__ == "__main__":
    main()
