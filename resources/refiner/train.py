"""Trains the refiner's networks further from their present weights, on a GPU if there is one."""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch
from examples import base_examples, detail_examples
from fields import Dice
from learner import Learner
from network import LAYOUTS, Network
from pool import Pool
from sampler import Sampler
from sources import Sources
from torch import Tensor


@dataclass(frozen=True)
class Plan:
    steps: int
    crops: int
    side: int
    """Of a crop."""
    scenes: int
    steps_per_scenes: int
    """So many new scenes are made after so many steps."""
    drawings: int
    """Each takes 1.6 MB."""
    pace: float
    """Of the optimisers. Small batches have to go gently, or they would undo what large ones taught."""


ON_GPU = {
    "base": Plan(steps=47000, crops=24, side=192, scenes=256, steps_per_scenes=220, drawings=12000, pace=0.8),
    "detail": Plan(steps=17000, crops=96, side=64, scenes=256, steps_per_scenes=520, drawings=12000, pace=0.8),
}
ON_PROCESSOR = {
    "base": Plan(steps=2500, crops=8, side=128, scenes=20, steps_per_scenes=20, drawings=800, pace=0.08),
    "detail": Plan(steps=2000, crops=16, side=64, scenes=20, steps_per_scenes=100, drawings=400, pace=0.08),
}
CHECKPOINT_STEPS = 250


def pace_at(step: int, first: int, plan: Plan) -> float:
    return plan.pace * min((step - first + 1) / 40, 1, 0.01 + (1 - step / plan.steps) / 0.85)


def train(network: Network, plan: Plan, examples: Callable[[Dice], Tensor], checkpoint: Path) -> None:
    first = 0
    if checkpoint.exists():
        # The optimisers' averages are short, and are back by the end of the warm-up.
        first, state = torch.load(checkpoint, map_location=torch.get_default_device())
        network.load_state_dict(state)
    learner, pool, started = Learner(network), Pool(35 * plan.scenes), time.monotonic()
    for step in range(first, plan.steps):
        while pool.added < (4 + (step - first) // plan.steps_per_scenes) * plan.scenes:
            with torch.no_grad():
                pool.add(examples(Dice(plan.scenes)))
        learner.step(*pool.batch(plan.crops, plan.side), pace_at(step, first, plan))
        if (step + 1) % CHECKPOINT_STEPS == 0:
            torch.save((step + 1, network.state_dict()), checkpoint)
            loss = learner.summed_loss / CHECKPOINT_STEPS
            print(
                f"{checkpoint.stem}: {step + 1} steps, {time.monotonic() - started:.0f} s, loss {loss:.4f}", flush=True
            )
            learner.summed_loss.zero_()


def choose_device() -> dict[str, Plan]:
    torch.set_flush_denormal(True)
    # A run that goes on must not see the same scenes again.
    torch.seed()
    if not torch.cuda.is_available():
        return ON_PROCESSOR
    torch.set_default_device("cuda")
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    return ON_GPU


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=LAYOUTS)
    parser.add_argument("--pictures", type=Path, required=True, help="the folder that sources.py filled")
    parser.add_argument("--programs", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument("--checkpoints", type=Path, required=True, help="a stage goes on from its file here")
    parser.add_argument(
        "--weights", type=Path, required=True, help="the folder of the weights; one without starts anew"
    )
    parser.add_argument("--steps", type=int, help="in place of the plan's")
    args = parser.parse_args()
    plan = choose_device()[args.stage]
    plan = replace(plan, steps=args.steps or plan.steps)

    def present(stage: str) -> Network:
        network, path = Network(LAYOUTS[stage]), args.weights / f"{stage}.weights"
        return network.load(path) if path.exists() else network

    sources = Sources.load(args.pictures, args.programs / "flyaway-draw-layers", plan.drawings)
    make = base_examples if args.stage == "base" else partial(detail_examples, base=present("base"))
    examples = partial(make, sources=sources, sampler=Sampler(args.programs / "flyaway-sample-inputs"))
    network, checkpoint = present(args.stage), args.checkpoints / f"{args.stage}.checkpoint"
    train(network, plan, examples, checkpoint)
    network.export(args.weights / f"{args.stage}.weights")
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
