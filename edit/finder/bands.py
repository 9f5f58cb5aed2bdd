"""Taking text off a picture: its see-through bands are undone by arithmetic, and only letters need a fill."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.images import Mask, Pixels
from .conventions import TEXT_PARTS
from .inference import text_part_chances


class Band(NamedTuple):
    """A flat grey, laid over the scene."""

    grey: float  # of 255
    opacity: float

    def over(self, colours: NDArray) -> NDArray:
        return (1 - self.opacity) * colours + self.opacity * self.grey

    def undone(self, colours: NDArray) -> NDArray:
        return (colours - self.opacity * self.grey) / (1 - self.opacity)


# The debug screen's, and black at any opacity that the chat's setting or a mod gives it.
BANDS = (Band(0x50, 0x90 / 255), *(Band(0, twentieths / 20) for twentieths in range(21)))
MOST_OPACITY = 0.7  # A darker band leaves too little of the scene to bring back.
NOISE = 16.0  # of 255: what compression may have added to an undone colour
LEAST_LETTER_CHANCE, MOST_DOUBT = 0.25, 0.15
WELL_COVERED_SHARE = 0.25
RECTANGULAR_SHARE = 0.9  # of a passage's bounds: if so much is text, its band is one rectangle

# In pixels.
CONTEXT = 16
RIM = 2  # The edge of a band is known only so well, so it is filled.
SCREEN_RIM = 4  # The debug screen's bands stop up to this far short of the picture's edge.
NARROWEST = 3  # A thinner strip between letters is filled with them.
LEAST_EDGE = 30


def strip_text(image: Pixels, text: Mask) -> tuple[Pixels, Mask, Mask]:
    """The image with the bands in `text` undone, the undone pixels, and those still to be filled."""
    result, undone, hole = image.copy(), np.zeros_like(text), np.zeros_like(text)
    inland = np.zeros_like(text)
    inland[SCREEN_RIM:-SCREEN_RIM, SCREEN_RIM:-SCREEN_RIM] = True
    near = _morph(text, cv2.MORPH_DILATE, 2 * CONTEXT + 1)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(near.view(np.uint8))
    for label, (left, top, width, height, _) in zip(range(1, count), boxes[1:], strict=True):
        box = np.s_[top : top + height, left : left + width]
        chances = dict(zip(TEXT_PARTS, text_part_chances(image[box]), strict=True))
        own = labels[box] == label
        letters = (chances["letter"] > LEAST_LETTER_CHANCE) & own
        covered = _passages((chances["scene"] < 0.5) & own | letters, letters & text[box])
        # What is undone in error turns garish, so a doubtful part of a band is filled instead.
        is_sure = chances["scene"] < MOST_DOUBT
        if (rectangle := _rectangle(covered, text[box])) is not None:
            covered, is_sure = rectangle | covered & text[box], rectangle
        letters = _morph(letters & covered, cv2.MORPH_DILATE, 3)
        band = _likeliest_band(image[box], covered, letters)
        kept = np.zeros_like(covered)
        if band:
            beneath = band.undone(image[box].astype(np.float32))
            # A colour that the band cannot have made is a letter's, or lies outside it.
            is_possible = cv2.inRange(beneath, np.full(3, -NOISE), np.full(3, 255 + NOISE)) > 0
            inner = _morph(covered, cv2.MORPH_ERODE, 2 * RIM + 1) & inland[box] & text[box]
            kept = _morph(inner & is_sure & is_possible & ~letters, cv2.MORPH_OPEN, NARROWEST)
            result[box][kept] = beneath[kept].round().clip(0, 255)
        undone[box] |= kept
        hole[box] |= _morph(covered, cv2.MORPH_DILATE, 2 * RIM + 1) & ~kept
    return result, undone, hole


def _passages(covered: Mask, letters: Mask) -> Mask:
    """Without small gaps, and without the specks and the dim scenery that hold no letter."""
    count, numbered = cv2.connectedComponents(_morph(covered, cv2.MORPH_CLOSE, 5).view(np.uint8))
    labels = np.asarray(numbered, np.int32)
    has_letters = np.bincount(labels[letters], minlength=count) > 0
    has_letters[0] = False
    return has_letters[labels]


def _rectangle(covered: Mask, text: Mask) -> Mask | None:
    """Far from its letters and its edges, the chat's band looks like any dim scene, so its shape decides."""
    left, top, width, height = cv2.boundingRect(text.view(np.uint8))
    if not (covered.any() and text[top : top + height, left : left + width].mean() > RECTANGULAR_SHARE):
        return None
    bounds = np.zeros_like(covered)
    bounds[_span(covered.sum(axis=1)), _span(covered.sum(axis=0))] = True
    return bounds


def _span(counts: NDArray) -> slice:
    """From the first line that is well covered to the last. Specks do not move an edge."""
    well_covered = np.flatnonzero(counts >= WELL_COVERED_SHARE * counts.max())
    return slice(well_covered[0], well_covered[-1] + 1)


def _likeliest_band(image: Pixels, covered: Mask, letters: Mask) -> Band | None:
    """The one that best turns the colours just outside the edge into those just inside. None: fill it all."""
    inside, outside = _morph(covered, cv2.MORPH_ERODE, 3) & ~letters, ~_morph(covered, cv2.MORPH_DILATE, 3)
    pairs = []
    for turns in range(4):
        colours, inner, outer = (np.rot90(part, turns) for part in (image, inside, outside))
        across = inner[: -2 * RIM] & outer[2 * RIM :]
        pairs.append(np.stack([colours[: -2 * RIM][across], colours[2 * RIM :][across]]))
    banded, bare = np.concatenate(pairs, axis=1).astype(np.float32)
    if len(bare) < LEAST_EDGE:
        return None
    band = min(BANDS, key=lambda band: np.sqrt(np.abs(band.over(bare) - banded)).mean())
    return band if band.opacity <= MOST_OPACITY else None


def _morph(mask: Mask, operation: int, side: int) -> Mask:
    return cv2.morphologyEx(mask.view(np.uint8), operation, np.ones((side, side), np.uint8)).view(bool)
