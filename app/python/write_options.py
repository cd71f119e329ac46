"""Writes the keywords' types and help from the tables of settings and sources: write_options.py MODULE_FOLDER FILE"""

import importlib
import sys
from pathlib import Path
from typing import Any

HEAD = '''"""Made from Flyaway's tables of settings and sources."""

import os
from collections.abc import Sequence
from typing import Literal, TypedDict

from ._pictures import Picture


class Options(TypedDict, total=False):
'''

OTHERS = [
    ("box", "Sequence[float] | None", "The object in this box: x, y, width and height"),
    ("point", "Sequence[float] | Sequence[Sequence[float]] | None", "A place on the object as (x, y), or several"),
    ("not_point", "Sequence[float] | Sequence[Sequence[float]] | None", "The same for places that are not part of it"),
    ("mask_value", "int | str", "The subject's class in a mask of several, as a number or #rrggbb"),
    ("invert_mask", "bool", "The subject is what the mask does not mark"),
    (
        "guide_orientation",
        "Literal['detect', 'upright', 'stored']",
        "What a guide follows when the photo's file is turned",
    ),
    ("models", "str | os.PathLike[str] | None", "The folder of the subject finder's models"),
    ("backdrop_picture", "Picture | None", "A picture to put behind the subject in a composite"),
    ("preset", "str | os.PathLike[str] | None", "A file of settings saved from the window. Keywords override it"),
    ("device", "int | str", "A position in the list of OpenCL devices, or part of a name"),
]


def described(setting: dict[str, Any]) -> tuple[str, str, str]:
    default, text = setting["default"], setting["help"]
    kind = type(default).__name__
    if setting["choices"]:
        kind = f"Literal{setting['choices']}"
        text += f". One of {', '.join(setting['choices'])}"
    elif kind == "float":
        text += ". From {:g} to {:g}".format(*setting["range"])
    return setting["key"], kind, f"{text} [{default!r}]"


def main(module_folder: str, file: Path) -> None:
    sys.path.insert(0, module_folder)
    core = importlib.import_module("_core")
    guides = [(flag, "Picture | None" if is_picture else "bool", text) for flag, _, text, is_picture in core.sources()]
    settings = [described(setting) for setting in core.settings() if setting["key"] != "source"]
    options = [(key.replace("-", "_"), kind, text) for key, kind, text in guides + OTHERS + settings]
    manual = "".join(f"    {key}: {text}\n" for key, _, text in options)
    fields = "".join(f"    {key}: {kind}\n" for key, kind, _ in options)
    file.write_text(
        f'{HEAD}    """Keywords, of which exactly one says where the subject is:\n\n{manual}    """\n\n{fields}'
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
