"""Colours, and the small pictures that are written as text: rows of one-letter inks, parted by slashes."""

import colorsys
import functools
import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from .dice import Dice

Colour = tuple[int, int, int, int]  # RGBA, from 0 to 255
Inks = Mapping[str, Colour]
Sprite = NDArray[np.uint8]  # HxWx4
Voxels = NDArray[np.uint8]  # [x, y, z] of RGBA, with y up; a voxel with no alpha is empty

BLACK, WHITE, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)
COMMON_INKS: Inks = {".": CLEAR, "k": (22, 20, 20, 255), "w": (240, 240, 240, 255)}

# An ink's choices may name one of these families.
FAMILIES = {
    "skin": "#f2c8a8 #eab090 #e0a080 #c08868 #aa7a5c #96634a #6e4630 #f6dcc8 #f0b088",
    "hair": "#2e2012 #4a3020 #1a181a #d8b860 #c06828 #e8e0dc #7a5434 any",
    "cloth": "#18181c #26262c #e8e8e8 #808488 #18a0a4 #3a3c90 any any any any",
    "metal": "#3cdcc4 #3cdcc4 #3cdcc4 #dcdcdc #dcdcdc #8c8c8c #54484c #54484c #f0dc50 #94743c #d07c54",
    "wood": "#6c5024 #7c5c2c #5c4020",
}


def read_data(name: str) -> str:
    return resources.files(__package__ or "").joinpath("data", name).read_text(encoding="utf-8")


@functools.cache
def read_table(name: str) -> dict[str, dict[str, Any]]:
    """The entries of a TOML file in data/. One that is `like` an earlier one takes that one's other keys."""
    table = tomllib.loads(read_data(name))
    for key, entry in table.items():
        table[key] = table.get(entry.pop("like", ""), {}) | entry
    return table


@functools.cache
def colour_of(text: str) -> Colour:
    """From "#rrggbb" or "#rrggbbaa"."""
    red, green, blue, alpha = (*ImageColor.getrgb(text), 255)[:4]
    return red, green, blue, alpha


def shaded(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(round(channel * factor), 255) for channel in colour[:3])
    return red, green, blue, colour[3]


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(colour[3] * opacity)


def draw_colour(choices: str, dice: Dice, jitter: int = 8) -> Colour:
    """One of the words of `choices`, moved a little: a colour, a family of colours, or "any"."""
    choice = dice.word(choices)
    if choice in FAMILIES:
        return draw_colour(FAMILIES[choice], dice, jitter)
    if choice == "any":
        red, green, blue = colorsys.hsv_to_rgb(dice.random(), dice.uniform(0.1, 0.9), dice.uniform(0.25, 1))
        return round(255 * red), round(255 * green), round(255 * blue), 255
    *channels, alpha = colour_of(choice)
    lighter = dice.around(jitter)
    red, green, blue = (
        min(max(round(value + lighter + dice.around(jitter / 2)), 0), 255) for value in channels
    )
    return red, green, blue, alpha


def draw_inks(choices: Mapping[str, str], dice: Dice) -> Inks:
    return {**COMMON_INKS, **{letter: draw_colour(text, dice) for letter, text in choices.items()}}


def picture(art: str, inks: Inks) -> Sprite:
    rows = art.split("/")
    values = b"".join(bytes(inks[letter]) for row in rows for letter in row)
    return np.frombuffer(bytearray(values), np.uint8).reshape(len(rows), -1, 4)


def patch(width: int, height: int, colour: Colour = CLEAR) -> Sprite:
    return np.frombuffer(bytearray(colour) * (width * height), np.uint8).reshape(height, width, 4)


def stretched(values: NDArray, *shape: int) -> NDArray:
    """With its first axes brought to these lengths, by repeating or dropping entries."""
    for axis, length in enumerate(shape):
        if values.shape[axis] != length:
            values = values.take(np.arange(1, 2 * length, 2) * values.shape[axis] // (2 * length), axis)
    return values


def lightened(texels: NDArray[np.uint8], factors: NDArray) -> NDArray[np.uint8]:
    """A sprite or voxels, with the brightness of each multiplied by its own factor."""
    result = np.minimum(texels * factors[..., None], 255).astype(np.uint8, order="C")
    result[..., 3] = texels[..., 3]
    return result


def outlined(sprite: Sprite, colour: Colour) -> Sprite:
    """Only the outermost texels of its shape, in one colour."""
    shape = np.pad(sprite[..., 3] > 0, 1)
    inner = shape[:-2, 1:-1] & shape[2:, 1:-1] & shape[1:-1, :-2] & shape[1:-1, 2:]
    return (shape[1:-1, 1:-1] & ~inner)[..., None] * np.array(colour, np.uint8)
