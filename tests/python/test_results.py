import re
import subprocess
import sys

import flyaway
import numpy as np
import pytest
from conftest import ROOT
from PIL import Image

needs_models = pytest.mark.skipif(not flyaway.has_models(), reason="It needs the subject finder's models")


def cli(*arguments):
    subprocess.run([ROOT / "build/bin/flyaway-cli", "matte", *arguments, "--force"], check=True)


@pytest.mark.parametrize("output", ["alpha", "cutout", "foreground", "composite"])
def test_results_are_those_of_the_command_line(output, photo, trimap):
    Image.fromarray(photo).save("a.png")
    Image.fromarray(trimap).save("t.png")
    cli("a.png", "--trimap", "t.png", "--feather", "1", "--margin", "5", "--no-clean-colours", f"--{output}", "o.png")
    function = flyaway.matte if output == "alpha" else getattr(flyaway, output)
    found = function(photo, trimap=trimap, feather=1, margin=np.float32(5), clean_colours=False, depth=8)
    np.testing.assert_array_equal(found, np.array(Image.open("o.png")))


def test_a_project_needs_no_guide():
    cli("cat.jpg", "--trimap", "cat_trimap.png", "--quality", "fast", "--save-project", "cat.flyaway")
    expected = flyaway.matte("cat.jpg", trimap="cat_trimap.png", quality="fast")
    np.testing.assert_array_equal(flyaway.matte("cat.flyaway"), expected)


def test_every_form_of_a_picture_gives_the_same_matte(photo, trimap):
    expected = flyaway.matte(photo, trimap=trimap)
    assert expected.dtype == np.float32 and expected.shape == trimap.shape and expected.flags.writeable
    assert ((expected > 0.1) & (expected < 0.9)).sum() > 500
    forms = [
        lambda a: a / 255,
        lambda a: (a / 255).astype("f4"),
        lambda a: np.asfortranarray(a / 255),
        lambda a: (a / 255).astype(">f8"),
        lambda a: (a.astype("u2") * 257).astype(">u2"),
        lambda a: a.astype("i8"),
        np.asfortranarray,
        lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
        lambda a: np.repeat(a, 2, 1)[:, ::2],
        Image.fromarray,
    ]
    for form in forms:
        assert np.abs(flyaway.matte(form(photo), trimap=form(trimap)) - expected).mean() < 1e-4
    np.testing.assert_array_equal(flyaway.matte(photo, trimap=Image.fromarray(trimap).convert("P")), expected)


def test_doubles_are_rounded_as_numpy_does_at_any_size():
    for shape in [(1, 1), (1, 6), (3, 5), (211, 209)]:
        photo = np.random.default_rng(1).random((*shape, 3))
        rgba = flyaway.cutout(photo, matte=np.ones(shape))
        np.testing.assert_array_equal(rgba[..., :3], photo.astype("f4"))


def test_colours_keep_the_photos_depth_and_solid_values(photo, trimap):
    for image in (photo, photo.astype("u2") * 257, photo.astype("f4") / 255):
        rgba = flyaway.cutout(image, trimap=trimap)
        assert rgba.dtype == image.dtype
        np.testing.assert_array_equal(rgba[trimap == 255, :3], image[trimap == 255])


def test_a_class_of_a_mask_can_be_named(photo, trimap):
    classes = np.where(trimap > 100, 7, 0)
    classes[:9, :9] = 3
    np.testing.assert_array_equal(
        flyaway.matte(photo, mask=classes, mask_value=7), flyaway.matte(photo, mask=classes == 7)
    )


def test_arrays_may_be_changed_in_place(photo, trimap):
    first = flyaway.cutout(photo, trimap=trimap)
    kept = first.copy()
    photo[...] = 255 - photo
    trimap[...] = trimap[::-1].copy()
    second = flyaway.cutout(photo, trimap=trimap)
    np.testing.assert_array_equal(second[trimap == 255, :3], photo[trimap == 255])
    np.testing.assert_array_equal(first, kept)


@needs_models
def test_prompts_select_what_they_point_at():
    y, x = np.mgrid[:300, :400]
    left, right = np.hypot(x - 110, y - 150) < 70, np.hypot(x - 300, y - 150) < 50
    photo = np.select([left[..., None], right[..., None]], [[220, 50, 30], [30, 60, 200]], 210)
    assert ((flyaway.matte(photo, point=(110, 150)) > 0.5) != left).mean() < 0.005
    assert ((flyaway.matte(photo, box=(248, 98, 104, 104)) > 0.5) != right).mean() < 0.005


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S))
def test_the_manuals_examples_run(example):
    if "subject=True" in example and not flyaway.has_models():
        pytest.skip("It needs the subject finder's models")
    names = {}
    exec(example, names)
    assert 0.05 < names["rgba"][..., 3].mean() / 255 < 0.95


def test_type_checkers_know_the_keywords(folder):
    lines = ["import flyaway", "flyaway.matte('a', mask='b', feather=1)", "flyaway.matte('a', quality='quick')"]
    (folder / "use.py").write_text("\n".join(lines))
    report = subprocess.run([sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True).stdout
    assert re.findall(r"use.py:(\d): error", report) == ["3"]
    assert "contact_shadow: The strength" in flyaway.composite.__doc__
