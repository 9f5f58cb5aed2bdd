"""What the finder's networks take and give. It stands apart from them so that reading it needs no torch."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...core.images import Pixels
from ...core.masks import Box, box_mask

OVERVIEW_SIZE = (512, 288)  # Every screenshot is squeezed to this width and height.
TEXT_PARTS = ("scene", "band", "letter")
TEXT_MULTIPLE = 16  # Both sides of a picture of text must be multiples of this.


def with_boxes(overview: Pixels, boxes: Sequence[Box]) -> Pixels:
    """HxWx4: the colours, and a plane that is white in the boxes."""
    boxed = np.uint8(255) * box_mask(boxes, overview.shape[:2])
    return np.asarray(cv2.merge([*cv2.split(overview), boxed]), np.uint8)
