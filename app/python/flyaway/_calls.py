"""Sorts a call's keywords into a source, a prompt and settings."""

import difflib
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core  # type: ignore[attr-defined]
from ._options import Options
from ._pictures import Picture, palette_of, prepared

SOURCES = {flag.replace("-", "_"): (name, is_picture) for flag, name, _, is_picture in _core.sources()}
SETTINGS = {setting["key"].replace("-", "_"): setting for setting in _core.settings()}
ORIENTATIONS = ["detect", "upright", "stored"]

first_user: int | None = None


def refuse_forks() -> None:
    global first_user
    first_user = first_user or os.getpid()
    if first_user != os.getpid():
        raise RuntimeError(
            "This process was forked after flyaway was first used, and OpenCL's threads do not survive that. "
            'Start processes with multiprocessing.get_context("spawn").'
        )


def checked_setting(keyword: str, value: Any) -> bool | float | str:  # noqa: ANN401
    setting = SETTINGS[keyword]
    value = value.item() if isinstance(value, np.generic) else value
    if type(value) is int:
        value = str(value) if setting["choices"] else float(value)
    if not isinstance(value, bool | float | str):
        raise TypeError(f"{keyword} takes a {type(setting['default']).__name__}, and not a {type(value).__name__}")
    try:
        _core.check_setting(setting["key"], value)
    except _core.Error as failure:
        raise _core.Error(f"{keyword}: {failure}") from None
    return value


def places(given: object, keyword: str, form: str) -> list[list[float]]:
    numbers, count = np.asarray([] if given is None else given, float), len(form.split())
    if numbers.size > 0 and (numbers.shape[-1:] != (count,) or not (np.abs(numbers) < 1e8).all()):
        raise ValueError(f"{keyword} has to be ({form}) in the photo's pixels")
    return numbers.reshape(-1, count).tolist()


def source_keyword(options: Mapping[str, Any], prompted: bool, photo: object) -> str | None:
    named = [
        keyword
        for keyword, (_, is_picture) in SOURCES.items()
        if (options.get(keyword) is not None if is_picture else options.get(keyword))
        or (keyword == "subject" and prompted)
    ]
    if len(named) > 1:
        raise TypeError(f"Only one kind of guide can be given, and not {' and '.join(named)}")
    if not named and not (isinstance(photo, Path) and _core.is_project(photo)):
        raise TypeError(f"A photo needs one of {', '.join(SOURCES)}, box and point")
    return named[0] if named else None


def render(output: str, photo: Picture, options: Mapping[str, Any]) -> NDArray[Any]:
    for keyword in options.keys() - Options.__annotations__.keys():
        near = difflib.get_close_matches(keyword, Options.__annotations__, 1)
        raise TypeError(f"There is no keyword {keyword!r}" + (f". Did you mean {near[0]!r}?" if near else ""))
    pixels = prepared(photo, "The photo")
    boxes = places(options.get("box"), "box", "x, y, width, height")
    points = places(options.get("point"), "point", "x, y")
    if pixels is None or len(boxes) > 1:
        raise TypeError("A call takes one photo, and at most one box")
    keyword = source_keyword(options, bool(boxes or points), pixels)
    not_points = places(options.get("not_point"), "not_point", "x, y")
    if not_points and keyword != "subject":
        raise TypeError("not_point needs a point, a box or subject")
    source, is_picture = SOURCES[keyword] if keyword else (None, False)
    guide = options[keyword] if keyword and is_picture else None
    if (orientation := options.get("guide_orientation", "detect")) not in ORIENTATIONS:
        raise ValueError(f"guide_orientation: expected one of {', '.join(ORIENTATIONS)}")
    settings = {SETTINGS[key]["key"]: checked_setting(key, options[key]) for key in options.keys() & SETTINGS.keys()}

    refuse_forks()
    result, notices = _core.render(
        output=output,
        photo=pixels,
        source=source,
        guide=prepared(guide, f"The {keyword}"),
        palette=palette_of(guide),
        mask_value=str(options.get("mask_value", "")),
        invert_mask=bool(options.get("invert_mask")),
        orientation=ORIENTATIONS.index(orientation),
        box=[round(number) for number in boxes[0]] if boxes else None,
        points=points,
        not_points=not_points,
        models=options.get("models"),
        backdrop=prepared(options.get("backdrop_picture"), "The backdrop"),
        preset=options.get("preset"),
        settings=settings,
        device=str(options.get("device", "")),
    )
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
    return result
