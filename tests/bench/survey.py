"""Every feature on small and large real photos, through the library, the command line and the window.

To survey another feature, add a line to FEATURES. Its command runs beside the files that `make_inputs` writes.
FLYAWAY_SIZES picks among SIZES, and FLYAWAY_FEATURES is a regular expression that picks features by name.
FLYAWAY_PHOTO_NUMBER takes another photo of each set, and FLYAWAY_NO_WINDOW leaves the window out.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import SCRATCH, measured_run, show, window_figures
from PIL import Image, ImageDraw
from scipy import ndimage

# The set, the photo's place in it by name, and how often it is enlarged. No real photo there has 100 MP.
SIZES = {"small": ("objects", 6, 1), "large": ("portraits-large", 0, 1), "huge": ("portraits-large", 1, 2)}


class Feature(NamedTuple):
    name: str
    # For flyaway-cli, with the output last. {box} and {point} are the photo's prompts.
    command: str
    # Those of its seconds that are the feature's own. Composites and foreground colours are computed while written.
    stages: str = ""
    # Whether a project that holds it shows it in the window.
    in_window: bool = True


SOLVE = "matte foreground"
SELECT = f"encode find trimap {SOLVE}"
SHOW = "finish foreground composite write"
MATTED = "matte photo.jpg --matte alpha.png"
FEATURES = (
    Feature("Best, thin band", "matte photo.jpg --trimap thin.png --cutout out.png", SOLVE),
    Feature("Best, wide band", "matte photo.jpg --trimap wide.png --cutout out.png", SOLVE),
    Feature("Fast, thin band", "matte photo.jpg --trimap thin.png --quality fast --cutout out.png", SOLVE),
    Feature("Fast, wide band", "matte photo.jpg --trimap wide.png --quality fast --cutout out.png", SOLVE),
    Feature("Strokes", "matte photo.jpg --scribbles strokes.png --cutout out.png", SELECT),
    Feature("Mask", "matte photo.jpg --mask mask.png --cutout out.png", SELECT),
    Feature("Plain backdrop", "matte studio.jpg --plain-backdrop --cutout out.png", SELECT),
    Feature("Subject", "matte photo.jpg --subject --cutout out.png", SELECT),
    Feature("Box", "matte photo.jpg --box {box} --cutout out.png", SELECT),
    Feature("Click", "matte photo.jpg --point {point} --cutout out.png", SELECT),
    Feature("Feather and shift", f"{MATTED} --feather 4 --shift -6 --alpha out.png", "finish"),
    Feature(
        "Specks, holes, smooth", f"{MATTED} --remove-specks 50 --fill-holes 50 --smooth 3 --alpha out.png", "finish"
    ),
    Feature("Decontaminate", f"{MATTED} --decontaminate 1 --cutout out.png", "foreground"),
    Feature("Despill", "matte studio.jpg --matte alpha.png --despill 1 --cutout out.png", "foreground"),
    Feature("Lens blur and shadow", f"{MATTED} --backdrop lens --shadow 0.5 --composite out.jpg", SHOW),
    Feature("Contact shadow", f"{MATTED} --contact-shadow 0.6 --composite out.png", SHOW),
    Feature("Outline", f"{MATTED} --outline 20 --composite out.png", SHOW),
    Feature("Picture behind", f"{MATTED} --backdrop-picture studio.jpg --composite out.jpg", SHOW),
    Feature("Foreground colours", f"{MATTED} --foreground out.jpg", SHOW),
    Feature("Layered PSD", f"{MATTED} --layers out.psd", SHOW, in_window=False),
    Feature("Canvas of 2000x2000", f"{MATTED} --canvas 2000x2000 --cutout out.png", "write", in_window=False),
    Feature("Saving a project", "matte photo.jpg --trimap thin.png --save-project out.flyaway", in_window=False),
    Feature("resize", "resize photo.jpg out.jpg --size 600x400", "compute", in_window=False),
    Feature("filter --gaussian 5", "filter photo.jpg out.jpg --gaussian 5", "compute", in_window=False),
    Feature("filter --disc 40", "filter photo.jpg out.jpg --disc 40", "compute", in_window=False),
    Feature("calc", "calc a*m a=photo.jpg m=alpha.png -o out.jpg", "compute", in_window=False),
    Feature("score", "score alpha.png mask.png --trimap thin.png", in_window=False),
)


def drawn_guides(alpha: Image.Image) -> dict[str, Image.Image]:
    """A wide band and strokes, from a small copy of the true matte."""
    small = alpha.copy()
    small.thumbnail((1200, 1200))
    inside, outside = (ndimage.distance_transform_edt(part) for part in (np.array(small) > 250, np.array(small) < 5))
    wide = np.where(inside > 0.7 * inside.max(), 255, np.where(outside > 0.7 * outside.max(), 0, 128))
    strokes = Image.new("L", small.size, 128)
    for depth, grey in ((inside, 255), (outside, 0)):
        for y, x in np.argwhere(np.abs(depth - depth.max() / 3) < 1):
            ImageDraw.Draw(strokes).ellipse((x - 5, y - 5, x + 5, y + 5), fill=grey)
    return {"wide": Image.fromarray(wide.astype(np.uint8)), "strokes": strokes}


def make_inputs(source: Path, scale: int, folder: Path) -> None:
    """photo.jpg, its subject on green as studio.jpg, the PNGs alpha, mask, thin, wide and strokes, and prompts.json."""
    folder.mkdir(exist_ok=True)
    data = source.parents[1]
    photo = Image.open(source).convert("RGB")
    size = (scale * photo.width, scale * photo.height)
    if scale == 1 and source.suffix == ".jpg":
        shutil.copyfile(source, folder / "photo.jpg")
    else:
        photo = photo.resize(size, Image.Resampling.LANCZOS)
        photo.save(folder / "photo.jpg", quality=95)
    alpha, mask, thin = (
        Image.open(data / kind / f"{source.stem}.png").convert("L") for kind in ("alpha", "mask", "trimap")
    )
    alpha = alpha.resize(size, Image.Resampling.BICUBIC)
    Image.composite(photo, Image.new("RGB", size, (60, 170, 80)), alpha).save(folder / "studio.jpg", quality=92)
    for name, guide in ({"alpha": alpha, "mask": mask, "thin": thin} | drawn_guides(alpha)).items():
        guide.resize(size, Image.Resampling.NEAREST).save(folder / f"{name}.png", compress_level=3)
    prompts = json.loads((data / "prompts" / f"{source.stem}.json").read_text())
    scaled = {kind: ",".join(str(scale * int(part)) for part in prompts[kind].split(",")) for kind in ("box", "point")}
    (folder / "prompts.json").write_text(json.dumps(scaled))


def through_command(folder: Path, words: list[str], stages: str) -> str:
    """The second of two runs, so that compiling a program is not among it."""
    arguments = [*words, *["--json"] * bool(stages), *["--force"] * (words[0] != "score")]
    measured_run(*arguments, folder=folder)
    run = measured_run(*arguments, folder=folder)
    library = sum(json.loads(run.output)["seconds"].get(stage, 0) for stage in stages.split())
    command = f"{run.seconds:5.2f} s ({run.processor_seconds:5.2f} s of the cores)"
    return f"library {library:6.3f} s, command {command}, {run.peak_megabytes:4.0f} MB"


def through_window(folder: Path, words: list[str]) -> str:
    measured_run(*words[:-2], "--save-project", "out.flyaway", "--force", folder=folder)
    return window_figures("*OfAProject", FLYAWAY_PROJECT=folder / "out.flyaway")[0]


def figures_of(feature: Feature, folder: Path) -> str:
    words = feature.command.format(**json.loads((folder / "prompts.json").read_text())).split()
    try:
        figures = through_command(folder, words, feature.stages)
        if feature.in_window and "FLYAWAY_NO_WINDOW" not in os.environ:
            figures += f", window {through_window(folder, words)}"
    except subprocess.CalledProcessError as failure:
        return f"FAILED: {(failure.stderr or failure.stdout).strip()[:200]}"
    return figures


def survey(data: Path) -> None:
    for size in os.environ.get("FLYAWAY_SIZES", " ".join(SIZES)).split():
        name, number, scale = SIZES[size]
        photos = sorted((data / name / "image").iterdir())
        source = photos[int(os.environ.get("FLYAWAY_PHOTO_NUMBER", number)) % len(photos)]
        folder = SCRATCH / f"survey-{source.stem}-{scale}"
        if not (folder / "prompts.json").exists():
            make_inputs(source, scale, folder)
        megapixels = np.prod(Image.open(folder / "photo.jpg").size) / 1e6
        for feature in FEATURES:
            if re.search(os.environ.get("FLYAWAY_FEATURES", ""), feature.name):
                show(f"{source.stem}, {megapixels:.1f} MP, {feature.name}", figures_of(feature, folder))
