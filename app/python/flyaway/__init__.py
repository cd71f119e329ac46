"""Cuts hair, fur and other soft edges out of photographs.

    alpha = flyaway.matte(photo, trimap=trimap)
    rgba = flyaway.cutout("cat.jpg", subject=True)

A picture is a NumPy array of height, width and channels (uint8, uint16, or floats from 0 to 1), a Pillow image, or the
path of a file. Calls release the GIL, and Ctrl+C stops them.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core  # type: ignore[attr-defined]
from ._calls import render
from ._options import Options  # Made by the build, so the linter knows nothing of it.
from ._pictures import Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Error", "MissingModel", "NoSubject", "Options", "Picture"]
__all__ += ["composite", "cutout", "download_models", "foreground", "has_models", "matte"]
__version__: str = _core.version

Error: type[ValueError] = _core.Error
NoSubject: type[ValueError] = _core.NoSubject
MissingModel: type[ValueError] = _core.MissingModel
for _exception in (Error, NoSubject, MissingModel):
    _exception.__module__ = __name__


def matte(photo: Picture, **options: Unpack[Options]) -> NDArray[np.float32]:  # type: ignore[misc]
    """The subject's alpha, as an array of height and width: float32 from 0 to 1, unless `depth` says otherwise."""
    return render("alpha", photo, {"depth": "32", **options})


def cutout(photo: Picture, **options: Unpack[Options]) -> NDArray[Any]:  # type: ignore[misc]
    """The subject with clean colours and straight alpha as its last channel, at the photo's depth."""
    return render("cutout", photo, options)


def foreground(photo: Picture, **options: Unpack[Options]) -> NDArray[Any]:  # type: ignore[misc]
    """The subject's clean colours without alpha, carried on across the transparent pixels, at the photo's depth."""
    return render("foreground", photo, options)


def composite(photo: Picture, **options: Unpack[Options]) -> NDArray[Any]:  # type: ignore[misc]
    """The subject on its new backdrop, with any shadow, at the photo's depth."""
    return render("composite", photo, options)


for _function in (matte, cutout, foreground, composite):
    _function.__doc__ = f"{_function.__doc__}\n\n    {Options.__doc__}"


def has_models(folder: str | os.PathLike[str] | None = None) -> bool:
    """Whether the models that `subject`, `box` and `point` need are there."""
    return _core.has_models(folder)


def download_models(folder: str | os.PathLike[str] | None = None) -> None:
    """Fetches those models, 244 MB, from the Hugging Face hub, unless they are there. Nothing else downloads."""
    _core.download_models(folder)
