"""Reads every picture below a folder with Flyaway, and compares the pixels with those of other decoders.

ImageMagick is the reference. Pillow converts CMYK and Lab through their profiles.
PngSuite's damaged files, whose names start with x, have to be refused.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from common import BIN
from PIL import Image, ImageCms

EXTENSIONS = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".ppm", ".pgm", ".heic", ".avif"}


def as_rgba(values: np.ndarray) -> np.ndarray:
    values = np.atleast_3d(values / np.iinfo(values.dtype).max if values.dtype.kind == "u" else values)
    colours = 1 if values.shape[2] < 3 else 3
    alpha = values[..., colours:] if values.shape[2] > colours else np.ones_like(values[..., :1])
    return np.dstack([np.broadcast_to(values[..., :colours], (*values.shape[:2], 3)) * alpha, alpha])


def reference(path: Path, scratch: Path) -> tuple[np.ndarray, float]:
    """The pixels, and the mean difference that is allowed."""
    describe = ["identify", "-quiet", "-ping", "-format", "%[colorspace] %C", f"{path}[0]"]
    space, compression = subprocess.run(describe, check=True, capture_output=True, text=True).stdout.split()
    if "CMYK" in space or "Lab" in space:
        image = Image.open(path)
        embedded = image.info.get("icc_profile")
        if image.mode == "CMYK" and not embedded:  # Each decoder then has its own idea of the inks.
            return as_rgba(np.asarray(image.convert("RGB"))), 0.15
        profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded)) if embedded else ImageCms.createProfile("LAB")
        converted = ImageCms.profileToProfile(
            image, profile, ImageCms.createProfile("sRGB"), ImageCms.Intent.RELATIVE_COLORIMETRIC, "RGB"
        )
        return as_rgba(np.asarray(converted)), 0.02
    options = [
        "-auto-orient",
        "+repage",
        "-strip",
        "-set",
        "colorspace",
        "sRGB",
        "-type",
        "TrueColorAlpha",
        "-depth",
        "16",
        "-compress",
        "none",
    ]
    subprocess.run(
        [
            "convert",
            "-quiet",
            f"{path}[0]",
            *options,
            "-define",
            "tiff:alpha=unassociated",
            "-interlace",
            "none",
            scratch,
        ],
        check=True,
    )
    return as_rgba(tifffile.imread(scratch)), 0.004 if compression == "JPEG" else 1e-4


def verdict(path: Path, folder: Path) -> str:
    command = [BIN / "flyaway-cli", "calc", "a", f"a={path}", "-o", folder / "ours.tif", "--force"]
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    damaged = path.name.startswith("x") and path.suffix == ".png"
    if result.returncode != 0:
        explained = result.returncode == 1 and path.name in result.stderr
        return (
            "refused"
            if explained and (damaged or "tiles and separate planes" in result.stderr)
            else f"FAILED: {result.stderr.strip()}"
        )
    if damaged:
        return "FAILED: a damaged file was read"
    ours = as_rgba(tifffile.imread(folder / "ours.tif"))
    expected, allowed = reference(path, folder / "theirs.tif")
    difference = np.abs(ours - expected).mean() if ours.shape == expected.shape else np.inf
    return "same" if difference <= allowed else f"FAILED: differs by {difference:.4f}"


def main() -> int:
    paths = sorted(path for path in Path(sys.argv[1]).rglob("*") if path.suffix.lower() in EXTENSIONS)
    with tempfile.TemporaryDirectory() as folder:
        verdicts = [verdict(path, Path(folder)) for path in paths]
    for path, text in zip(paths, verdicts, strict=True):
        if text != "same":
            print(f"{path.name}: {text}")
    same, refused = verdicts.count("same"), verdicts.count("refused")
    print(f"{same} the same, {refused} rightly refused, {len(paths) - same - refused} failed")
    return 0 if paths and same + refused == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
