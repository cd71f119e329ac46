"""What a corrective stroke costs in the window, on large real photos and from each source."""

from pathlib import Path

from common import SCRATCH, measured_run, show, window_figures
from survey import make_inputs

PHOTOS = ("27378578609", "14996438642")
STARTS = {
    "a trimap": "photo.jpg --trimap thin.png",
    "a mask": "photo.jpg --mask mask.png",
    "Select Subject": "photo.jpg --subject",
    "strokes": "photo.jpg --scribbles strokes.png",
    "a screen": "studio.jpg --plain-backdrop",
}


def corrections(data: Path) -> None:
    for name in PHOTOS:
        folder = SCRATCH / f"survey-{name}-1"
        if not (folder / "prompts.json").exists():
            make_inputs(data / f"portraits-large/image/{name}.jpg", 1, folder)
        for start, words in STARTS.items():
            measured_run("matte", *words.split(), "--save-project", "out.flyaway", "--force", folder=folder)
            figures = window_figures("*OfCorrectingAProject", FLYAWAY_PROJECT=folder / "out.flyaway")
            show(f"{name}, from {start}", "; ".join(figures))
