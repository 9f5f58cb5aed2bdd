"""The records that the ray caster's functions pass among themselves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels import inlined
from .materials import Material, Records
from .textures.atlas import Atlas

NO_FACE = 6  # of a plant, which is lit evenly


class Stage(NamedTuple):
    """All that rays need to know of the land, for one frame. Volumes are flat: see `Cell.position`."""

    blocks: NDArray[np.uint16]
    light: NDArray[np.uint8]
    size: tuple[int, int, int]  # x, y, z
    origin: tuple[int, int, int]
    steps: NDArray[np.int64]  # [face]: the index steps out of the face, and along its u and v
    tints: NDArray[np.uint8]  # [grass, foliage or water; x; z; rgb]
    materials: Records
    boxes: Records
    atlas: Atlas
    lightmap: NDArray[np.float32]  # [light level]: rgb
    smooth_lighting: bool
    blur: float  # the width that one ray stands for, a block from the eye; 0 turns mipmaps off
    grazing_blur: float  # 1 blurs slanted faces as much as the game does, 0 less
    lit_faces: Records  # shading.py's memory of the faces that it lit last


class Cell(NamedTuple):
    """A block that a ray passes through."""

    x: int
    y: int
    z: int
    position: int  # (x * size z + z) * size y + y
    entered: float  # the ray's depth as it came in...
    face: int  # ...through this face; NO_FACE if it started here


class Hit(NamedTuple):
    """A point on a block's surface."""

    t: float
    alpha: float  # 0 for a miss
    face: int
    texture: int
    u: float  # rightwards and downwards across the face, 0 to 1
    v: float
    inset: bool  # the face lies inside its cell, so that cell's light falls on it


MISS = Hit(np.inf, 0.0, NO_FACE, 0, 0.0, 0.0, False)


@inlined
def material_at(stage: Stage, position: int) -> Material:
    return stage.materials[stage.blocks[np.uint64(position)]]  # unsigned, to spare a test for negatives
