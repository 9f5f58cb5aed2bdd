"""Where the game drew its HUD on a screenshot. Lengths are in GUI pixels from the hotbar's top left."""

import math
from collections.abc import Iterator

import numpy as np

from ...core.images import Mask, Pixels
from .holes import Box
from .hotbar import HEIGHT, SLOT_PITCH, WIDTH, Floats, Hotbar, find_hotbar

MARGIN = 1  # for the rounding of positions, and the fringe that resizing and JPEG leave

HOTBAR: Box = (-1, -1, WIDTH + 2, HEIGHT + 1)  # the selected slot's frame juts out
OFF_HAND_SLOTS: tuple[Box, Box] = ((-29, 0, HEIGHT, HEIGHT), (WIDTH + 7, 0, HEIGHT, HEIGHT))
HEALTH_TO_EXPERIENCE: Box = (0, -19, WIDTH, 19)  # with the level, and room for hearts to bounce

# Hearts and armour stack up on the left; hunger, air and a mount's hearts on the right.
ICON, ICON_PITCH, ICONS_IN_ROW = 9, 8, 10
ICON_ROW_WIDTH = ICON_PITCH * ICONS_IN_ROW + 1
FIRST_ROW_TOP, ROW_PITCH, MOST_ROWS = -17, 10, 6
LAST_BUBBLE: Box = (WIDTH - ICON, FIRST_ROW_TOP - ROW_PITCH, ICON, ICON)  # alone, it shows no repeat
LEAST_ICON_LIKENESS = 0.5
ICON_NOISE_FLOOR = 12.0  # of 255

ITEM_NAME_TOPS, TEXT_HEIGHT = (-23, -37), 9  # in creative and in survival mode
LEAST_TEXT_PIXELS = 12

CROSSHAIR_ARM = 4
CROSSHAIR_SLACK = 1.5  # versions round the screen's centre in different ways

# The hand is drawn in 3D, so these are shares of the screen's height: right of the centre, and from the top.
HAND_LEFT, HAND_TOP = 0.27, 0.66


def find_hud(image: Pixels, hand: bool = False) -> Mask:
    """The crosshair, hotbar and status bars, and with `hand` the hand's corner. Empty if there is no HUD."""
    height, width = image.shape[:2]
    mask = np.zeros((height, width), bool)
    bar = find_hotbar(image)
    if crosshair_scale := bar.scale if bar else _lone_crosshair_scale(image):
        _mark_crosshair(mask, crosshair_scale)
    if bar is None:
        return mask
    off_hand = [slot for slot in OFF_HAND_SLOTS if _shows_slot(image, bar, slot)]
    for x, y, box_width, box_height in (
        HOTBAR,
        *off_hand,
        *_status_bars(image, bar),
        *_item_name(image, bar),
    ):
        left, top = bar.left + (x - MARGIN) * bar.scale, bar.top + (y - MARGIN) * bar.scale
        _mark(mask, left, top, (box_width + 2 * MARGIN) * bar.scale, (box_height + 2 * MARGIN) * bar.scale)
    if hand:
        corner = np.zeros_like(mask)
        _mark(corner, width / 2 + HAND_LEFT * height, HAND_TOP * height, width, height)
        mask |= corner | corner[:, ::-1] if off_hand else corner
    return mask


def _mark(mask: Mask, left: float, top: float, width: float, height: float) -> None:
    rows = slice(max(math.floor(top), 0), max(math.ceil(top + height), 0))
    columns = slice(max(math.floor(left), 0), max(math.ceil(left + width), 0))
    mask[rows, columns] = True


def _mark_crosshair(mask: Mask, scale: float) -> None:
    centre_y, centre_x = mask.shape[0] / 2, mask.shape[1] / 2
    across, along = CROSSHAIR_SLACK * scale + 1, (CROSSHAIR_ARM + CROSSHAIR_SLACK) * scale + 1
    _mark(mask, centre_x - along, centre_y - across, 2 * along, 2 * across)
    _mark(mask, centre_x - across, centre_y - along, 2 * across, 2 * along)


