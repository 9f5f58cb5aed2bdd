"""The small copies of a frame from which all its scores and hashes are taken."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..core.images import Pixels, to_rgb

Grey = NDArray[np.uint8]  # HxW

DETAIL_SIDE = 256  # focus and texture are judged near the size at which models train
THUMBNAIL_SIDE = 64


@dataclass(frozen=True, slots=True)
class View:
    full: Image.Image  # RGB
    detail: Image.Image  # RGB, shrunk by a whole factor until its short side is near DETAIL_SIDE
    grey: Grey  # of `detail`
    thumbnail: Pixels  # 64x64x3, whatever the frame's shape
    channels: Sequence[Grey]  # the thumbnail's red, green and blue


def view_of(image: Image.Image) -> View:
    full = to_rgb(image)
    factor = round(min(full.size) / DETAIL_SIDE)
    detail = full.reduce(factor) if factor > 1 else full
    thumbnail = detail.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    colours = np.asarray(thumbnail)
    return View(full, detail, np.asarray(detail.convert("L")), colours, cv2.split(colours))
