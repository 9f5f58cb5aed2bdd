"""Our pixel font, and the other fonts and scripts that are derived from it."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .dice import Dice
from .inks import CLEAR, Colour, Sprite, read_data, shaded

Glyph = NDArray[np.bool_]

GLYPH_HEIGHT, SPACE_WIDTH = 8, 3
SHADOW_SHADE = 0.25
STYLES = {"plain": 0.76, "bold": 0.04, "slanted": 0.02, "thin": 0.1, "round": 0.08}
SCRIPTS = {"latin": 0.8, "alphabet": 0.14, "ideographs": 0.06}


class Font(NamedTuple):
    style: str = "plain"
    script: str = "latin"  # The others are made up, and stand for the languages that we cannot spell.

    @property
    def texels(self) -> int:
        """Along the side of one of the interface's pixels."""
        return 2 if self.style in ("thin", "round") else 1

    def width(self, text: str) -> float:
        glyphs = _glyphs(self)
        return sum(glyphs[letter].shape[1] for letter in text) / self.texels

    def sprite(self, text: str, colour: Colour, shadow: bool) -> Sprite:
        """One line. It is a texel wider and higher than its letters, for their shadow."""
        return _line(self, text, colour, shadow)


def choose_font(dice: Dice) -> Font:
    return Font(dice.pick(STYLES), dice.pick(SCRIPTS))


@functools.lru_cache(maxsize=1024)  # Stacks' numbers and outlines are written again and again.
def _line(font: Font, text: str, colour: Colour, shadow: bool) -> Sprite:
    glyphs = _glyphs(font)
    letters = np.concatenate([glyphs[letter] for letter in text], axis=1)
    inks = np.zeros((letters.shape[0] + 1, letters.shape[1] + 1), np.uint8)
    if shadow:
        inks[1:, 1:] = letters
    inks[:-1, :-1][letters] = 2
    return np.array([CLEAR, shaded(colour, SHADOW_SHADE), colour], np.uint8).take(inks, 0)


@functools.cache
def _glyphs(font: Font) -> dict[str, Glyph]:
    """Each with the gap that follows it."""
    glyphs, dice = dict(_latin()), Dice(font.script)
    for letter in filter(str.isalpha, _latin()):
        if font.script == "alphabet":
            glyphs[letter] = _foreign_letter(letter, dice)
        elif font.script == "ideographs" and letter.islower():
            glyphs[letter] = _ideograph(dice)
    return {letter: _styled(np.pad(glyph, ((0, 0), (0, 1))), font.style) for letter, glyph in glyphs.items()}


@functools.cache
def _latin() -> dict[str, Glyph]:
    glyphs = {" ": np.zeros((GLYPH_HEIGHT, SPACE_WIDTH), bool)}
    for letter, art in map(str.split, read_data("font.txt").splitlines()):
        rows = np.array([[dot == "#" for dot in row] for row in art.split("/")])
        glyphs[letter] = np.pad(rows, ((0, GLYPH_HEIGHT - len(rows)), (0, 0)))
    return glyphs


def _foreign_letter(letter: str, dice: Dice) -> Glyph:
    """A capital, maybe mirrored, and squat if it stands for a small letter. Cyrillic looks much like this."""
    capital = _latin()[dice.choice("ABCEHKMNOPRTUWXY")][:, :: dice.choice((1, -1))]
    return capital if letter.isupper() else capital[[7, 7, 0, 1, 3, 5, 6, 7]]


def _ideograph(dice: Dice) -> Glyph:
    glyph = np.zeros((GLYPH_HEIGHT, GLYPH_HEIGHT), bool)
    for strokes in (glyph, glyph.T):
        for line in dice.sample(range(0, GLYPH_HEIGHT, 2), 3):
            strokes[line, dice.randrange(4) : dice.randint(5, GLYPH_HEIGHT)] = True
    return glyph


def _styled(glyph: Glyph, style: str) -> Glyph:
    if style == "bold":
        return np.pad(glyph, ((0, 0), (0, 1))) | np.pad(glyph, ((0, 0), (1, 0)))
    if style == "slanted":
        return np.vstack([np.roll(glyph[:4], 1, axis=1), glyph[4:]])
    if style == "plain":
        return glyph
    lines = _joined(glyph)
    if style == "round":
        lines |= np.roll(lines, 1, axis=0)
        lines |= np.roll(lines, 1, axis=1)
    return lines


def _joined(glyph: Glyph) -> Glyph:
    """At twice the resolution, with a thin line between each two dots that touch."""
    right, below = np.roll(glyph, -1, axis=1), np.vstack([glyph[1:], np.zeros_like(glyph[:1])])
    diagonal = np.roll(below, -1, axis=1)
    lines = np.zeros((2 * glyph.shape[0], 2 * glyph.shape[1]), bool)
    lines[::2, ::2], lines[::2, 1::2], lines[1::2, ::2] = glyph, glyph & right, glyph & below
    lines[1::2, 1::2] = (glyph == diagonal) & (right == below) & (glyph != right)
    return lines
