"""The outline of the mob in a box that the user has drawn."""

import math

import cv2
import numpy as np

from ...core.captures import THINGS
from ...core.images import Mask, Pixels
from ...core.masks import Box, box_mask, grown
from .conventions import OVERVIEW_SIZE
from .inference import thing_chances

ZOOMS = (0.25, 0.4)  # The box's height, as a share of each view in which the network is shown it.
LIKELY = 0.3
LEAST_SPAN, LEAST_AREA = 0.8, 0.2  # Of the box. A smaller find is only a part of the mob.
SHADOW_REACH = 0.25  # how far past the box, as a share of its larger side
MARGIN_SHARE = 8 / 1080  # of the picture's height; a tighter hole leaves a ghost


def outline_in(image: Pixels, box: Box) -> Mask | None:
    """The mob with its shadow and a margin, or None if no whole mob is seen there."""
    inside = box_mask([box], image.shape[:2])
    x, y, width, height = cv2.boundingRect(inside.view(np.uint8))
    chance = np.mean([_chance_around(image, (x, y, width, height), zoom) for zoom in ZOOMS], axis=0)
    likely = (chance > LIKELY) & grown(inside, round(SHADOW_REACH * max(width, height)))
    _, labels = cv2.connectedComponents(likely.view(np.uint8))
    mob = likely & np.isin(labels, np.unique(labels[inside]))
    within = mob[y : y + height, x : x + width]
    spans = within.any(axis=0).mean(), within.any(axis=1).mean()
    if min(spans) < LEAST_SPAN or within.mean() < LEAST_AREA:
        return None
    outlines, _ = cv2.findContours(mob.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(mob.view(np.uint8), outlines, -1, (1,), cv2.FILLED)
    return grown(mob, max(2, round(MARGIN_SHARE * len(image))))


def _chance_around(image: Pixels, box: Box, zoom: float) -> np.ndarray:
    """Each pixel's chance of being a mob, from a view that has the box in its middle."""
    x, y, width, height = box
    view_width, view_height = OVERVIEW_SIZE
    scale = zoom * view_height / max(height, width * 0.6)
    small = cv2.resize(image, None, fx=min(scale, 1), fy=min(scale, 1), interpolation=cv2.INTER_AREA)
    shift = view_width / 2 - scale * (x + width / 2), view_height / 2 - scale * (y + height / 2)
    to_view = np.array([[max(scale, 1), 0, shift[0]], [0, max(scale, 1), shift[1]]])
    view = cv2.warpAffine(small, to_view, OVERVIEW_SIZE, borderMode=cv2.BORDER_REFLECT)
    left, top = round(scale * x + shift[0]), round(scale * y + shift[1])
    boxed = left, top, math.ceil(scale * width), math.ceil(scale * height)
    chance = thing_chances(np.asarray(view, np.uint8), [boxed])[THINGS.index("mob")]
    to_cells = np.array([[scale, 0, shift[0] - 0.5], [0, scale, shift[1] - 0.5]]) / 2
    return cv2.warpAffine(chance, to_cells, image.shape[1::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
