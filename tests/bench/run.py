"""Runs the benchmarks, or those that are named, and prints their figures."""

import argparse
from pathlib import Path

import corrections
import engines
import finder
import matting
import module
import real_photos
import scale
import survey
from common import SCRATCH, measured_run

SECTIONS = {
    section.__name__: section
    for section in (
        real_photos.real_photos,
        *(finder.found_subjects, finder.finder_speed),
        *(matting.mattes, matting.foreground, matting.enlarged, matting.wide_bands),
        *(matting.masks, matting.strokes, matting.whole_files),
        *(engines.speed, engines.accuracy, engines.formats),
        *(scale.sizes, scale.strands, scale.batches, scale.first_start, scale.launch, scale.window),
        corrections.corrections,
        module.python_module,
        survey.survey,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    args = parser.parse_args()
    SCRATCH.mkdir(exist_ok=True)
    measured_run("prepare")
    for name in args.sections or SECTIONS:
        SECTIONS[name](args.data)


if __name__ == "__main__":
    main()
