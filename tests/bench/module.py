"""The Python module beside PyMatting, in one process."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pymatting
from common import BIN, SCRATCH, compare, show, timed
from PIL import Image

TYPES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "uint8": lambda values: values,
    "uint16": lambda values: values.astype(np.uint16) * 257,
    "float32": lambda values: (values / 255).astype(np.float32),
    "float64": lambda values: values / 255,
}


def python_overhead(data: Path) -> None:
    """A portrait with only one unknown pixel in its trimap, so that the scatter of a long solve hides nothing."""
    import flyaway

    path = min((data / "portraits/image").iterdir())
    photo = np.asarray(Image.open(path).convert("RGB"))
    trimap = np.asarray(Image.open(data / f"portraits/trimap/{path.stem}.png").convert("L"))
    labels = np.where(trimap > 127, 255, 0).astype(np.uint8)
    labels.flat[np.argmax(trimap == 128)] = 128
    Image.fromarray(labels).save(SCRATCH / "labels.png")
    repeats = 15
    for name, cast in TYPES.items():
        # Like the library's side, it keeps no result while it makes the next.
        call = (lambda image, guide: flyaway.matte(image, trimap=guide).size, cast(photo), cast(labels))
        # The library has no doubles, so narrowing them counts as the call's.
        sample_bytes = min(call[1].itemsize, 4)
        command = [str(part) for part in (BIN / "call-bench", path, SCRATCH / "labels.png", repeats, sample_bytes)]
        # In turns, since these times follow the memory's speed, which other machines on a host change.
        turns = [(float(subprocess.check_output(command)), timed(*call, repeats=repeats)[0]) for _ in range(9)]
        library, module = np.transpose(turns) * 1000
        show(
            f"A call on {name} arrays of {labels.size / 1e6:.1f} MP adds",
            f"{np.median(module - library):.1f} ms to the library's {np.median(library):.1f}",
        )


def python_module(data: Path) -> None:
    import flyaway

    pairs = [
        (
            np.asarray(Image.open(path).convert("RGB")),
            np.asarray(Image.open(data / f"portraits/trimap/{path.stem}.png").convert("L")),
        )
        for path in sorted((data / "portraits/image").iterdir())
    ]

    def mean_seconds(solve: Callable[..., object], kind: str) -> float:
        """Each side goes through all photos alone, since the peer's threads keep the cores busy for a while."""
        seconds = [timed(solve, *map(TYPES[kind], pair))[0] for pair in [pairs[0], *pairs]]
        return float(np.mean(seconds[1:]))

    peer = mean_seconds(pymatting.estimate_alpha_cf, "float64")
    doubles, whole = (
        mean_seconds(lambda image, labels: flyaway.matte(image, trimap=labels), kind) for kind in ("float64", "uint8")
    )
    compare("A matte of float64 arrays", doubles, peer)
    compare("A matte of uint8 arrays", whole, peer)
    tiny = np.array([[0, 128, 255]], np.uint8)
    seconds, _ = timed(lambda: flyaway.matte(tiny, matte=tiny), repeats=200)
    show("A call on three pixels", f"{seconds * 1000:.2f} ms")
    python_overhead(data)
