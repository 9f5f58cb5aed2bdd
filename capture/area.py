"""A box of blocks with its biomes: what a world hands to the renderer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

UNFINISHED = -32768
"""In `Area.ground`: a column that its world never finished. It holds air."""


@dataclass(frozen=True, eq=False)
class Area:
    """Generated worlds and saves both produce this, so one renderer serves them both.

    `blocks[i, k, j]` is the block at world position `(x + i, y + j, z + k)`, where `(x, y, z)` is
    `origin`. Height is the last axis so that a column is contiguous. Above the box is open sky.
    """

    origin: tuple[int, int, int]
    blocks: NDArray[np.uint16]  # [x, z, y], ids from capture.blocks; 0 is air
    biomes: NDArray[np.uint8]  # [x, z], ids from capture.biomes
    ground: NDArray[np.int16]  # [x, z], world y of the highest terrain block, or UNFINISHED

    @property
    def finished(self) -> NDArray[np.bool_]:
        """[x, z]: the columns that hold land."""
        return self.ground != UNFINISHED
