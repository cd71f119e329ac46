"""What scenes are put together from: Debian's photographs and cut-outs, and layers that flyaway-draw-layers draws.

As a program, it gathers the photographs and cut-outs from unpacked packages into a folder.
"""

import argparse
import os
import subprocess
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from fields import enlarged
from PIL import Image
from torch import Tensor
from torch.nn import functional

# docs/method.md credits them.
PHOTOS = (
    "usr/share/backgrounds/*_by_*.jpg",
    "usr/share/backgrounds/mate/nature/*.jpg",
    "usr/share/palapeli/collection/*.jpg",
    "usr/share/wallpapers/*/contents/images/2560x1600.jpg",
    "usr/share/tuxpaint/templates/*.jpg",
    *(
        f"usr/lib/python3/dist-packages/skimage/data/{name}.png"
        for name in ("astronaut", "brick", "camera", "chelsea", "coffee", "grass", "gravel")
    ),
)
STAMPS = "usr/share/tuxpaint/stamps"
TILE_SIDE = 512
DRAWN_SIDE = 320
DRAWN_ONE = 16384


def paths_in(root: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted({path.resolve() for pattern in patterns for path in root.glob(pattern)})


def stamps_in(root: Path) -> Iterator[Image.Image]:
    """Those that are cut from photographs, and large enough."""
    for path in sorted((root / STAMPS).rglob("*.png")):
        if path.stat().st_size > 12_000 and not {"cartoon", "symbols"} & set(path.parts):
            stamp = Image.open(path).convert("RGBA")
            stamp.thumbnail((TILE_SIDE - 16, TILE_SIDE - 16), Image.Resampling.LANCZOS)
            if min(stamp.size) >= 64 and 0.1 < np.mean(np.asarray(stamp)[..., 3] > 250) < 0.95:
                yield stamp


def gather(root: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(paths_in(root, PHOTOS)):
        photo = Image.open(path).convert("RGB")
        photo.thumbnail((1600, 1600), Image.Resampling.LANCZOS)
        photo.save(folder / f"photo-{number:03}.webp", quality=88)
    for number, stamp in enumerate(stamps_in(root)):
        stamp.save(folder / f"cutout-{number:03}.webp", quality=92)


def pixels_of(image: Image.Image) -> Tensor:
    return torch.tensor(np.asarray(image)).permute(2, 0, 1)


def tiles_of(path: Path) -> list[Tensor]:
    """Squares from the photo at its own size, and one with its whole height."""
    photo = Image.open(path)
    tiles = []
    for short in {max(min(photo.size), TILE_SIDE), TILE_SIDE}:
        size = [round(extent * short / min(photo.size)) for extent in photo.size]
        pixels = pixels_of(photo.resize((size[0], size[1]), Image.Resampling.LANCZOS))
        lefts, tops = (np.linspace(0, extent - TILE_SIDE, round(extent / 420), dtype=int) for extent in size)
        tiles += [pixels[:, top : top + TILE_SIDE, left : left + TILE_SIDE] for top in tops for left in lefts]
    return tiles


def filled(weighted: Tensor, weight: Tensor) -> Tensor:
    """Weighted colours, with ever wider means where the weight is low."""
    if weight.shape[-1] == 1:
        return weighted / (weight + 1e-12)
    wider = filled(functional.avg_pool2d(weighted, 2), functional.avg_pool2d(weight, 2))
    return (weighted + 0.02 * enlarged(wider)) / (weight + 0.02)


def cutout_of(path: Path) -> Tensor:
    """In the middle of a tile. The rim still shows the old background, so it takes the colours further in."""
    stamp = Image.open(path)
    left, top = (stamp.width - TILE_SIDE) // 2, (stamp.height - TILE_SIDE) // 2
    colours, alpha = (pixels_of(stamp.crop((left, top, left + TILE_SIDE, top + TILE_SIDE)))[None] / 255).split(3, 1)
    inside = (-functional.max_pool2d(-alpha, 3, 1, 1) > 0.5).float() * (alpha > 0.95)
    return (torch.cat([filled(colours * inside, inside), alpha], 1)[0] * 255).round().byte()


def outline_points(cutout: Tensor) -> Tensor:
    solid = (cutout[3:] > 127).float()
    points = (functional.max_pool2d(solid, 3, 1, 1) - solid)[0].nonzero().flip(1)
    return points[torch.randint(len(points), (256,))] - (TILE_SIDE - 1) / 2


def draw(program: Path, count: int) -> Tensor:
    layers = torch.empty(count, 2, DRAWN_SIDE, DRAWN_SIDE, 4, dtype=torch.int16)

    seed = int(torch.randint(1 << 40, ()))

    def draw_some(first: int, some: int = 25) -> None:
        part = torch.empty_like(layers[first : first + some], device="cpu")
        with subprocess.Popen(
            [program, str(DRAWN_SIDE), str(seed + first), str(len(part))], stdout=subprocess.PIPE
        ) as run:
            assert run.stdout.readinto(part.numpy()) == part.nbytes  # type: ignore[union-attr]
        layers[first : first + some] = part

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        list(threads.map(draw_some, range(0, count, 25)))
    return layers.permute(0, 1, 4, 2, 3)


@dataclass
class Sources:
    photos: Tensor
    cutouts: Tensor
    outlines: Tensor
    """Points on each cut-out's outline."""
    drawn_subjects: Tensor
    drawn_backgrounds: Tensor

    @staticmethod
    def load(folder: Path, program: Path, drawings: int) -> "Sources":
        photos = torch.stack([tile for path in sorted(folder.glob("photo-*")) for tile in tiles_of(path)])
        cutouts = torch.stack([cutout_of(path) for path in sorted(folder.glob("cutout-*"))])
        drawn = draw(program, drawings)
        return Sources(photos, cutouts, torch.stack([*map(outline_points, cutouts)]), drawn[:, 0], drawn[:, 1, :3])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="where the packages are unpacked")
    parser.add_argument("folder", type=Path)
    gather(**vars(parser.parse_args()))
