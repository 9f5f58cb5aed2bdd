"""The small copies of a frame from which all its scores and hashes are taken."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

Grey = MatLike  # uint8 HxW
Colour = MatLike  # uint8 HxWx3

DETAIL_SIDE = 180  # at least; focus and texture are judged near the size at which models train
THUMBNAIL_SIDE = 64


class View(NamedTuple):
    full: Colour
    detail: Colour  # halved until its short side is under twice DETAIL_SIDE
    grey: Grey  # of `detail`
    thumbnail: Colour  # 64x64x3, whatever the frame's shape
    channels: Sequence[Grey]  # the thumbnail's red, green and blue


def view_of(pixels: Colour) -> View:
    """From HxWx3, or HxWx4 whose alpha is ignored."""
    detail = halved_to(pixels, DETAIL_SIDE)
    if detail.shape[2] == 4:
        detail = cv2.cvtColor(detail, cv2.COLOR_RGBA2RGB)
    size = (THUMBNAIL_SIDE, THUMBNAIL_SIDE)
    thumbnail = cv2.resize(halved_to(detail, THUMBNAIL_SIDE), size, interpolation=cv2.INTER_AREA)
    return View(pixels[..., :3], detail, to_grey(detail), thumbnail, cv2.split(thumbnail))


def to_grey(pixels: Colour) -> Grey:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def halved_to(pixels: Colour, least_side: int) -> Colour:
    """OpenCV averages 2x2 pixels several times faster than any other area."""
    while min(pixels.shape[:2]) >= 2 * least_side:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        pixels = cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return pixels
