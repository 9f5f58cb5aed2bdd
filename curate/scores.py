"""One score for each way in which a frame can be useless. What counts as too low or high is in checks.py.

Cached scores outlive the code, so raise MEASURE_VERSION in measure.py when you change anything here.
"""

import math

import cv2
import numpy as np

from .view import Grey, View

ABOVE_HOTBAR = 0.8  # share of the frame's height
ROUNDING_NOISE = 3.0  # variance that 8 bits and JPEG alone leave in the Laplacian of a smooth picture

SKY_BLUE = 170  # by day, sky and clouds have at least this much blue,
SKY_TINT = 6  # this much more blue than green, which snow has not,
SKY_STEP = 6  # and a blue that changes by less than this from row to row, unlike ice and water

SKY_WEIGHT, CONTRAST_WEIGHT = 0.8, 0.08  # how far each makes up for a lack of fine detail
AMPLE_SKY = 0.2  # more than this share makes a view no more open
NEIGHBOURS = np.ones((3, 3), np.uint8)

BORDER_STEP = 40  # grey levels across the border of a panel or button
BORDER_WAVER = 7  # by how much that step may change from pixel to pixel
BORDER_CHROMA = 12  # how far such a border may be from pure grey
SHORTEST_BORDER = 0.15  # in frame heights
MID_GREY = 128
DEBUG_GREY = (220, 220, 220), (228, 228, 228)  # the game writes its F3 overlay in grey 224
DEBUG_SAMPLES = 48
DEBUG_WEIGHT = 25  # puts the overlay's letters on the scale of a menu's borders


def score_frame(view: View) -> dict[str, float]:
    """Every score, under the name of its check."""
    spread, sky = contrast(view), sky_share(view)
    return {
        "flat": spread,
        "dark": brightness(view),
        "menu": menu_evidence(view),
        "sky": sky,
        "blurred": sharpness(view.grey),
        "wall": fine_detail(view.grey) + SKY_WEIGHT * min(sky, AMPLE_SKY) + CONTRAST_WEIGHT * spread,
    }


def contrast(view: View) -> float:
    """The spread of the colours over their mean, so that a night scene scores as it would by day."""
    mean, deviation = cv2.meanStdDev(view.thumbnail)
    return float(deviation.max() / (mean.max() + 1))


def brightness(view: View) -> float:
    """The level (0-255) that the brightest hundredth reaches. A torch or the moon is smaller than that."""
    levels = _above_hotbar(np.maximum.reduce(view.channels)).ravel()
    return float(np.sort(levels, kind="stable")[levels.size * 99 // 100])


def sky_share(view: View) -> float:
    """The share of the frame that looks like the sky by day."""
    red, green, blue = view.channels
    sky = (blue >= SKY_BLUE) & (blue - SKY_TINT >= green) & (blue > red)
    sky[1:] &= cv2.absdiff(blue[1:], blue[:-1]) < SKY_STEP
    return np.count_nonzero(sky) / sky.size


def sharpness(grey: Grey) -> float:
    """Curvature over slope: about 1 for crisp edges, however faint or few, and falling as they widen."""
    curvature = cv2.norm(cv2.Laplacian(grey, cv2.CV_16S), cv2.NORM_L2SQR) - ROUNDING_NOISE * grey.size
    slope = cv2.norm(grey[2:], grey[:-2], cv2.NORM_L2SQR) + cv2.norm(
        grey[:, 2:], grey[:, :-2], cv2.NORM_L2SQR
    )
    return math.sqrt(max(curvature, 0) / (slope + 1))


def fine_detail(grey: Grey) -> float:
    """The share of the edges that belong to specks and thin lines. Texels seen close up have none."""
    lightest, darkest = cv2.dilate(grey, NEIGHBOURS), cv2.erode(grey, NEIGHBOURS)
    specks = cv2.norm(cv2.erode(lightest, NEIGHBOURS), cv2.dilate(darkest, NEIGHBOURS), cv2.NORM_L1)
    return specks / (cv2.norm(lightest, darkest, cv2.NORM_L1) + 1)


def menu_evidence(view: View) -> float:
    """Borders or debug text. Menus dim the world, so borders count less in snow and double in the dark."""
    dimness = min((MID_GREY / (cv2.mean(view.grey)[0] + 1)) ** 2, 2)
    return max(dimness * grey_borders(view), DEBUG_WEIGHT * debug_text(view))


def grey_borders(view: View) -> float:
    """The length, in frame heights, of the long, level, colourless lines that panels and buttons have."""
    height = len(view.grey)
    above_hotbar = _above_hotbar(view.grey)
    steps = cv2.absdiff(above_hotbar[2:], above_hotbar[:-2])
    line = np.ones((1, round(height * SHORTEST_BORDER) | 1), np.uint8)
    # Unlike a ledge in the world, a border is equally strong all the way along.
    even = (steps >= BORDER_STEP)[:, 1:] & (cv2.absdiff(steps[:, 1:], steps[:, :-1]) <= BORDER_WAVER)
    rows = np.flatnonzero(even.sum(axis=1, dtype=np.uint16) >= line.size)
    if not rows.size:
        return 0
    borders = cv2.morphologyEx(even[rows].view(np.uint8), cv2.MORPH_OPEN, line, borderValue=0)
    found, columns = np.nonzero(borders)
    colours = view.detail[rows[found] + [[0], [2]], columns]  # above and below each border
    colourless = (np.ptp(colours, axis=2) <= BORDER_CHROMA).all(axis=0)
    return np.count_nonzero(colourless) / 2 / height  # each step shows in two rows


def debug_text(view: View) -> float:
    """How often the F3 overlay's grey starts or stops along the rows of the top left corner."""
    height, width = view.full.shape[:2]
    corner = view.full[: height // 3, : width // 6]
    samples = corner[:: max(len(corner) // DEBUG_SAMPLES, 1), :: max(corner.shape[1] // DEBUG_SAMPLES, 1)]
    letters = cv2.inRange(samples, *DEBUG_GREY)
    return np.count_nonzero(letters[:, 1:] != letters[:, :-1]) / letters.size


def _above_hotbar(plane: Grey) -> Grey:
    return plane[: math.ceil(len(plane) * ABOVE_HOTBAR)]