def _lone_crosshair_scale(image: Pixels) -> int | None:
    """The GUI scale of a crosshair with no hotbar. It inverts the colours under it, as no scenery does."""
    height, width = image.shape[:2]
    along = np.r_[: CROSSHAIR_ARM - 1, CROSSHAIR_ARM + 2 : 2 * CROSSHAIR_ARM + 1]  # clear of the other arm
    side = 2 * CROSSHAIR_ARM + 1
    for scale in range(min(width, height) // 180, 0, -1):
        gui_width, gui_height = math.ceil(width / scale), math.ceil(height / scale)
        for x, y in {(gui_width // 2, gui_height // 2), ((gui_width - 1) // 2, (gui_height - 1) // 2)}:
            square = Hotbar(scale, 0, 0).sample(image, x - CROSSHAIR_ARM, y - CROSSHAIR_ARM, side, side)
            arms = np.concatenate([square[:, along], square.swapaxes(0, 1)[:, along]], axis=1)
            line, sides = arms[CROSSHAIR_ARM], arms[[CROSSHAIR_ARM - 1, CROSSHAIR_ARM + 1]]
            as_inverted = np.abs(255 - line - sides).max(axis=2).min(axis=0)
            as_drawn = np.abs(line - sides).max(axis=2).min(axis=0)
            if np.mean(as_drawn > 2 * as_inverted + ICON_NOISE_FLOOR) > 0.8:
                return scale
    return None


def _shows_slot(image: Pixels, bar: Hotbar, slot: Box) -> bool:
    """Whether the hotbar's own top and bottom edges appear there too."""
    edge_rows = [0, 1, 2, HEIGHT - 3, HEIGHT - 2]
    edges = np.median(bar.sample(image, *HOTBAR)[1:], axis=1)[edge_rows]
    there = np.median(bar.sample(image, slot[0] + 3, 0, SLOT_PITCH - 4, HEIGHT), axis=1)[edge_rows]
    return bool(np.abs(there - edges).mean() < 0.6 * np.abs(edges - edges.mean(axis=0)).mean())


def _status_bars(image: Pixels, bar: Hotbar) -> Iterator[Box]:
    def likeness(left: int, row: int) -> Floats:
        strip = bar.sample(image, left, FIRST_ROW_TOP - row * ROW_PITCH, ICON_ROW_WIDTH, ICON)
        return _icon_likeness(strip[:, ::-1] if left else strip)

    sides = (0, WIDTH - ICON_ROW_WIDTH)
    survival = any(np.median(likeness(left, 0)) > LEAST_ICON_LIKENESS for left in sides)
    if not survival:
        return
    yield from (HEALTH_TO_EXPERIENCE, LAST_BUBBLE)
    for left in sides:
        for row in range(1, MOST_ROWS):
            if likeness(left, row)[:3].max() < LEAST_ICON_LIKENESS:  # a row may hold only two icons
                break
            yield (left, FIRST_ROW_TOP - row * ROW_PITCH, ICON_ROW_WIDTH, ROW_PITCH)


def _icon_likeness(strip: Floats) -> Floats:
    """How alike each icon's outline and the next one's are: about 0 for scenery, and up to 1."""
    corners = np.diff(np.diff(strip, axis=0), axis=1)  # straight lines in the scenery leave nothing
    icons = corners.reshape(ICON - 1, ICONS_IN_ROW, ICON_PITCH, 3)
    this, following = icons[:, :-1], icons[:, 1:]
    energy = (this**2 + following**2).mean(axis=(0, 2, 3)) / 2
    return (this * following).mean(axis=(0, 2, 3)) / (energy + ICON_NOISE_FLOOR**2)


def _item_name(image: Pixels, bar: Hotbar) -> Iterator[Box]:
    """The held item's name. Text has a shadow in a quarter of its colour, one pixel down and right."""
    for top in ITEM_NAME_TOPS:
        band = bar.sample(image, -WIDTH // 2, top, 2 * WIDTH, TEXT_HEIGHT)
        ink, shadow = band[:-1, :-1], band[1:, 1:]
        is_text = (ink.max(axis=2) > 240) & (np.abs(ink / 4 - shadow).max(axis=2) < 8)
        from_centre = np.nonzero(is_text)[1] - WIDTH
        # Chat may reach these rows too, but only the name is centred.
        if len(from_centre) >= LEAST_TEXT_PIXELS and abs(from_centre.min() + from_centre.max()) < ICON:
            half_width = int(np.abs(from_centre).max()) + 2
            yield (WIDTH // 2 - half_width, top, 2 * half_width, TEXT_HEIGHT)
