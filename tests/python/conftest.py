import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Away from the checkout, with the manual's files."""
    shutil.copy(ROOT / "resources/sample/sample.jpg", tmp_path / "cat.jpg")
    shutil.copy(ROOT / "resources/sample/sample_trimap.png", tmp_path / "cat_trimap.png")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def photo():
    return np.array(Image.open("cat.jpg").reduce(3))


@pytest.fixture
def trimap(photo):
    return np.array(Image.open("cat_trimap.png").convert("L").resize(photo.shape[1::-1], Image.NEAREST))
