"""What the benchmarks share: running Flyaway, timing, and the drawn scenes.

Both sides of a comparison are warm, have their defaults and all cores, and give one run or the median of as many.
"""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

Image.MAX_IMAGE_PIXELS = None
ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"
SCRATCH = ROOT / "build/bench"
CORES = len(os.sched_getaffinity(0))


def cli(*arguments: object) -> Any:  # noqa: ANN401
    command = [str(BIN / "flyaway-cli"), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


class Run(NamedTuple):
    seconds: float
    share_of_a_core: float
    peak_megabytes: float
    output: str

    @property
    def processor_seconds(self) -> float:
        return self.seconds * self.share_of_a_core


def measured_run(*arguments: object, folder: Path | None = None) -> Run:
    """The command line by the wall clock, with its start-up."""
    command = ["/usr/bin/time", "-f", "%P %M", str(BIN / "flyaway-cli"), *map(str, arguments)]
    # By the peers' clock, since `time` rounds down to hundredths.
    seconds, result = timed(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True))
    share, kilobytes = result.stderr.split()[-2:]
    return Run(seconds, float(share.rstrip("%")) / 100, int(kilobytes) / 1024, result.stdout)


def window_figures(tests: str, **variables: Path) -> list[str]:
    """What some tests of window-bench print."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [str(BIN / "window-bench"), f"--gtest_filter={tests}"]
    output = subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout
    return [line.removeprefix("figure ") for line in output.splitlines() if line.startswith("figure ")]


def timed(work: Callable[..., Any], *arguments: object, repeats: int = 1) -> tuple[float, Any]:
    """The median time, and the result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work(*arguments)
        seconds.append(time.perf_counter() - start)
    return float(np.median(seconds)), result


def read(path: Path, mode: str) -> np.ndarray:
    return np.asarray(Image.open(path).convert(mode)) / 255


def write(path: Path, values: np.ndarray) -> Path:
    Image.fromarray((np.clip(values, 0, 1) * 255).round().astype(np.uint8)).save(path, compress_level=1)
    return path


def sad(alpha: np.ndarray, truth: np.ndarray) -> float:
    return float(np.abs(alpha - truth).sum() / 1000)


def scene(size: str, seed: int = 2) -> Path:
    folder = SCRATCH / f"scene-{size}-{seed}"
    if not (folder / "sample_foreground.png").exists():
        subprocess.run([BIN / "flyaway-scene", folder, size, str(seed)], check=True)
    return folder


def show(name: str, text: str) -> None:
    print(f"{name:52} {text}", flush=True)


def compare(name: str, ours: float, peer: float) -> None:
    show(name, f"{ours * 1000:.1f} ms against {peer * 1000:.1f} ms: {peer / ours:.1f}x")
