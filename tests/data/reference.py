"""Writes resize.floats, PyTorch's results for the cases of tests/imaging/resize_test.cpp."""

from pathlib import Path

import torch

source = ((torch.arange(2 * 17 * 23) * 7919 % 1009).float() / 1008).reshape(1, 2, 17, 23)
results = [
    torch.nn.functional.interpolate(
        source,
        (height, width),
        mode=mode,
        **({} if mode == "nearest-exact" else {"align_corners": bool(flags % 2), "antialias": flags >= 2}),
    ).flatten()
    for width, height in ((7, 5), (31, 19), (40, 3), (1, 1), (23, 6))
    for mode in ("nearest-exact", "bilinear", "bicubic")
    for flags in range(4)
]
Path(__file__).with_name("resize.floats").write_bytes(torch.cat(results).numpy().astype("<f4").tobytes())
