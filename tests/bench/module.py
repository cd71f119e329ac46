"""The Python module beside PyMatting, in one process."""

from pathlib import Path

import numpy as np
import pymatting
from common import compare, show, timed
from PIL import Image


def python_module(data: Path) -> None:
    import flyaway

    rows: list[list[float]] = []
    for path in sorted((data / "portraits/image").iterdir()):
        photo = np.asarray(Image.open(path).convert("RGB"))
        trimap = np.asarray(Image.open(data / f"portraits/trimap/{path.stem}.png").convert("L"))
        floats = photo / 255, trimap / 255
        calls = [
            (pymatting.estimate_alpha_cf, *floats),
            (lambda image, labels: flyaway.matte(image, trimap=labels), *floats),
            (lambda image, labels: flyaway.matte(image, trimap=labels), photo, trimap),
        ]
        if not rows:
            for call in calls:
                timed(*call)
        rows.append([timed(*call)[0] for call in calls])
    peer, doubles, whole = np.mean(rows, 0)
    compare("A matte of float64 arrays", doubles, peer)
    compare("A matte of uint8 arrays", whole, peer)
    tiny = np.array([[0, 128, 255]], np.uint8)
    seconds, _ = timed(lambda: flyaway.matte(tiny, matte=tiny), repeats=200)
    show("A call on three pixels", f"{seconds * 1000:.2f} ms")
