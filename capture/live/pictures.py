"""What the driver can tell from the game's picture alone. Differences are in levels of 0 to 255."""

import numpy as np
from numpy.typing import NDArray

from ...core.images import Pixels

SAMPLED_ROWS = 180  # a picture of any size is judged at about this height
CELL = 5  # samples along the side of a cell, whose mean hides the ripple of water

BLACK = 4
LEAST_DARKENING = 8  # of a row that the chat box lies over
LETTER_CONTRAST, LETTER_SHARE = 40, 0.0003
LEAST_CHANGE = 2
STILL_MEAN, MOVED_CELL, MOVED_SHARE = 0.8, 16, 0.004
LEAST_SPREAD, MOST_BLANK_SHARE = 8, 0.03

Sample = NDArray[np.int16]  # HxW, grey


def sample(picture: Pixels) -> Sample:
    step = max(1, len(picture) // SAMPLED_ROWS)
    return picture[::step, ::step].sum(axis=2, dtype=np.int16) // 3


def is_black(picture: Sample) -> bool:
    return picture.max() <= BLACK


def chat_opened(before: Sample, now: Sample) -> bool:
    """Both games draw their chat box as a dark band across the window."""
    return bool(np.median(before - now, axis=1).max() >= LEAST_DARKENING)


def shows_text(sky: Sample) -> bool:
    """Whether anything is drawn over a view of the empty sky."""
    return bool(np.mean(np.abs(np.diff(sky)) > LETTER_CONTRAST) > LETTER_SHARE)


def view_changed(before: Sample, now: Sample) -> bool:
    return bool(np.median(np.abs(_low_right(now - before))) >= LEAST_CHANGE)


def faces_sky(picture: Sample) -> bool:
    return bool(np.mean(np.abs(np.diff(_low_right(picture))) > 1) < MOST_BLANK_SHARE)


def is_still(earlier: Sample, now: Sample) -> bool:
    """Water, clouds and animals may move a little; a chunk may not appear."""
    change = np.abs(_cells(now - earlier).mean(axis=(1, 3)))
    return bool(change.mean() < STILL_MEAN and np.mean(change > MOVED_CELL) < MOVED_SHARE)


def has_land(picture: Sample) -> bool:
    """Where land has not loaded, the bottom of the picture shows the smooth sky that is behind it."""
    bottom = picture[len(picture) * 2 // 3 :]
    blank = np.ptp(_cells(bottom, 3 * CELL), axis=3).max(axis=1) <= 1
    return bool(picture.std() > LEAST_SPREAD and blank.mean() <= MOST_BLANK_SHARE)


def _low_right(picture: Sample) -> Sample:
    """Where a level view has land, and where neither game draws chat."""
    height, width = picture.shape
    return picture[height // 2 : height * 7 // 8, width * 4 // 5 :]


def _cells(picture: Sample, side: int = CELL) -> Sample:
    """[row, y, column, x]"""
    rows, columns = picture.shape[0] // side, picture.shape[1] // side
    return picture[: rows * side, : columns * side].reshape(rows, side, columns, side)
