"""Where a screenshot's hands, HUD and text are: the network's guess, held to what is known of the game."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.captures import THINGS
from ...core.images import Mask, Pixels
from ...core.masks import grown
from ...core.settings.fill import KINDS
from .hud import find_hud, with_whole_chat
from .inference import thing_chances

LEAST_HEIGHT = 200  # pixels; no window of the game is lower

# A thing is where its chance is over LIKELY, if it is over SURE somewhere within.
LIKELY = {"hand": 0.15, "hud": 0.2, "text": 0.25}
SURE = 0.85
LEAST_SURE_SHARE = 1 / 3  # of a hand. A patchier find is a wall, close up.

# In cells of the network's output, of which 144 make the picture's height.
MARGINS = {"hand": 1.5, "hud": 1.0, "text": 0.5}
GAPS = {"hand": (5, 5), "hud": (7, 7), "text": (1, 19)}  # Lower or narrower ones within a thing are closed.
LEAST_SURE_CELLS = {"hand": 150, "hud": 6, "text": 4}
HAND_REACH = 3  # A hand comes from this near to the picture's bottom or side.
HUD_REACH, NAME_REACH = 24, 3  # An icon lies this near to the picture's edge, or to its text.
HOTBAR_PLACE, CROSSHAIR_PLACE = np.s_[-16:, 104:152], np.s_[68:76, 124:132]
LEAST_HOTBAR_CELLS, LEAST_LONE_TEXT_CELLS, LEAST_LONE_HUD_CELLS = 100, 80, 100


Things = dict[str, Mask]  # For each of KINDS, with a margin over its fringe. The text includes its bands.


def find_things(image: Pixels) -> Things:
    height, width = image.shape[:2]
    nothing = dict.fromkeys(KINDS, np.zeros((height, width), bool))
    if height < LEAST_HEIGHT:
        return nothing | {"hud": find_hud(image)}
    chances = dict(zip(THINGS, thing_chances(image), strict=True))
    by_rule = find_hud(image)
    text = _regions(chances["text"], "text")
    # The game hides the hand together with the HUD, so without one, a hand is some part of the scene.
    if not (by_rule.any() or (chances["hud"][HOTBAR_PLACE] > SURE).sum() >= LEAST_HOTBAR_CELLS):
        is_text = (chances["text"] > SURE).sum() >= LEAST_LONE_TEXT_CELLS
        return nothing | {"text": _enlarged(text, "text", height, width)} if is_text else nothing

    found = {
        "hand": _hands(chances["hand"]),
        "hud": _panels(chances["hud"], chances["text"], text),
        "text": text,
    }
    masks = {name: _enlarged(cells, name, height, width) for name, cells in found.items()}
    return masks | {"hud": masks["hud"] | by_rule, "text": with_whole_chat(image, masks["text"])}


def _hands(chance: NDArray) -> Mask:
    edges = np.ones(chance.shape, bool)
    edges[:-HAND_REACH, HAND_REACH:-HAND_REACH] = False

    def is_hand(region: Mask) -> bool:
        return bool((region & edges).any() and (chance[region] > SURE).mean() >= LEAST_SURE_SHARE)

    return _regions(chance, "hand", is_hand)


def _panels(hud_chance: NDArray, text_chance: NDArray, text: Mask) -> Mask:
    """The HUD. A small find out in the scene is more often a torch than a waypoint, unless it has a name."""
    fitting = np.ones_like(text)
    fitting[HUD_REACH:-HUD_REACH, HUD_REACH:-HUD_REACH] = False
    fitting[CROSSHAIR_PLACE] = True
    fitting |= grown(text, NAME_REACH)
    # A row of icons may pass for text by halves, and then neither class is sure.
    chance = hud_chance + text_chance * (hud_chance > LIKELY["hud"])

    def is_hud(region: Mask) -> bool:
        return bool((region & fitting).any() or region.sum() >= LEAST_LONE_HUD_CELLS)

    return _regions(chance, "hud", is_hud)


def _regions(chance: NDArray, name: str, accept: Callable[[Mask], bool] = lambda region: True) -> Mask:
    count, labels = cv2.connectedComponents((chance > LIKELY[name]).view(np.uint8))
    sure_cells = np.bincount(labels[chance > SURE], minlength=count)
    kept = [
        label for label in np.flatnonzero(sure_cells >= LEAST_SURE_CELLS[name]) if accept(labels == label)
    ]
    # The picture's edge counts as found, so that no sliver of a minimap is left along it.
    framed = np.pad(np.isin(labels, kept), 1, constant_values=True).view(np.uint8)
    return cv2.morphologyEx(framed, cv2.MORPH_CLOSE, np.ones(GAPS[name], np.uint8))[1:-1, 1:-1] > 0


def _enlarged(cells: Mask, name: str, height: int, width: int) -> Mask:
    """To the picture's size, with its margin. Enlarging the distance, and not the cells, leaves no steps."""
    if not cells.any():
        return np.zeros((height, width), bool)
    distance = cv2.distanceTransform((~cells).view(np.uint8), cv2.DIST_L2, 5)
    return cv2.resize(distance, (width, height)) < 0.5 + MARGINS[name]
