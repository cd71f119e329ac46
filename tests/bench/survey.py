"""Every feature at four sizes, through the library, the command line and the window."""

import json
import os
from pathlib import Path

import numpy as np
from common import SCRATCH, measured_run, show, window_figures
from PIL import Image, ImageDraw
from scipy import ndimage

SIZES = {"0.3": (670, 450), "6": (3000, 2000), "24": (6000, 4000), "100": (12240, 8160)}
MATTED = "photo.jpg --matte alpha.png"
# The photo and flags of `matte`, and the stages of its seconds that are the feature's own. A composite and
# foreground colours are computed while they are written.
FEATURES = {
    "Best, thin band": ("photo.jpg --trimap thin.png --cutout out.png", "matte foreground"),
    "Best, wide band": ("photo.jpg --trimap wide.png --cutout out.png", "matte foreground"),
    "Fast, thin band": ("photo.jpg --trimap thin.png --quality fast --cutout out.png", "matte foreground"),
    "Fast, wide band": ("photo.jpg --trimap wide.png --quality fast --cutout out.png", "matte foreground"),
    "Strokes": ("photo.jpg --scribbles strokes.png --cutout out.png", "trimap matte foreground"),
    "Mask": ("photo.jpg --mask mask.png --cutout out.png", "trimap matte foreground"),
    "Plain backdrop": ("studio.jpg --plain-backdrop --cutout out.png", "trimap matte foreground"),
    "Feather and shift": (f"{MATTED} --feather 4 --shift -6 --alpha out.png", "finish"),
    "Specks, holes, smooth": (f"{MATTED} --remove-specks 50 --fill-holes 50 --smooth 3 --alpha out.png", "finish"),
    "Lens blur and shadow": (f"{MATTED} --backdrop lens --shadow 0.5 --composite out.jpg", "foreground write"),
    "Picture behind": (f"{MATTED} --backdrop-picture studio.jpg --composite out.jpg", "foreground write"),
    "Foreground colours": (f"{MATTED} --foreground out.jpg", "write"),
}
# Those that the window does not have, or has only as an export.
COMMANDS = {
    "Layered PSD": (f"matte {MATTED} --layers out.psd", "write"),
    "Canvas of 2000x2000": (f"matte {MATTED} --canvas 2000x2000 --cutout out.png", "write"),
    "Saving a project": ("matte photo.jpg --trimap thin.png --save-project out.flyaway", ""),
    "resize": ("resize photo.jpg out.jpg --size 1600x1067", "compute"),
    "filter --gaussian 5": ("filter photo.jpg out.jpg --gaussian 5", "compute"),
    "filter --disc 40": ("filter photo.jpg out.jpg --disc 40", "compute"),
    "calc": ("calc a*m a=photo.jpg m=alpha.png -o out.jpg", "compute"),
    "score": ("score alpha.png mask.png --trimap thin.png", ""),
}


def make_inputs(data: Path, size: tuple[int, int], folder: Path) -> None:
    """A photo of `animals`, brought to the size and given a sensor's grain, with guides made from its mask."""
    folder.mkdir(exist_ok=True)
    source = sorted((data / "animals/image").iterdir())[3]
    mask = Image.open(next((data / "animals/mask").glob(f"{source.stem}.*"))).convert("L")
    photo = np.array(Image.open(source).convert("RGB").resize(size, Image.Resampling.LANCZOS)).clip(3, 252)
    photo += np.random.default_rng(1).integers(0, 7, (*photo.shape[:2], 1), np.uint8) - np.uint8(3)
    alpha = mask.resize(size, Image.Resampling.BICUBIC)
    Image.fromarray(photo).save(folder / "photo.jpg", quality=92)
    studio = Image.composite(Image.fromarray(photo), Image.new("RGB", size, (60, 170, 80)), alpha)
    studio.save(folder / "studio.jpg", quality=92)

    small = np.asarray(mask)
    inside, outside = (ndimage.distance_transform_edt(part) for part in (small > 250, small < 5))
    guides = {"alpha": alpha, "mask": alpha.point(lambda value: 255 * (value > 127))}
    for name, share in (("thin", 0.02), ("wide", 0.7)):
        labels = np.where(inside > share * inside.max(), 255, np.where(outside > share * outside.max(), 0, 128))
        guides[name] = Image.fromarray(labels.astype(np.uint8)).resize(size, Image.Resampling.NEAREST)
    strokes = Image.new("L", mask.size, 128)
    for depth, grey in ((inside, 255), (outside, 0)):
        for y, x in np.argwhere(np.abs(depth - depth.max() / 3) < 1):
            ImageDraw.Draw(strokes).ellipse((x - 5, y - 5, x + 5, y + 5), fill=grey)
    guides["strokes"] = strokes.resize(size, Image.Resampling.NEAREST)
    for name, guide in guides.items():
        guide.save(folder / f"{name}.png", compress_level=3)


def through_command(folder: Path, command: str, stages: str) -> str:
    """The quicker of two runs, so that compiling a program is not among it."""
    arguments = [*command.split(), *["--json"] * bool(stages), *["--force"] * (not command.startswith("score"))]
    seconds, _share, megabytes, output = min(measured_run(*arguments, folder=folder) for _ in range(2))
    library = sum(json.loads(output)["seconds"].get(stage, 0) for stage in stages.split())
    return f"library {library:6.3f} s, command {seconds:5.2f} s, {megabytes:4.0f} MB"


def through_window(folder: Path, flags: str) -> str:
    measured_run("matte", *flags.split()[:-2], "--save-project", "out.flyaway", "--force", folder=folder)
    return window_figures("*OfAProject", FLYAWAY_PROJECT=folder / "out.flyaway")[0]


def survey(data: Path) -> None:
    """FLYAWAY_MEGAPIXELS picks some of the sizes."""
    for megapixels in os.environ.get("FLYAWAY_MEGAPIXELS", " ".join(SIZES)).split():
        folder = SCRATCH / f"survey-{megapixels}"
        if not (folder / "strokes.png").exists():
            make_inputs(data, SIZES[megapixels], folder)
        for name, (flags, stages) in FEATURES.items():
            figures = through_command(folder, f"matte {flags}", stages)
            show(f"{megapixels} MP, {name}", f"{figures}, window {through_window(folder, flags)}")
        for name, (command, stages) in COMMANDS.items():
            show(f"{megapixels} MP, {name}", through_command(folder, command, stages))
