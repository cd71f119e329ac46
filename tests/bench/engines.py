"""Resizing, convolution, expressions and files, beside PyTorch, SciPy, NumPy, libvips and Pillow."""

import json
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import tifffile
import torch
from common import BIN, CORES, SCRATCH, cli, compare, scene, show, timed
from PIL import Image
from scipy import fft, ndimage, signal

FORMULA = "max(pow(clamp((a-0.1)/0.8,0,1),0.8),b)*(a>0.05)"


def formula(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.maximum(np.clip((a - 0.1) / 0.8, 0, 1) ** 0.8, b) * (a > 0.05)


def torch_resize(planes: np.ndarray, size: tuple[int, int], mode: str, **options: bool) -> np.ndarray:
    return torch.nn.functional.interpolate(torch.from_numpy(planes)[None], size, mode=mode, **options)[0].numpy()


def speed(_: Path) -> None:
    output = subprocess.run([BIN / "library-bench", "--benchmark_format=json"], check=True, capture_output=True).stdout
    medians = [row for row in json.loads(output)["benchmarks"] if row.get("aggregate_name") == "median"]
    ours = {row["name"].split("/iterations")[0]: row["real_time"] / 1000 for row in medians}
    for width in (672, 6000):
        planes = np.random.default_rng(1).random((3, width * 2 // 3, width), dtype=np.float32)
        for mode in ("bilinear", "bicubic"):
            peer = timed(partial(torch_resize, antialias=True), planes, (width // 6, width // 4), mode, repeats=7)[0]
            peer = min(peer, ours[f"vipsResizing/{mode}/{width}"])
            compare(f"{mode} resize of {width} px, against PyTorch or libvips", ours[f"resizing/{mode}/{width}"], peer)
        with fft.set_workers(CORES):
            peer = timed(signal.fftconvolve, planes, np.ones((1, 129, 129), np.float32), "same", (1, 2), repeats=7)[0]
        compare(f"129x129 convolution of {width} px, against SciPy", ours[f"convolution/{width}"], peer)
        compare(
            f"Expression on {width} px, against NumPy",
            ours[f"expression/{width}"],
            timed(formula, *planes[:2], repeats=7)[0],
        )


def accuracy(_: Path) -> None:
    random = np.random.default_rng(2)
    a, b = random.random((2, 1333, 2999), dtype=np.float32)
    kernel = random.random((65, 33), dtype=np.float32) / 1100
    for name, values in (("a", a), ("b", b), ("kernel", kernel)):
        tifffile.imwrite(SCRATCH / f"{name}.tif", values)
    source, out = SCRATCH / "a.tif", SCRATCH / "out.tif"

    def difference(expected: np.ndarray, *arguments: object) -> float:
        cli(*arguments, "--force")
        return float(np.abs(tifffile.imread(out) - expected).max())

    cases = [("nearest", "nearest-exact", False, False)]
    cases += [
        (mode, mode, aligned, smooth)
        for mode in ("bilinear", "bicubic")
        for aligned in (False, True)
        for smooth in (False, True)
    ]
    resizes = [
        difference(
            torch_resize(
                a[None],
                (height, width),
                mode,
                **({} if name == "nearest" else {"align_corners": aligned, "antialias": smooth}),
            )[0],
            *("resize", source, out, "--size", f"{width}x{height}", "--filter", name),
            *["--align-corners"] * aligned,
            *["--no-antialias"] * (not smooth),
        )
        for width, height in ((701, 311), (3500, 1500))
        for name, mode, aligned, smooth in cases
    ]
    show("Largest difference from PyTorch", f"{max(resizes):.1e}")
    filters = [
        difference(
            ndimage.gaussian_filter(a, sigma, mode=mode), "filter", source, out, "--gaussian", sigma, "--border", border
        )
        for sigma in (1.5, 40)
        for border, mode in (("zero", "constant"), ("clamp", "nearest"), ("mirror", "mirror"), ("wrap", "wrap"))
    ]
    filters.append(
        difference(
            signal.fftconvolve(a, kernel, "same"),
            "filter",
            source,
            out,
            "--kernel",
            SCRATCH / "kernel.tif",
            "--border",
            "zero",
        )
    )
    show("Largest difference from SciPy", f"{max(filters):.1e}")
    show(
        "Largest difference from NumPy",
        f"{difference(formula(a, b), 'calc', FORMULA, f'a={source}', f'b={SCRATCH}/b.tif', '-o', out):.1e}",
    )


def formats(_: Path) -> None:
    drawn = scene("6000x4000")
    for extension in ("png", "tif", "webp", "jxl", "exr", "jpg"):
        file = SCRATCH / f"photo.{extension}"
        written = cli("calc", "a", f"a={drawn}/sample.png", "-o", file, "--force")["seconds"]["write"]
        opened = cli("resize", file, SCRATCH / "out.tif", "--size", "6x4", "--force")["seconds"]["read"]
        show(
            f"24 MP as {extension}",
            f"opens in {opened:.2f} s, is written in {written:.2f} s, {file.stat().st_size / 1e6:.0f} MB",
        )
    ours, peers = SCRATCH / "photo.png", SCRATCH / "pillow.png"
    for name, output in (("cut-out", "--cutout"), ("composite", "--composite")):
        backdrop = ("--backdrop-picture", drawn / "sample.jpg")
        seconds = cli(
            "matte", drawn / "sample.png", "--matte", drawn / "sample_alpha.png", output, ours, *backdrop, "--force"
        )["seconds"]
        # Pillow is given the finished picture, while our time includes making it.
        picture = Image.open(ours)
        picture.load()
        compare(f"PNG export of a {name}, against Pillow", seconds["write"], timed(picture.save, peers)[0])
        show("  size against Pillow's", f"{ours.stat().st_size / peers.stat().st_size:.2f}")
