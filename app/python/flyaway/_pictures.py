"""Brings arrays, Pillow images and paths into the forms that the library takes."""

import os
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class PillowImage(Protocol):
    @property
    def mode(self) -> str: ...

    def convert(self, mode: str, /) -> Any: ...  # noqa: ANN401


Picture: TypeAlias = NDArray[Any] | PillowImage | str | os.PathLike[str]


def is_pillow(picture: object) -> bool:
    return hasattr(picture, "getpalette")


def palette_of(picture: Any) -> list[list[int]]:  # noqa: ANN401
    return np.reshape(picture.getpalette(), (-1, 3)).tolist() if is_pillow(picture) and picture.mode == "P" else []


def samples_of(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind == "b":
        return np.multiply(array, np.uint8(255), order="C")
    if array.dtype.kind == "f":
        # Highlights pass 1, but not in much of a picture.
        step = max(7, min(array.shape[:2]) // 40)
        if np.mean(array[::step, ::step] > 4) > 0.01:
            raise ValueError(f"{name} has floats far above 1. Divide them by 255, or pass uint8")
        # The library narrows doubles faster than NumPy does.
        return (
            array
            if array.dtype == np.float64 and array.flags.c_contiguous and array.flags.aligned
            else np.ascontiguousarray(array, np.float32)
        )
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} has to hold numbers, and not {array.dtype}")
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return np.ascontiguousarray(array, f"u{array.itemsize}")
    # One pass shows both a sign and the highest bit.
    bits = int(np.bitwise_or.reduce(array, None))
    if not 0 <= bits <= 65535:
        raise ValueError(f"{name} has whole numbers outside 0 to 65535")
    return np.ascontiguousarray(array, np.uint8 if bits < 256 else np.uint16)


def prepared(picture: Any, name: str) -> NDArray[Any] | Path | None:  # noqa: ANN401
    if picture is None:
        return None
    if isinstance(picture, str | os.PathLike):
        os.stat(picture)
        return Path(picture)
    if is_pillow(picture) and picture.mode not in ("1", "L", "LA", "RGB", "RGBA", "I", "I;16", "I;16B", "F"):
        picture = picture.convert("RGBA" if picture.mode[-1] in "aA" or "transparency" in picture.info else "RGB")
    array = np.asarray(picture)
    if array.ndim == 0:
        raise TypeError(f"{name} has to be an array, a Pillow image or a path, and not {type(picture).__name__}")
    if array.size == 0 or not (array.ndim == 2 or array.ndim == 3 and array.shape[2] <= 4):
        raise ValueError(f"{name} has the shape {array.shape}. It has to be height, width and at most 4 channels")
    return samples_of(array.reshape(*array.shape[:2], -1), name)
