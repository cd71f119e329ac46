"""Cut-outs pasted on photographs, framed as photographers frame their subjects."""

import io
import math
from random import Random

import numpy as np
from pictures import Pictures
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageOps, ImageStat

Size = tuple[int, int]


def log_uniform(dice: Random, low: float, high: float) -> float:
    return math.exp(dice.uniform(math.log(low), math.log(high)))


def mirrored(dice: Random, picture: Image.Image) -> Image.Image:
    return ImageOps.mirror(picture) if dice.random() < 0.5 else picture


def view(dice: Random, photo: Image.Image, size: Size, share: float) -> Image.Image:
    """A part of the photo, `share` as wide as the largest that has the shape."""
    scale = min(photo.width / size[0], photo.height / size[1]) * share * 0.999
    width, height = size[0] * scale, size[1] * scale
    left, top = dice.uniform(0, photo.width - width), dice.uniform(0, photo.height - height)
    return mirrored(dice, photo.resize(size, Image.Resampling.BICUBIC, (left, top, left + width, top + height)))


def noise(dice: Random, size: Size, cells: Size, mean: list[float], deviation: float) -> Image.Image:
    values = np.random.default_rng(dice.getrandbits(32)).normal(0, deviation, (*cells[::-1], dice.choice((1, 1, 3))))
    return Image.fromarray((values + mean).clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)


def wall(dice: Random, size: Size) -> Image.Image:
    grey, tint = dice.choice((255, 235, dice.uniform(0, 255), dice.uniform(0, 255))), dice.choice((0, 8, 50))
    return noise(dice, size, (2, 3), [dice.gauss(grey, tint) for _ in range(3)], dice.choice((0, 6, 18)))


def texture(dice: Random, pictures: Pictures, size: Size) -> Image.Image:
    if dice.random() < 0.6:
        return view(dice, dice.choice(pictures.textures), size, dice.uniform(0.3, 1))
    cell = log_uniform(dice, 1, 30)
    cells = (round(size[0] / cell), round(size[1] / cell))
    return noise(dice, size, cells, [dice.uniform(60, 200) for _ in range(3)], log_uniform(dice, 5, 80))


def backdrop(dice: Random, pictures: Pictures, size: Size) -> Image.Image:
    kind = dice.random()
    if kind < 0.14:
        return wall(dice, size)
    if kind < 0.17:
        return texture(dice, pictures, size)
    return view(dice, dice.choice(pictures.places), size, min(1, dice.uniform(0.3, 1.4)))


def pasted(picture: Image.Image, size: Size, height: float, centre: float, top: float) -> Image.Image:
    """A layer with the picture on it. Measures are shares of the layer."""
    extent = (max(1, round(picture.width * height * size[1] / picture.height)), max(1, round(height * size[1])))
    layer = Image.new("RGBA", size)
    corner = (round(centre * size[0] - extent[0] / 2), round(top * size[1]))
    layer.paste(picture.resize(extent, Image.Resampling.BICUBIC), corner)
    return layer


def recoloured(dice: Random, picture: Image.Image) -> Image.Image:
    picture = ImageEnhance.Color(picture).enhance(dice.uniform(0.5, 1.2))
    return ImageEnhance.Brightness(picture).enhance(log_uniform(dice, 0.7, 1.3))


def thing(dice: Random, picture: Image.Image, size: Size, share: float, spread: float) -> Image.Image:
    """`share` is how much of the frame it spans, and `spread` how far it strays from the middle."""
    turn = dice.uniform(-60, 60) if dice.random() < 0.25 else 0
    picture = mirrored(dice, picture).rotate(turn, Image.Resampling.BILINEAR, expand=True)
    height = share * min(1, size[0] * picture.height / (size[1] * picture.width))
    return pasted(picture, size, height, dice.gauss(0.5, spread), dice.gauss(0.53, spread) - height / 2)


def person(dice: Random, pictures: Pictures, size: Size) -> Image.Image:
    kind, centre = dice.random(), dice.gauss(0.5, 0.12)
    if kind < 0.3:
        height = dice.uniform(0.35, 0.95)
        return pasted(mirrored(dice, dice.choice(pictures.people)), size, height, centre, dice.uniform(0, 1 - height))
    # Down to the knees, the waist or the shoulders, with the head near the middle.
    picture = mirrored(dice, dice.choice(pictures.people if kind < 0.65 else pictures.busts))
    shown = dice.uniform(0.27, 0.7) if kind < 0.65 else dice.uniform(0.33, 0.9)
    picture = picture.crop((0, 0, picture.width, round(picture.height * shown)))
    columns = np.asarray(picture)[..., 3].sum(0)
    top = dice.uniform(-0.06, 0.32)
    offset = (np.average(np.arange(picture.width), weights=columns) - picture.width / 2) / picture.height
    return pasted(picture, size, 1.01 - top, centre - offset * (1 - top) * size[1] / size[0], top)


