"""The pictures of Debian's packages that the head learns from. docs/method.md credits them."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from sources import PHOTOS, paths_in, stamps_in

SCRATCH = "usr/share/scratch/Media"
PORTRAITS = "usr/share/games/wesnoth/1.16/data/core/images/portraits"
GCOMPRIS = "usr/share/gcompris-qt/rcc"
# Scratch's other people are cartoons.
CARTOONS = re.compile(r"boy|girl|breakdancer-")
NOT_PLACES = {"astronaut", "camera", "chelsea", "coffee"}
TEXTURES = ("brick", "grass", "gravel", "brick-wall1", "gravel-desert")
SIDE = 800


def opened(source: Path | io.BytesIO) -> Image.Image:
    photo = Image.open(source)
    photo.thumbnail((SIDE, SIDE))
    return photo.convert("RGB")


def cutout(path: Path) -> Image.Image:
    picture = Image.open(path).convert("RGBA")
    return picture.crop(picture.getchannel("A").getbbox())


def photos_of_activity(root: Path, activity: str) -> Iterator[Image.Image]:
    """GCompris keeps them in Qt's resource files, as whole WebP files."""
    data = (root / GCOMPRIS / f"{activity}.rcc").read_bytes()
    for header in re.finditer(rb"RIFF(....)WEBP", data, re.DOTALL):
        file = io.BytesIO(data[header.start() :][: 8 + int.from_bytes(header[1], "little")])
        if min(Image.open(file).size) >= 150 and Image.open(file).mode == "RGB":
            yield opened(file)


@dataclass
class Pictures:
    places: list[Image.Image]
    textures: list[Image.Image]
    things: list[Image.Image]
    people: list[Image.Image]
    busts: list[Image.Image]
    """Painted, and cut off at the waist."""
    unlabelled: list[Image.Image]
    """Photographs of animals, tools and buildings."""

    @staticmethod
    def load(root: Path) -> "Pictures":
        scenery = {path.stem + path.parts[-4]: path for path in paths_in(root, PHOTOS) if path.stem not in NOT_PLACES}
        streets = paths_in(root, [f"{SCRATCH}/Backgrounds/*/*.jpg"])
        people = paths_in(root, [f"{SCRATCH}/Costumes/People/*.gif"])
        busts = paths_in(root / PORTRAITS, [f"{folk}/*.png" for folk in ("humans", "elves", "dunefolk", "dwarves")])
        activities = ("erase", "categorization", "explore_world_animals", "explore_farm_animals")
        return Pictures(
            places=[*map(opened, scenery.values()), *2 * [*map(opened, streets)]]
            + [*photos_of_activity(root, "explore_monuments")],
            textures=[opened(path) for path in (*scenery.values(), *streets) if path.stem in TEXTURES],
            things=[stamp.crop(stamp.getchannel("A").getbbox()) for stamp in stamps_in(root)],
            people=[cutout(path) for path in people if not CARTOONS.match(path.name)],
            busts=[*map(cutout, busts)],
            unlabelled=[photo for activity in activities for photo in photos_of_activity(root, activity)],
        )
