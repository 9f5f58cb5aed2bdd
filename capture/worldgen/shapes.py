"""Things that stand on the ground, described block by block."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from ..blocks import block_id

Point = tuple[int, int, int]  # x, y, z; (0, 0, 0) is the first block above the ground
SIDES = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


@dataclass
class Shape:
    """Blocks are written as in the game's commands: "stone", "oak_log[axis=x]".

    In the world, leaves and plants give way to whatever is there, and other blocks replace it.
    """

    blocks: dict[Point, str] = field(default_factory=dict)
    footings: dict[tuple[int, int], str] = field(default_factory=dict)  # by (x, z): from y = -1 to the ground
    soil: dict[tuple[int, int], str] = field(default_factory=dict)  # by (x, z): replaces the ground's top

    def add(self, block: str, x: int, y: int, z: int) -> None:
        """Put a block where the shape has none yet."""
        self.blocks.setdefault((x, y, z), block)

    def fill(self, block: str, xs: Iterable[int], ys: Iterable[int], zs: Iterable[int]) -> None:
        self.blocks |= dict.fromkeys(itertools.product(xs, ys, zs), block)


Maker = Callable[[Random], Shape]  # each call makes another specimen


def square(radius: int) -> Iterator[tuple[int, int]]:
    across = range(-radius, radius + 1)
    return itertools.product(across, across)


def disc(radius: float) -> Iterator[tuple[int, int]]:
    return ((x, z) for x, z in square(int(radius)) if x * x + z * z <= radius * radius)


@functools.cache
def state_id(block: str) -> int:
    name, _, properties = block.removesuffix("]").partition("[")
    return block_id(name, **dict(pair.split("=") for pair in properties.split(",") if pair))
