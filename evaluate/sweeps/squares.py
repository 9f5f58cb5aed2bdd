"""The sweeps' holes: a square that grows, squares that are added in two ways, and their "effective mask"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.errors import InputError
from ...core.images import Mask
from ...core.settings.sweep import SweepSettings
from ..holes import generator_for, squares
from ..samples import Samples

LEAST_GAP = 4  # pixels of the image between separate squares


def growing_squares(samples: Samples, sides: Iterable[int], seed: int | None) -> Iterator[Mask]:
    """For each side, every image's square, which holds the one before. Without a `seed` it is central.

    Small central squares all lie on the horizon, the hardest part, which would hide the effect of size.
    """
    anchors = [(0.5, 0.5) if seed is None else generator_for(name, seed).random(2) for name in samples.names]
    for side in sides:
        corners = (np.array(anchors) * (samples.size - side)).astype(int).tolist()
        yield np.stack([squares(samples.size, [(x, y, side)]) for x, y in corners])


@dataclass(frozen=True)
class Squares:
    corners: NDArray[np.int64]  # images x squares x (x, y), in the order in which they are added
    side: int
    size: int

    @property
    def most(self) -> int:
        return self.corners.shape[1]

    def first(self, count: int) -> Mask:
        """Each image's mask, once `count` squares have been added."""
        images = self.corners[:, :count].tolist()
        return np.stack([squares(self.size, [(x, y, self.side) for x, y in corners]) for corners in images])


def arrange(samples: Samples, options: SweepSettings) -> dict[str, Squares]:
    """Squares that fall anywhere, and squares in the cells of a lattice. Both begin with the same one."""
    size, side = samples.size, options.square_side
    cells = size // (side + LEAST_GAP)
    if cells < 2:
        raise InputError(
            f"Squares of {side} px have no room to lie apart in {size} px. "
            "Use a larger --size or a smaller sweep.square_side."
        )
    starts = np.round((np.arange(cells) + 0.5) * size / cells - side / 2).astype(int)
    lattice = np.array([(x, y) for y in starts for x in starts])
    at_edge = np.isin(lattice, starts[[0, -1]]).max(1)
    overlapping, separate = [], []
    for name in samples.names:
        random = generator_for(name, options.seed)
        order = random.permutation(len(lattice))
        first = order[at_edge[order].argmin()]  # an inner cell, where others can come from every side
        separate.append(lattice[[first, *order[order != first]]][: options.most_squares])
        anywhere = random.integers(0, size - side, (options.most_squares - 1, 2), endpoint=True)
        overlapping.append([lattice[first], *anywhere])
    return {
        "overlapping": Squares(np.array(overlapping), side, size),
        "separate": Squares(np.array(separate), side, size),
    }


def effective_side(mask: Mask, region: Mask) -> float:
    """The side of a lone square whose pixels lie, on average, as far from a known one as the region's do."""
    depth = cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_C, 3)[region].mean()
    return 6 * float(depth - 0.5)  # in a square of side s, the mean depth is s/6 + 1/2
