"""One pass over an area's columns: what can be seen at all, and where light starts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..blocks import AIR, Form
from ..kernels import inlined, kernel
from .materials import MATERIALS, Records


class Survey(NamedTuple):
    """Heights are indices into the area's columns."""

    stacks: NDArray[np.int16]  # n x (x, z, bottom, top): unbroken piles of blocks that a ray may meet
    sunlit: NDArray[np.int16]  # [x, z]: the sun shines straight down to this height
    lamps: NDArray[np.int16]  # n x (x, z, y, level): blocks that give light
    seen: NDArray[np.bool_]  # by block id: it occurs in some stack


def survey(blocks: NDArray[np.uint16]) -> Survey:
    buried, top, sunlit = (np.empty(blocks.shape[:2], np.int16) for _ in range(3))
    _measure_columns(blocks, MATERIALS, buried, top, sunlit)
    # A block is hidden if it lies under the unbroken rock of its own column and of the four beside it.
    floor = buried - np.int16(1)
    beside = buried[:-2, 1:-1], buried[2:, 1:-1], buried[1:-1, :-2], buried[1:-1, 2:]
    floor[1:-1, 1:-1] = np.minimum.reduce([floor[1:-1, 1:-1], *beside])
    floor = floor.clip(min=0)
    stacks, lamps = (np.empty((int((top - floor).sum()), 4), np.int16) for _ in range(2))
    seen = np.zeros(len(MATERIALS), np.bool_)
    stack_count, lamp_count = _list_stacks(blocks, MATERIALS, floor, top, stacks, lamps, seen)
    return Survey(stacks[:stack_count].copy(), sunlit, lamps[:lamp_count].copy(), seen)


@kernel
def _measure_columns(
    blocks: NDArray[np.uint16],
    materials: Records,
    buried: NDArray[np.int16],
    top: NDArray[np.int16],
    sunlit: NDArray[np.int16],
) -> None:
    for x in range(blocks.shape[0]):
        for z in range(blocks.shape[1]):
            column = blocks[x, z]
            y = 0
            for height in range(len(column)):  # no early exit, so that it compiles to vector code
                y = max(y, height + 1 if column[height] != AIR else 0)
            top[x, z] = y
            while y > 0 and not materials[column[y - 1]].casts_shade:
                y -= 1
            sunlit[x, z] = y
            rock = 0
            while rock < y and materials[column[rock]].form == Form.CUBE:
                rock += 1
            buried[x, z] = rock


@kernel
def _list_stacks(
    blocks: NDArray[np.uint16],
    materials: Records,
    floor: NDArray[np.int16],
    top: NDArray[np.int16],
    stacks: NDArray[np.int16],
    lamps: NDArray[np.int16],
    seen: NDArray[np.bool_],
) -> tuple[int, int]:
    """The outermost columns are left out: they only serve as their neighbours' neighbours."""
    stack_count = lamp_count = 0
    for x in range(1, blocks.shape[0] - 1):
        for z in range(1, blocks.shape[1] - 1):
            in_stack = False
            for y in range(floor[x, z], top[x, z]):
                seen[blocks[x, z, y]] = True
                material = materials[blocks[x, z, y]]
                submerged = material.form == Form.WATER and materials[blocks[x, z, y + 1]].wet
                drawn = material.form != Form.AIR and not submerged
                if drawn and in_stack:
                    stacks[stack_count - 1, 3] = y + 1
                elif drawn:
                    stack_count = _append(stacks, stack_count, x, z, y, y + 1)
                in_stack = drawn
                if material.glow:
                    lamp_count = _append(lamps, lamp_count, x, z, y, int(material.glow))
    return stack_count, lamp_count


@inlined
def _append(rows: NDArray[np.int16], count: int, a: int, b: int, c: int, d: int) -> int:
    rows[count, 0], rows[count, 1], rows[count, 2], rows[count, 3] = a, b, c, d
    return count + 1
