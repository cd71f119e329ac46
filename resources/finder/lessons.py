"""Shows DINOv2 the collages and the unlabelled photographs, and stores its features for train_head.py."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import torch
from collages import collage, panel_collage, view
from head import ATTENTION_HEADS, DINO_WIDTH, Features, Layer
from pictures import Pictures
from PIL import Image
from safetensors.torch import load_file
from sources import pixels_of
from transformers import Dinov2Config, Dinov2Model

PATCH = 14
# Columns and rows. They are fewer than the product's, which saves time and costs little.
GRIDS = ((21, 14), (14, 21), (20, 15), (15, 20))
COLLAGES = 1400
PANELS = 160
MEAN, DEVIATION = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]


def dino_of(weights: Path) -> Dinov2Model:
    small = Dinov2Config(hidden_size=DINO_WIDTH, num_attention_heads=ATTENTION_HEADS, image_size=37 * PATCH)
    return Dinov2Model.from_pretrained(None, config=small, state_dict=load_file(weights))


@torch.no_grad()
def features_of(dino: Dinov2Model, picture: Image.Image) -> Features:
    states = dino(((pixels_of(picture) / 255 - MEAN) / DEVIATION)[None], output_hidden_states=True).hidden_states
    states = [state[0].roll(-1, 0) for state in states[-5:]]
    layers = []
    for layer, before, after in zip(dino.encoder.layer[-4:], states[:-1], states[1:], strict=True):
        normed = layer.norm1(before)
        layers.append(Layer(dino.layernorm(after), layer.attention.q_proj(normed), layer.attention.k_proj(normed)))
    features = Features.of((picture.height // PATCH, picture.width // PATCH), layers)
    return Features(features.grid, features.looks.half(), features.cues)


def labelled(dino: Dinov2Model, pictures: Pictures, number: int) -> tuple[Features, torch.Tensor]:
    columns, rows = GRIDS[number % len(GRIDS)]
    draw = collage if number < COLLAGES else panel_collage
    scene, mask = draw(Random(number), pictures, (columns * PATCH, rows * PATCH))
    truth = torch.tensor(np.asarray(mask.resize((2 * columns, 2 * rows), Image.Resampling.BOX))) / 255
    return features_of(dino, scene), truth


def unlabelled(dino: Dinov2Model, photo: Image.Image, number: int) -> Features:
    columns, rows = GRIDS[number % 2 * 2 + (photo.height > photo.width)]
    return features_of(dino, view(Random(number), photo, (columns * PATCH, rows * PATCH), 1))


def main(root: Path, weights: Path, lessons: Path) -> None:
    dino = dino_of(weights)
    pictures = Pictures.load(root)
    collages = [labelled(dino, pictures, number) for number in range(COLLAGES + PANELS)]
    photos = [unlabelled(dino, photo, number) for number, photo in enumerate(pictures.unlabelled)]
    torch.save((collages, photos), lessons)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="where the packages are unpacked")
    parser.add_argument("weights", type=Path, help="dinov2-small's model.safetensors")
    parser.add_argument("lessons", type=Path, help="the file to write")
    main(**vars(parser.parse_args()))