def subjects(dice: Random, pictures: Pictures, size: Size, of_people: bool) -> list[Image.Image]:
    if of_people:
        return [person(dice, pictures, size) for _ in range(1 + (dice.random() < 0.08))]
    picture, kind = dice.choice(pictures.things), dice.random()
    if kind < 0.12:
        return [thing(dice, picture, size, dice.uniform(0.3, 0.55), 0.2) for _ in range(dice.randint(2, 3))]
    share = dice.uniform(0.9, 1.4) if kind < 0.3 else dice.uniform(0.22, 0.95)
    return [thing(dice, picture, size, share, 0.1)]


def panel(dice: Random, pictures: Pictures) -> Image.Image:
    """A sign, a screen, a box or a plate: all of it is the subject, and not only what it bears."""
    size = (round(log_uniform(dice, 130, 300)), 200)
    face = view(dice, dice.choice(pictures.places), size, 0.7) if dice.random() < 0.3 else wall(dice, size)
    for _ in range(dice.choice((0, 1, 2, 3))):
        face = laid_on(dice, face, thing(dice, dice.choice(pictures.things), size, dice.uniform(0.3, 0.7), 0.17))
    alpha = Image.new("L", size)
    bounds, rim, width = (0, 0, size[0] - 1, size[1] - 1), wall(dice, (1, 1)).getpixel((0, 0)), dice.randint(0, 14)
    if dice.random() < 0.3:
        ImageDraw.Draw(alpha).ellipse(bounds, 255)
        ImageDraw.Draw(face).ellipse(bounds, None, rim, width)
    else:
        radius = dice.choice((0, 5, 20))
        ImageDraw.Draw(alpha).rounded_rectangle(bounds, radius, 255)
        ImageDraw.Draw(face).rounded_rectangle(bounds, radius, None, rim, width)
    face.putalpha(alpha)
    corners = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    quad = [size[axis] * (0.5 + corner[axis] * dice.uniform(0.5, 0.65)) for corner in corners for axis in (0, 1)]
    return face.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)


def laid_on(dice: Random, scene: Image.Image, layer: Image.Image) -> Image.Image:
    """With a shadow and some of the scene's light, so that the pasting does not give the subject away."""
    alpha = layer.getchannel("A").filter(ImageFilter.GaussianBlur(dice.uniform(0, 0.8)))
    if dice.random() < 0.4:
        shadow = ImageChops.offset(alpha, dice.randint(-10, 10), dice.randint(0, 10))
        shadow = shadow.filter(ImageFilter.GaussianBlur(dice.uniform(2, 9)))
        scene = Image.composite(ImageEnhance.Brightness(scene).enhance(dice.uniform(0.3, 0.8)), scene, shadow)
    light = Image.new("RGB", scene.size, tuple(map(round, ImageStat.Stat(scene).mean)))
    colours = Image.blend(recoloured(dice, layer.convert("RGB")), light, dice.uniform(0, 0.3))
    return Image.composite(colours, scene, ImageChops.darker(alpha, layer.getchannel("A")))


def photographed(dice: Random, scene: Image.Image) -> Image.Image:
    scene = scene.convert("L").convert("RGB") if dice.random() < 0.08 else recoloured(dice, scene)
    file = io.BytesIO()
    scene.save(file, "JPEG", quality=dice.randint(60, 95))
    return Image.open(file)


def collage(dice: Random, pictures: Pictures, size: Size) -> tuple[Image.Image, Image.Image]:
    """A scene and its subject's mask. A few have no subject."""
    mask = Image.new("L", size)
    if dice.random() < 0.04:
        return photographed(dice, wall(dice, size) if dice.random() < 0.25 else texture(dice, pictures, size)), mask
    of_people = dice.random() < 0.42
    layers = subjects(dice, pictures, size, of_people)
    for layer in layers:
        mask = ImageChops.lighter(mask, layer.getchannel("A"))
    extent = math.sqrt(ImageStat.Stat(mask).mean[0] / 255)
    scene = backdrop(dice, pictures, size)
    # Lesser things about it. Beside a person, even a large thing is not the subject.
    for _ in range(dice.choice((0, 0, 0, 1, 2, 3))):
        share = dice.uniform(0.15, 0.6) if of_people else extent * dice.uniform(0.3, 0.8)
        scene = laid_on(dice, scene, thing(dice, dice.choice(pictures.things), size, share, 0.33))
    if dice.random() < 0.35:
        scene = scene.filter(ImageFilter.GaussianBlur(log_uniform(dice, 0.6, 5)))
    for layer in layers:
        scene = laid_on(dice, scene, layer)
    return photographed(dice, scene), mask


def panel_collage(dice: Random, pictures: Pictures, size: Size) -> tuple[Image.Image, Image.Image]:
    layer = thing(dice, panel(dice, pictures), size, dice.uniform(0.45, 1), 0.06)
    return photographed(dice, laid_on(dice, backdrop(dice, pictures, size), layer)), layer.getchannel("A")
