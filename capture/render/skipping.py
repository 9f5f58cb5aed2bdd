"""How rays skip empty space.

The view is cut into tiles across the screen and slices in depth. Before any ray is cast, every stack of
blocks marks the slices that it touches in the tiles that it covers: one bit each. A ray then walks only
through the marked slices of its tile, so it usually starts a few blocks from what it hits, and a ray
into the sky takes no step at all.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..kernels import inlined, kernel
from .camera import Lens
from .maths import Vector, dot, trailing_zeros

SLICES = 62  # fits a signed 64-bit word, with a clear bit above
TILE_ROWS = 96  # at most
NEAR = 1e-3
MARGIN = 1e-3  # in blocks, against rounding


def tile_shift(lens: Lens) -> int:
    """A tile is 2 ** this pixels wide."""
    return max(1, math.ceil(math.log2(lens.height / TILE_ROWS)))


def occupied_slices(stacks: NDArray[np.int16], lens: Lens, far: float) -> NDArray[np.int64]:
    """[tile row, tile column]: a bit for each slice that may hold something to hit."""
    shift = tile_shift(lens)
    tiles = np.zeros((((lens.height - 1) >> shift) + 1, ((lens.width - 1) >> shift) + 1), np.int64)
    _mark(tiles, stacks, lens, far, 1 << shift)
    return tiles


@kernel
def _mark(tiles: NDArray[np.int64], stacks: NDArray[np.int16], lens: Lens, far: float, side: int) -> None:
    half_width, half_height = lens.width * lens.pixel / 2, lens.height * lens.pixel / 2
    per_tile = 1 / (lens.pixel * side)
    for index in range(len(stacks)):
        x, z, bottom, top = stacks[index, 0], stacks[index, 1], stacks[index, 2], stacks[index, 3]
        centre = x + 0.5 - lens.eye[0], (bottom + top) / 2 - lens.eye[1], z + 0.5 - lens.eye[2]
        extent = 0.5 + MARGIN, (top - bottom) / 2 + MARGIN, 0.5 + MARGIN
        front, back = _span(centre, extent, lens.forward)
        left, right = _span(centre, extent, lens.right)
        outside = back < NEAR or left > back * half_width or right < -back * half_width
        if outside or math.sqrt(centre[0] ** 2 + centre[2] ** 2) > far + 1 or front > far:
            continue
        upper, lower = _span(centre, extent, lens.down)
        nearest, farthest = 1 / max(front, NEAR), 1 / back
        first_column, end_column = _tiles_covered(left, right, nearest, farthest, half_width, per_tile)
        first_row, end_row = _tiles_covered(upper, lower, nearest, farthest, half_height, per_tile)
        bits = (2 << _slice_at(back, far)) - (1 << _slice_at(front, far))
        for row in range(max(first_row, 0), min(end_row, tiles.shape[0])):
            for column in range(max(first_column, 0), min(end_column, tiles.shape[1])):
                tiles[row, column] |= bits


@inlined
def _span(centre: Vector, extent: Vector, axis: Vector) -> tuple[float, float]:
    """From where to where a box lies along an axis."""
    middle, radius = dot(centre, axis), dot(extent, (abs(axis[0]), abs(axis[1]), abs(axis[2])))
    return middle - radius, middle + radius


@inlined
def _tiles_covered(
    low: float, high: float, nearest: float, farthest: float, half_view: float, per_tile: float
) -> tuple[int, int]:
    """The range of tiles that `low..high` can project onto, between two inverse depths."""
    first, last = min(low * nearest, low * farthest), max(high * nearest, high * farthest)
    return math.floor((first + half_view) * per_tile), math.floor((last + half_view) * per_tile) + 1


@inlined
def _slice_at(depth: float, far: float) -> int:
    """Slices are thin near the eye, where most rays end, and thicken with the root of the depth."""
    return min(int(SLICES * math.sqrt(max(depth, 0.0) / far)), SLICES - 1)


@inlined
def next_stretch(slices: int, far: float) -> tuple[float, float, int]:
    """The depths at which the nearest run of marked slices starts and ends, and the slices left after it."""
    first = trailing_zeros(slices)
    end = trailing_zeros(~(slices | (slices - 1)))
    unit = far / SLICES**2
    return first * first * unit, end * end * unit, slices & (-1 << end)
