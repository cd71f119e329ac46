"""Errors and speed of the mattes, beside PyMatting and OpenCV."""

import shutil
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import pymatting
from common import ROOT, SCRATCH, cli, compare, measured_run, read, sad, scene, show, timed, write
from matplotlib import pyplot
from PIL import Image
from scipy import ndimage
from scipy.stats import spearmanr

OUT = SCRATCH / "alpha.png"
METRICS = ("sad", "mse", "grad", "conn")
PEERS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "PyMatting shared": pymatting.estimate_alpha_sm,
    "PyMatting closed form": pymatting.estimate_alpha_cf,
}


def names(data: Path) -> list[str]:
    return sorted(path.name for path in (data / "alphamatting/image").glob("*.png"))


def plot(points: dict[str, tuple[float, float]]) -> None:
    figure, axes = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
    for name, point in points.items():
        axes.scatter(*point, color="tab:orange" if name.startswith("Flyaway") else "tab:grey")
        axes.annotate(name, point, xytext=(0, -15 if "shared" in name else 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlim=(0.008, 4), ylim=(0, 8.5), xlabel="seconds a photo", ylabel="SAD, mean of both trimaps")
    axes.grid(alpha=0.3)
    figure.savefig(ROOT / "docs/images/error-against-time.png", dpi=110)


def mattes(data: Path) -> None:
    folder = data / "alphamatting"
    rows = defaultdict(list)
    for index, name in enumerate(names(data)[:1] + names(data)):
        for kind in ("trimap1", "trimap2"):
            photo, trimap = folder / "image" / name, folder / kind / name
            for method in ("Flyaway fast", "Flyaway best", *PEERS):
                if method in PEERS:
                    seconds, alpha = timed(PEERS[method], read(photo, "RGB"), read(trimap, "L"))
                    write(OUT, alpha)
                else:
                    flags = ("--trimap", trimap, "--quality", method[-4:], "--blend", "linear")
                    seconds = cli("matte", photo, *flags, "--alpha", OUT, "--force")["seconds"]["matte"]
                errors = cli("score", OUT, folder / "alpha" / name, "--trimap", trimap)
                if index > 0:  # The first photo is done twice, to warm everything up.
                    rows[method, kind].append([*(errors[metric] for metric in METRICS), seconds])
    points = {}
    for method in ("Flyaway fast", "Flyaway best", *PEERS):
        fine, coarse = (np.mean(rows[method, kind], axis=0) for kind in ("trimap1", "trimap2"))
        show(
            method,
            "  ".join(f"{metric} {a:.2f} / {b:.2f}" for metric, a, b in zip(METRICS, fine, coarse, strict=False)),
        )
        points[method] = ((fine[4] + coarse[4]) / 2, (fine[0] + coarse[0]) / 2)
    compare("Fast against estimate_alpha_sm", points["Flyaway fast"][0], points["PyMatting shared"][0])
    compare("Best against estimate_alpha_cf", points["Flyaway best"][0], points["PyMatting closed form"][0])
    plot(points)


def foreground(data: Path) -> None:
    """True colours exist only for drawn scenes, and for photos that are laid over another by their true mattes."""
    folder = data / "alphamatting"
    rows = []
    for index, name in enumerate(names(data)):
        alpha = read(folder / "alpha" / name, "L")[..., None]
        truth = read(folder / "image" / name, "RGB")
        behind = (
            np.asarray(Image.open(scene("900x700") / "sample.png").crop((0, 0, 200, 160)).resize(alpha.shape[1::-1]))
            / 255
        )
        cases = [(write(SCRATCH / "mixed.png", truth * alpha + behind * (1 - alpha)), folder / "alpha" / name, truth)]
        if index < 4:
            drawn = scene("800x560", index)
            cases.append(
                (drawn / "sample.png", drawn / "sample_alpha.png", read(drawn / "sample_foreground.png", "RGB"))
            )
        for photo, matte, colours in cases:
            alpha = read(matte, "L")[..., None]
            runs = [cli("matte", photo, "--matte", matte, "--cutout", OUT, "--force") for _ in range(3)]
            ours = np.median([run["seconds"]["foreground"] for run in runs])
            peer, estimate = timed(pymatting.estimate_foreground_ml, read(photo, "RGB"), alpha[..., 0], repeats=3)
            errors = [(np.abs(found - colours) * alpha * (alpha < 1)).sum() for found in (read(OUT, "RGB"), estimate)]
            rows.append([ours, peer, *errors, photo.name == "sample.png"])
    table = np.array(rows)
    compare("Foreground against estimate_foreground_ml", table[:, 0].mean(), table[:, 1].mean())
    for drawn_only, kind in enumerate(("photos laid over another", "drawn scenes")):
        part = table[table[:, 4] == drawn_only]
        show(f"  error as a share of the peer's, {kind}", f"{part[:, 2].sum() / part[:, 3].sum():.3f}")


def solved(photo: Path, *guide: object) -> np.ndarray:
    """The truth of `alphamatting` is coverage in linear light."""
    cli("matte", photo, *guide, "--blend", "linear", "--alpha", OUT, "--force")
    return read(OUT, "L")


def enlarged(data: Path) -> None:
    folder = data / "alphamatting"
    rows = []
    for name in names(data):
        photo, trimap, truth = folder / "image" / name, folder / "trimap1" / name, read(folder / "alpha" / name, "L")
        size = (4 * truth.shape[1], 4 * truth.shape[0])
        Image.open(photo).convert("RGB").resize(size, Image.Resampling.BICUBIC).save(SCRATCH / "large.tif")
        Image.open(trimap).convert("L").resize(size, Image.Resampling.NEAREST).save(SCRATCH / "large_trimap.tif")
        large = solved(SCRATCH / "large.tif", "--trimap", SCRATCH / "large_trimap.tif")
        rows.append(
            [
                sad(large.reshape(truth.shape[0], 4, -1, 4).mean((1, 3)), truth),
                sad(solved(photo, "--trimap", trimap), truth),
            ]
        )
    show("SAD when enlarged 4x, against the original's", "{:.2f} against {:.2f}".format(*np.mean(rows, axis=0)))


def wide_bands(data: Path) -> None:
    """The coarse trimaps, with each known region shrunk by some pixels, or by 70% of its depth if that is less."""
    folder = data / "alphamatting"
    for pixels in (40, 150):
        rows = []
        for name in names(data):
            trimap, truth = read(folder / "trimap2" / name, "L"), read(folder / "alpha" / name, "L")
            depths = (ndimage.distance_transform_edt(trimap == side) for side in (1, 0))
            inside, outside = (depth > min(pixels, 0.7 * depth.max()) for depth in depths)
            wide = write(SCRATCH / "wide.png", 0.5 + inside / 2 - outside / 2)
            rows.append(sad(solved(folder / "image" / name, "--trimap", wide), truth))
        show(f"SAD with the band {pixels} px wider on each side", f"{np.mean(rows):.2f}")


def masks(data: Path) -> None:
    folder = data / "alphamatting"
    (SCRATCH / "masks").mkdir(exist_ok=True)
    rows = []
    for name in names(data):
        truth = Image.open(folder / "alpha" / name).convert("L")
        rough = truth.resize((truth.width // 8, truth.height // 8), Image.Resampling.BOX).resize(
            truth.size, Image.Resampling.BILINEAR
        )
        guides = (
            ("--mask", write(SCRATCH / "masks" / name, np.asarray(rough) > 127)),
            ("--trimap", folder / "trimap2" / name),
        )
        rows.append([sad(solved(folder / "image" / name, *guide), np.asarray(truth) / 255) for guide in guides])
    show("SAD from a rough mask, against the coarse trimap's", "{:.2f} against {:.2f}".format(*np.mean(rows, axis=0)))
    for column, guides_folder, keys in (
        (0, ("--masks", SCRATCH / "masks"), ("unsureness", "moved")),
        (1, ("--trimaps", folder / "trimap2"), ("unsureness",)),
    ):
        report = SCRATCH / "report.csv"
        cli("batch", folder / "image", *guides_folder, "--out", SCRATCH / "review", "--report", report)
        table = np.genfromtxt(report, delimiter=",", names=True)
        for key in keys:
            show(
                f"  rank correlation of {key} with SAD, {guides_folder[0]}",
                f"{spearmanr(table[key], np.array(rows)[:, column])[0]:.2f}",
            )


def strokes(data: Path) -> None:
    folder = data / "scribbles"
    for kind in ("scribbles1", "scribbles2"):
        rows = []
        for photo in sorted((folder / "image").iterdir()):
            truth = read(next((folder / "mask").glob(f"{photo.stem}.*")), "L")
            drawn = read(next((folder / kind).glob(f"{photo.stem}[.-]*")), "RGB")
            grey = np.where(drawn[..., 1] > 0.6, 1, np.where(drawn[..., 0] > 0.6, 0, 0.5))
            seconds = cli(
                "matte", photo, "--scribbles", write(SCRATCH / "strokes.png", grey), "--alpha", OUT, "--force"
            )["seconds"]["trimap"]
            seeds = np.choose((grey * 2).astype(int), (cv2.GC_BGD, cv2.GC_PR_BGD, cv2.GC_FGD)).astype(np.uint8)
            models = np.zeros((2, 1, 65))
            peer, _ = timed(cv2.grabCut, cv2.imread(str(photo)), seeds, None, *models, 5, cv2.GC_INIT_WITH_MASK)
            judged, inside = np.abs(truth - 0.5) > 0.1, truth > 0.9
            overlaps = [
                (found & inside).sum() / ((found & judged) | inside).sum()
                for found in (read(OUT, "L") > 0.5, seeds % 2 == 1)
            ]
            rows.append([seconds, peer, *overlaps])
        means = np.mean(rows, axis=0)
        show(f"Mean IoU on {kind}, against grabCut", f"{means[2]:.3f} against {means[3]:.3f}")
        compare("  strokes to trimap", means[0], means[1])


def whole_files(data: Path) -> None:
    folder = data / "alphamatting"
    out = SCRATCH / "batch"
    pymatting.cutout(*(str(folder / part / names(data)[0]) for part in ("image", "trimap1")), str(OUT))
    peer = sum(
        timed(pymatting.cutout, str(folder / "image" / name), str(folder / "trimap1" / name), str(OUT))[0]
        for name in names(data)
    )
    shutil.rmtree(out, ignore_errors=True)
    compare(
        "Batch against a loop over cutout",
        measured_run("batch", folder / "image", "--trimaps", folder / "trimap1", "--out", out)[0],
        peer,
    )

    drawn = scene("3100x2066")
    files = drawn / "sample.jpg", drawn / "sample_trimap.png"
    ours = measured_run("matte", files[0], "--trimap", files[1], "--cutout", OUT, "--force").seconds
    compare("File to cut-out at 6.4 MP, against cutout", ours, timed(pymatting.cutout, *map(str, (*files, OUT)))[0])
