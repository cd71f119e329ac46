"""Errors and times on real portraits and objects, beside PyMatting's closed form."""

from pathlib import Path

import numpy as np
import pymatting
from common import SCRATCH, compare, measured_run, read, sad, show, timed, write
from scipy import ndimage

OUT = SCRATCH / "real.png"


def trimap_around(mask: np.ndarray) -> np.ndarray:
    """As rembg makes it for PyMatting."""
    inside = ndimage.binary_erosion(mask > 240 / 255, np.ones((10, 10)))
    outside = ndimage.binary_erosion(mask < 10 / 255, np.ones((10, 10)), border_value=1)
    return 0.5 + inside / 2 - outside / 2


def closed_form(photo: Path, guide: Path, is_trimap: bool) -> None:
    trimap = read(guide, "L") if is_trimap else trimap_around(read(guide, "L"))
    write(OUT, pymatting.estimate_alpha_cf(read(photo, "RGB"), trimap))


def measure(folder: Path, kind: str, with_peer: bool = True) -> None:
    """From files to a file by the wall clock. Flyaway starts anew for each photo, and the peer is warm."""
    is_trimap = kind == "trimap"
    rows = []
    for photo in sorted((folder / "image").iterdir()):
        guide, truth = folder / kind / f"{photo.stem}.png", read(folder / "alpha" / f"{photo.stem}.png", "L")
        given = read(guide, "L")
        judged = np.abs(given - 0.5) < 0.4 if is_trimap else np.ones_like(given, bool)
        run = measured_run("matte", photo, "--trimap" if is_trimap else "--mask", guide, "--alpha", OUT, "--force")
        row = [sad(given, truth), sad(read(OUT, "L")[judged], truth[judged]), run.seconds]
        if with_peer:
            seconds, _ = timed(closed_form, photo, guide, is_trimap)
            row += [sad(read(OUT, "L")[judged], truth[judged]), seconds]
        rows.append(row)
    table = np.array(rows)
    means = table.mean(0)
    halves = f"halves {table[::2, 1].mean():.2f} and {table[1::2, 1].mean():.2f}"
    show(
        f"SAD on {folder.name}, {kind}",
        f"{means[1]:.2f} ({halves})" + (f" against {means[3]:.2f}" if with_peer else ""),
    )
    if not is_trimap:
        show("  the mask itself", f"{means[0]:.2f}, made worse in {(table[:, 1] > table[:, 0]).sum()} of {len(rows)}")
    if with_peer:
        compare("  file to matte", means[2], means[4])
    else:
        show("  file to matte", f"{means[2]:.2f} s")


def real_photos(data: Path) -> None:
    first = min((data / "objects/image").iterdir())
    closed_form(first, data / "objects/trimap" / f"{first.stem}.png", is_trimap=True)
    for name in ("portraits", "objects"):
        for kind in ("trimap", "mask", "model-mask"):
            measure(data / name, kind)
    for kind in ("trimap", "mask"):
        measure(data / "portraits-large", kind, with_peer=False)
