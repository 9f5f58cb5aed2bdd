"""Holding out one end of a save that is too small for the map regions to give it both train and test land."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from .chunk import SIDE
from .save import Position

HELD_OUT_SHARE = 0.2  # of the land: more than test's share of the frames, since its cameras need room too
LEAST_WIDTH = 4  # in chunks, on each side of a cut


class Cut(NamedTuple):
    """A straight line between chunks. The land beyond it is for testing, and the rest for training."""

    axis: int  # 0 is x, and 1 is z
    direction: int  # 1 if the test land has the higher coordinates, or else -1
    first: int  # the test land's first row of chunks, times `direction`

    def split_of(self, chunk: Position) -> str:
        return "test" if self.direction * chunk[self.axis] >= self.first else "train"

    @property
    def test_land(self) -> str:
        """In blocks, as in "x < -224"."""
        side = f">= {self.first * SIDE}" if self.direction > 0 else f"< {(1 - self.first) * SIDE}"
        return f"{'xz'[self.axis]} {side}"


def choose_cut(by_biome: Mapping[str, Collection[Position]]) -> Cut | None:
    """Of the save's four ends, the one that leaves most biomes in both splits. None if there is no room."""
    land = set[Position]().union(*by_biome.values())
    options = []
    for axis, direction in ((0, 1), (0, -1), (1, 1), (1, -1)):
        rows = sorted(direction * chunk[axis] for chunk in land)
        first = min(rows[int(len(rows) * (1 - HELD_OUT_SHARE))], rows[-1] + 1 - LEAST_WIDTH)
        if first - rows[0] >= LEAST_WIDTH:
            cut = Cut(axis, direction, first)
            in_both = sum(len(set(map(cut.split_of, chunks))) == 2 for chunks in by_biome.values())
            options.append((in_both, rows[-1] - first, cut))
    return max(options)[-1] if options else None
