"""The subject finder: its mattes on real photos, and its times beside PyTorch's."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from common import BIN, SCRATCH, compare, measured_run, read, sad, show, timed
from scipy.stats import spearmanr

OUT = SCRATCH / "found.png"


def measure(folder: Path, flag: str) -> None:
    rows = []
    for photo in sorted((folder / "image").iterdir()):
        truth = read(folder / ("mask" if folder.name == "subjects" else "alpha") / f"{photo.stem}.png", "L")
        prompt = [] if flag == "subject" else [json.loads((folder / f"prompts/{photo.stem}.json").read_text())[flag]]
        try:
            run = measured_run("matte", photo, f"--{flag}", *prompt, "--alpha", OUT, "--force", "--json")
        except subprocess.CalledProcessError:
            rows.append([0, truth.sum() / 1000, 1, np.nan])
            continue
        alpha = read(OUT, "L")
        iou = ((alpha > 0.5) & (truth > 0.5)).sum() / ((alpha > 0.5) | (truth > 0.5)).sum()
        rows.append([iou, sad(alpha, truth), json.loads(run.output)["doubt"], run.seconds])
    ious, sads, doubts, seconds = np.array(rows).T
    show(
        f"IoU on {folder.name}, --{flag}",
        f"{ious.mean():.3f} (halves {ious[::2].mean():.3f} and {ious[1::2].mean():.3f}), SAD {sads.mean():.1f}, "
        f"{np.isnan(seconds).sum()} refused, {np.nanmean(seconds):.2f} s, "
        f"doubt ranks the error by {spearmanr(doubts, -ious)[0]:.2f}",
    )


def found_subjects(data: Path) -> None:
    for flag in ("box", "point", "subject"):
        for name in ("portraits", "objects"):
            measure(data / name, flag)
    measure(data / "subjects", "subject")


def finder_speed(data: Path) -> None:
    import torch
    from transformers import Sam2Model

    command = [str(BIN / "finder-bench"), "--benchmark_format=json", str(min((data / "portraits/image").iterdir()))]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["benchmarks"]
    ours = {row["name"].split("/")[0]: row["real_time"] / 1000 for row in report if row["name"].endswith("median")}

    torch.set_num_threads(len(os.sched_getaffinity(0)))
    model = Sam2Model.from_pretrained("facebook/sam2.1-hiera-tiny")
    pixels, click = torch.rand(1, 3, 1024, 1024), torch.full((1, 1, 1, 2), 512.0)
    with torch.inference_mode():
        features = model.get_image_embeddings(pixels)
        compare("Encoding a photo", ours["encode"], timed(model.get_image_embeddings, pixels, repeats=5)[0])
        seconds, _ = timed(lambda: model(image_embeddings=features, input_points=click), repeats=5)
        compare("A click to its outline", ours["click"], seconds)
    show("The subject of an encoded photo", f"{ours['subject'] * 1000:.0f} ms")

    for photo in sorted((data / "portraits-large/image").iterdir()):
        runs = [measured_run("matte", photo, "--subject", "--cutout", OUT, "--force") for _ in range(3)]
        seconds, megabytes = np.median([[run.seconds, run.peak_megabytes] for run in runs], axis=0)
        show(f"{read(OUT, 'L').size / 1e6:.0f} MP file to cut-out, --subject", f"{seconds:.2f} s, {megabytes:.0f} MB")
