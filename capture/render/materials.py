"""The block catalogue as arrays that compiled code can read."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import ImageColor

from ..blocks import BLOCKS, Block, Form
from ..blocks.forms import DOWN, EAST, NORTH, SOUTH, UP, WEST

Records = Any  # a structured array, whose rows have their fields as attributes in compiled code
Material = Any  # a row of MATERIALS

BIOME_TINTS = ("grass", "foliage", "water")
FIXED_TINT = -1
NO_TEXTURE = -1
DARK_CORNER = 0.2  # what a full block adds to the brightness of a corner beside it; open air adds 1

_ALWAYS_NEEDED = ("sun", "moon", "water_still")


def textures_for(blocks: Iterable[Block]) -> set[str]:
    """The textures that a scene of these blocks can show."""
    names: set[str] = set(_ALWAYS_NEEDED)
    for block in blocks:
        names.update(block.faces, [block.snowed_side], (box.texture for box in block.boxes))
    return names - {""}


# A texture's id is its place here.
TEXTURE_NAMES = sorted(textures_for(BLOCKS))
SUN, MOON, WATER_SURFACE = map(TEXTURE_NAMES.index, _ALWAYS_NEEDED)
_TEXTURE_IDS = {name: index for index, name in enumerate(TEXTURE_NAMES)} | {"": NO_TEXTURE}

# The faces on which a lying log's bark must be turned, to run along the log.
_TURNED_FACES = {"x": (DOWN, UP, NORTH, SOUTH), "z": (WEST, EAST)}


def _describe(block: Block, first_box: int) -> dict[str, tuple[Any, Any]]:
    """Each field of a material: its type, and its value for this block."""
    is_ice, is_roof = block.name == "ice", block.name.endswith(("_stairs", "_slab"))
    fills_cell = block.form in (Form.CUBE, Form.LEAVES) or is_ice
    has_arms = any(box.joins >= 0 for box in block.boxes)
    fixed_tint = ImageColor.getrgb(block.tint if block.tint.startswith("#") else "white")
    return {
        "form": ("u1", block.form),
        "wet": ("?", block.wet),
        "scattered": ("?", block.scattered),
        "sinks": ("?", block.name in ("short_grass", "fern")),
        "snow": ("?", block.name in ("snow", "snow_block", "powder_snow")),
        "joinable": ("?", has_arms or block.form in (Form.CUBE, Form.GLASS)),
        "casts_shade": ("?", fills_cell or block.wet or is_roof),
        "glow": ("u1", block.glow),
        "turned_faces": ("u1", sum(1 << face for face in _TURNED_FACES.get(block.state.get("axis", ""), ()))),
        "corner": ("f4", DARK_CORNER if fills_cell else 1),
        "biome_tint": ("i8", BIOME_TINTS.index(block.tint) if block.tint in BIOME_TINTS else FIXED_TINT),
        "fixed_tint": ("3u1", fixed_tint),
        "faces": ("6i8", [_TEXTURE_IDS[name] for name in block.faces or [""] * 6]),
        "snowed_side": ("i8", _TEXTURE_IDS[block.snowed_side]),
        "first_box": ("i8", first_box),
        "end_box": ("i8", first_box + len(block.boxes)),
    }


def _tabulate() -> Records:
    first_boxes = np.cumsum([0] + [len(block.boxes) for block in BLOCKS])
    rows = [_describe(block, first) for block, first in zip(BLOCKS, first_boxes, strict=False)]
    layout = np.dtype([(name, kind) for name, (kind, _) in rows[0].items()], align=True)
    return np.array([tuple(value for _, value in row.values()) for row in rows], layout)


MATERIALS = _tabulate()  # by block id

BOXES = np.array(
    [
        (np.divide(box.low, 16), np.divide(box.high, 16), box.joins, _TEXTURE_IDS[box.texture])
        for block in BLOCKS
        for box in block.boxes
    ],
    [("low", "3f8"), ("high", "3f8"), ("joins", "i8"), ("texture", "i8")],
)
