"""What the finder learns from: our own frames under fresh overlays, as players' screens would show them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mcfill.capture.things import add_overlays
from mcfill.core.captures import THINGS
from mcfill.core.images import Pixels, open_image
from mcfill.core.masks import Box
from mcfill.edit.finder.conventions import OVERVIEW_SIZE, TEXT_PARTS

Labels = NDArray[np.uint8]

SCENE, HAND, HUD, TEXT, MOB = range(len(THINGS))
IGNORED = 255
BARE_SHARE = 0.15  # These have no overlay, as with F1.
ZOOMED_SHARE = 0.35  # Blocks close up have texels as large as a held item's, and must not pass for one.
ENLARGEMENTS = {2: 0.35, 3: 0.4, 4: 0.25}  # The overlays are drawn at the size of a real window.
ASPECTS = {16 / 9: 0.6, 1.95: 0.22, 1.6: 0.08, 4 / 3: 0.05, 2.35: 0.05}
LEAST_COVER = {MOB: 0.4, HAND: 0.4, TEXT: 0.15, HUD: 0.1}  # of a cell of the labels. Later ones lie on top.
CROP, CROPS_PER_FRAME = 96, 4
BOXED_SHARE, EMPTY_BOX_SHARE, LEAST_BOXED_CELLS = 0.6, 0.25, 60
BOX_SLACK = (-0.1, 0.2)  # of a mob's size, on each side. A box often cuts off the shadow.


class Example(NamedTuple):
    picture: Pixels
    labels: Labels


def make_examples(file: Path, number: int) -> tuple[Example, list[Example]]:
    """One whole screenshot for ThingNet, and crops of its text for LetterNet. `number` decides the rest."""
    rng = np.random.default_rng(number)
    picture = np.asarray(open_image(file))
    things = np.load(file.parents[1] / ".layers/things" / f"{file.stem}.npz")["things"]
    if rng.random() < 0.5:
        picture, things = picture[:, ::-1].copy(), things[:, ::-1].copy()
    if rng.random() < ZOOMED_SHARE:
        picture, things = _zoomed(picture, things, rng)
    picture, crops = _shaded(picture, rng), []
    if rng.random() > BARE_SHARE:
        height = OVERVIEW_SIZE[1] * _pick(ENLARGEMENTS, rng)
        size = round(height * _pick(ASPECTS, rng)), height
        picture, mobs = (
            cv2.resize(part, size, interpolation=cv2.INTER_NEAREST_EXACT) for part in (picture, things)
        )
        drawn = add_overlays(picture, number)
        things = drawn.things
        crops = list(_text_crops(drawn.colour, things, drawn.bands, rng))
        things = np.where(things == SCENE, mobs, things)
        picture = cv2.resize(drawn.colour, OVERVIEW_SIZE, interpolation=cv2.INTER_AREA)
    return Example(_compressed(picture, 0.25, rng), _halved(things)), crops


def retinted(picture: Pixels, rng: Generator) -> Pixels:
    """An example is shown several times, and should not be known by its colours."""
    gains = rng.uniform(0.9, 1.1, 3) * rng.uniform(0.85, 1.1)
    return cv2.LUT(picture, np.outer(range(256), gains).clip(max=255).astype(np.uint8)[None])


def users_boxes(labels: Labels, rng: Generator) -> list[Box]:
    """As users draw them on the overview: roughly around mobs, and sometimes around none."""
    stats = cv2.connectedComponentsWithStats((labels == MOB).view(np.uint8))[2][1:]
    places = [2 * row[:4] for row in stats if row[4] >= LEAST_BOXED_CELLS and rng.random() < BOXED_SHARE]
    if rng.random() < EMPTY_BOX_SHARE:
        sides = rng.uniform(30, 140, 2)
        places.append(np.r_[rng.uniform(0, OVERVIEW_SIZE - sides), sides])
    boxes = []
    for x, y, width, height in places:
        left, top, right, bottom = rng.uniform(*BOX_SLACK, 4) * (width, height, width, height)
        boxes.append(tuple(map(round, (x - left, y - top, width + left + right, height + top + bottom))))
    return boxes


def _zoomed(picture: Pixels, things: Labels, rng: Generator) -> tuple[Pixels, Labels]:
    size = (np.array(things.shape) / rng.uniform(1.2, 3)).astype(int)
    top, left = rng.integers(things.shape - size)
    box = np.s_[top : top + size[0], left : left + size[1]]
    enlarged = cv2.resize(picture[box], OVERVIEW_SIZE, interpolation=cv2.INTER_LANCZOS4)
    return enlarged, cv2.resize(things[box], OVERVIEW_SIZE, interpolation=cv2.INTER_NEAREST_EXACT)


def _shaded(picture: Pixels, rng: Generator) -> Pixels:
    """What shader packs do: bloom, a blurred distance, light across the screen, and a grade."""
    light = picture.astype(np.float32) / 255
    height, width = light.shape[:2]

    def smooth(cells: int) -> NDArray:
        return cv2.resize(rng.random((cells, cells), np.float32), (width, height))[..., None]

    if rng.random() < 0.2:
        glow = cv2.resize(light, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA) ** 2
        light += rng.uniform(0.1, 0.6) * cv2.resize(cv2.blur(glow, (5, 5)), (width, height))
    if rng.random() < 0.12:
        light += (cv2.GaussianBlur(light, (0, 0), rng.uniform(0.7, 2.5)) - light) * smooth(2)
    if rng.random() < 0.3:
        light *= 0.5 + 0.8 * smooth(int(rng.integers(2, 7)))
    if rng.random() < 0.15:  # Other channels stand for blocks and packs that we never draw.
        light = light[..., rng.permutation(3)]
    if rng.random() < 0.5:
        grey = cv2.cvtColor(np.ascontiguousarray(light), cv2.COLOR_RGB2GRAY)[..., None]
        light = (grey + (light - grey) * rng.uniform(0.6, 1.4)) * rng.uniform(0.8, 1.2, 3).astype(np.float32)
        light = light.clip(0, 1) ** np.float32(rng.uniform(0.7, 1.5))
    return (light.clip(0, 1) * 255).astype(np.uint8)


def _text_crops(picture: Pixels, things: Labels, bands: NDArray, rng: Generator) -> Iterator[Example]:
    places = np.argwhere(things[::4, ::4] == TEXT) * 4
    for _ in range(min(CROPS_PER_FRAME, len(places) // 300 + bool(len(places)))):
        side = CROP if rng.random() < 0.8 else int(rng.integers(CROP * 0.8, CROP * 1.5))  # Some are resized.
        corner = rng.choice(places) - rng.integers(side, size=2)
        top, left = np.clip(corner, 0, np.subtract(things.shape, side))
        box = np.s_[top : top + side, left : left + side]
        parts = np.select(
            [bands[box], things[box] == TEXT, things[box] == HUD],
            [TEXT_PARTS.index("band"), TEXT_PARTS.index("letter"), IGNORED],
        ).astype(np.uint8)
        crop = cv2.resize(picture[box], (CROP, CROP), interpolation=cv2.INTER_AREA)
        yield Example(
            _compressed(crop, 0.5, rng),
            cv2.resize(parts, (CROP, CROP), interpolation=cv2.INTER_NEAREST_EXACT),
        )


def _halved(things: Labels) -> Labels:
    """At the size of ThingNet's output. A thin thing, such as the crosshair, must not vanish."""
    size = OVERVIEW_SIZE[0] // 2, OVERVIEW_SIZE[1] // 2
    labels = np.zeros(size[::-1], np.uint8)
    for thing, least in LEAST_COVER.items():
        cover = cv2.resize(
            cv2.inRange(things, np.array(thing), np.array(thing)), size, interpolation=cv2.INTER_AREA
        )
        labels[cover > least * 255] = thing
    return labels


def _compressed(picture: Pixels, chance: float, rng: Generator) -> Pixels:
    if rng.random() > chance:
        return picture
    _, file = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 98))])
    return cv2.imdecode(file, cv2.IMREAD_COLOR)


def _pick(chances: dict, rng: Generator) -> float:
    return list(chances)[rng.choice(len(chances), p=list(chances.values()))]
