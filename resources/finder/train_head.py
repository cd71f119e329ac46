"""Trains the head on collages, and then anew on those and on photographs that the first head has labelled."""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random

import torch
from head import Features, Head
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

TEACHER_STEPS = 800
STEPS = 2000
BATCH = 8
RATE = 6e-3
PHOTO_SHARE = 0.3

Lesson = tuple[Features, Tensor]


class Pool:
    def __init__(self, lessons: list[Lesson]) -> None:
        self.grids = [features.grid for features, _ in lessons]
        self.by_grid = defaultdict(list)
        for features, truth in lessons:
            self.by_grid[features.grid].append((*features.inputs(), truth))

    def batch(self, dice: Random) -> tuple[tuple[int, int], list[Tensor]]:
        grid = dice.choice(self.grids)
        return grid, [torch.stack(parts) for parts in zip(*dice.choices(self.by_grid[grid], k=BATCH), strict=True)]


def thinned(looks: Tensor) -> Tensor:
    """Without some channels, and at times without any, so that the head also finds kinds that it has not seen."""
    count, _, channels = looks.shape
    return looks * (functional.dropout(torch.ones(count, 1, channels), 0.3) * (torch.rand(count, 1, 1) > 0.1))


def loss_of(logits: Tensor, truth: Tensor) -> Tensor:
    chances = logits.sigmoid()
    both = (chances * truth).sum((1, 2))
    overlap = (both + 1) / ((chances + truth).sum((1, 2)) - both + 1)
    return functional.binary_cross_entropy_with_logits(logits, truth) + (1 - overlap).mean() / 2


def trained(collages: Pool, photos: Pool, steps: int) -> Head:
    head, dice = Head(), Random(0)
    optimiser = torch.optim.AdamW(head.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        grid, (looks, cues, affinity, truth) = (photos if dice.random() < PHOTO_SHARE else collages).batch(dice)
        optimiser.zero_grad()
        loss_of(head(grid, thinned(looks), cues, affinity), truth).backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1)
        optimiser.step()
        schedule.step()
    return head


def model_labelled(head: Head, photos: list[Features]) -> list[Lesson]:
    """Those in which the head finds a clear subject, with that made sharper."""
    lessons = []
    for features in photos:
        logits = head.of(features)
        chances, found = logits.sigmoid(), logits > 0
        if chances[found].sum() > 0.8 * chances.sum() and found.float().mean() > 0.03:
            lessons.append((features, (3 * logits).sigmoid()))
    return lessons


def main(lessons: Path, weights: Path) -> None:
    torch.manual_seed(0)
    with torch.serialization.safe_globals([Features]):
        labelled, photos = torch.load(lessons)
    collages = Pool(labelled)
    teacher = trained(collages, collages, TEACHER_STEPS)
    save_file(trained(collages, Pool(model_labelled(teacher, photos)), STEPS).state_dict(), weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path, help="from lessons.py")
    parser.add_argument("weights", type=Path, help="the file to write")
    main(**vars(parser.parse_args()))
