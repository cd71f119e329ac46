"""Large photos, long batches, and the window."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from common import BIN, CORES, ROOT, SCRATCH, measured_run, read, scene, show, window_figures
from PIL import Image

OUT = SCRATCH / "out.png"


def tiled(size: str, across: int) -> Path:
    """A scene repeated, which keeps its strands and its share of unknown pixels."""
    folder = SCRATCH / f"tiled-{size}-{across}"
    if not (folder / "sample_trimap.png").exists():
        folder.mkdir(exist_ok=True)
        for name in ("sample.jpg", "sample_trimap.png"):
            pixels = np.asarray(Image.open(scene(size) / name))
            Image.fromarray(np.tile(pixels, (across, across, 1)[: pixels.ndim])).save(
                folder / name, quality=92, compress_level=1
            )
    return folder


def sizes(_: Path) -> None:
    for folder in (
        scene("670x450"),
        scene("1900x1270"),
        scene("3100x2066"),
        scene("4080x2720"),
        scene("6000x4000"),
        tiled("4080x2720", 3),
    ):
        trimap = np.asarray(Image.open(folder / "sample_trimap.png"))
        sparse = np.full_like(trimap, 128)
        lines = slice(trimap.shape[0] * 53 // 100, trimap.shape[0] * 57 // 100)
        sparse[lines] = trimap[lines]
        Image.fromarray(sparse).save(SCRATCH / "wide.png", compress_level=1)
        for guide in (folder / "sample_trimap.png", SCRATCH / "wide.png"):
            seconds, _share, megabytes, _output = measured_run(
                "matte", folder / "sample.jpg", "--trimap", guide, "--cutout", OUT, "--force"
            )
            unknown = (np.asarray(Image.open(guide)) == 128).mean()
            figures = f"{seconds:.2f} s, {seconds / trimap.size * 1e9:.0f} ns a pixel, {megabytes:.0f} MB"
            show(f"File to cut-out, {trimap.size / 1e6:.1f} MP, {unknown:.0%} unknown", figures)


def strands(_: Path) -> None:
    folder = scene("6000x4000")
    truth = read(folder / "sample_alpha.png", "L")
    for name, arguments in (
        ("coarse to fine", ()),
        ("one solve at full size", ("0",)),
        ("a solve at 1/8, enlarged", ("0", "3")),
    ):
        subprocess.run([BIN / "levels-bench", folder, OUT, *arguments], check=True)
        show(f"SAD at 24 MP, {name}", f"{np.abs(read(OUT, 'L') - truth).sum() / 1000:.1f}")


def linked_batch(folder: Path, count: int) -> tuple[object, ...]:
    photos, out = SCRATCH / "photos", SCRATCH / "batch"
    for old in (photos, out):
        shutil.rmtree(old, ignore_errors=True)
    for i in range(count):
        (photos / str(i // 1000)).mkdir(parents=True, exist_ok=True)
        for name in ("sample.jpg", "sample_trimap.png"):
            (photos / str(i // 1000) / f"{i}{name}").symlink_to(folder / name)
    return "batch", photos, "--trimaps", photos, "--out", out


def batches(_: Path) -> None:
    show(
        "Use of the cores on nine 24 MP photos",
        f"{measured_run(*linked_batch(scene('6000x4000'), 9))[1] / CORES:.0%}",
    )
    for count in (200, 2000):
        seconds, _share, megabytes, _output = measured_run(*linked_batch(scene("200x150"), count))
        show(f"{count} small photos", f"{seconds / count * 1000:.1f} ms each, {megabytes:.0f} MB")
    show("Planning 100,000 photos", f"{measured_run(*linked_batch(scene('200x150'), 100_000), '--dry-run')[0]:.2f} s")
    show(*window_figures("*WhileItPlans*", FLYAWAY_PHOTOS=SCRATCH / "photos")[0].split(": "))


def first_start(_: Path) -> None:
    sample = ROOT / "resources/sample"
    command: list[str | Path] = [BIN / "flyaway-cli", "matte", sample / "sample.jpg"]
    command += ["--trimap", sample / "sample_trimap.png"]
    for name, flag in (("matte", "--alpha"), ("cut-out", "--cutout")):
        with tempfile.TemporaryDirectory() as home:
            start = time.perf_counter()
            subprocess.run(
                [*command, flag, Path(home) / "out.png"], env=os.environ | {"XDG_CACHE_HOME": home}, check=True
            )
            show(f"The command line with empty caches, to a {name}", f"{time.perf_counter() - start:.2f} s")


def launch(_: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        for caches in ("cold", "warm", "warm"):
            start = time.perf_counter()
            with subprocess.Popen(
                [BIN / "flyaway", "--sample"],
                env=environment | {"QT_LOGGING_RULES": "flyaway.debug=true"},
                stderr=subprocess.PIPE,
                text=True,
            ) as program:
                assert program.stderr
                moments: dict[str, float] = {}
                for line in program.stderr:
                    if line.startswith("flyaway: "):
                        moments.setdefault(line.split(": ")[1].strip(), time.perf_counter() - start)
                    if "matte" in moments:
                        program.kill()
            show(f"Launch, caches {caches}", ", ".join(f"{name} {seconds:.2f} s" for name, seconds in moments.items()))


def window(_: Path) -> None:
    for name, folder in (
        ("0.7 MP", scene("1000x700")),
        ("24 MP", scene("6000x4000")),
        ("100 MP", tiled("4080x2720", 3)),
    ):
        tests = "Latency.*-*AProject" if name == "24 MP" else "*Frames*"
        for line in window_figures(tests, FLYAWAY_SCENE=folder):
            show(*f"{name}, {line}".split(": "))
