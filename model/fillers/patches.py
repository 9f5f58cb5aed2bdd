"""Finding the known patch that best suits a place in the hole."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.images import Mask, Pixels

Places = NDArray[np.intp]  # the (row, column) of a patch's top left corner, or N of them
Floats = NDArray[np.float32]

# In pixels of the guide.
PATCH = 12
LOOK_SIGMA, LOOK_STEP = 0.8, 2  # patches are compared a little blurred, at every other pixel
CONTRAST_SIGMA = 1.5

# A cost is a mean squared difference in levels of 8-bit colour. These say what else counts, and how much.
CONTRAST_WEIGHT = 6.0  # without it, the plainest patches would win
ROW_WEIGHT = 0.3  # in other rows, blocks are nearer or farther, and so of another size
JOIN_WEIGHT = 0.15  # agreeing with the finished pixels, at full resolution
REUSE_PENALTY = 0.1
LUCK = 0.2  # how far chance may raise a cost, which is what makes variants differ

MOST_SOURCES = 16_000
BANDS, SHORTLIST = 128, 24  # the best of each upright band compete, so that a shortlist is varied
JOIN_SAMPLES = 12  # on a side
NUDGES = np.argwhere(np.ones((3, 3))) - 1


class PatchFinder:
    def __init__(self, quilt: Pixels, guide: Pixels, touched: Mask, variant: int) -> None:
        """`quilt` is the frame as it is being filled. `touched` marks the guide's pixels with any hole."""
        self.quilt, self.shrink = quilt, len(quilt) // len(guide)
        self.random = np.random.default_rng(variant)
        reach = np.ones((PATCH + 1, PATCH + 1), np.uint8)  # a source may start inside a pixel of the guide
        spoilt = cv2.dilate(
            touched.view(np.uint8), reach, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT, borderValue=(1,)
        )
        self.usable = spoilt == 0  # where a wholly known patch starts
        self.uses = np.zeros(touched.shape, np.float32)
        self.offsets = np.zeros((*touched.shape, 2), np.intp)  # from the last patch here to its source

        colours = guide.astype(np.float32)
        soft = cv2.GaussianBlur(colours, (0, 0), LOOK_SIGMA)
        contrast = cv2.GaussianBlur(
            cv2.cvtColor(np.abs(colours - soft), cv2.COLOR_RGB2GRAY), (0, 0), CONTRAST_SIGMA
        )
        self.looks = np.dstack([soft, CONTRAST_WEIGHT * contrast])
        self.look_points = np.argwhere(np.ones((PATCH // LOOK_STEP,) * 2)) * LOOK_STEP + LOOK_STEP // 2

    def shortlists(self, corners: Places) -> Places:
        """For each corner, the sources that look most like the guide there: N x SHORTLIST x 2."""
        sources = np.argwhere(self.usable.T)[:, ::-1]
        per_band = math.ceil(min(len(sources), MOST_SOURCES) / BANDS)
        sources = sources[np.linspace(0, len(sources) - 1, BANDS * per_band).astype(np.intp)]
        theirs = self._describe(sources)
        costs = (-2 * self._describe(corners)) @ theirs.T
        costs += np.einsum("ij,ij->i", theirs, theirs)
        winners = costs.reshape(len(corners), BANDS, per_band).argmin(axis=2) + per_band * np.arange(BANDS)
        best = np.take_along_axis(costs, winners, axis=1).argsort(axis=1)[:, :SHORTLIST]
        return sources[np.take_along_axis(winners, best, axis=1)]

    def best_source(self, corner: Places, shortlist: Places, finished: Mask) -> Places:
        """The source, at full resolution, for a patch of which the `finished` pixels are already there."""
        target, step = corner * self.shrink, max(1, len(finished) // JOIN_SAMPLES)
        points = np.argwhere(finished[::step, ::step]) * step
        wanted_look, wanted = self._describe(corner[None]), _gather(self.quilt, target[None], points)

        def costs_of(sources: Places) -> Floats:
            nearest = (sources + self.shrink // 2) // self.shrink
            look = np.square(self._describe(nearest) - wanted_look).sum(axis=1)
            join = np.square(_gather(self.quilt, sources, points) - wanted).sum(axis=1) / max(wanted.size, 1)
            return look + JOIN_WEIGHT * join

        area = np.s_[corner[0] : corner[0] + PATCH, corner[1] : corner[1] + PATCH]
        continuations = target + self.offsets[area][:: PATCH // 2 - 1, :: PATCH // 2 - 1].reshape(-1, 2)
        sources = self._known(np.vstack([shortlist * self.shrink, continuations]))
        handicap = 1 + LUCK * self.random.random(len(sources))
        handicap *= 1 + REUSE_PENALTY * self.uses[*(sources // self.shrink).T]
        best, reach = sources[np.argmin(costs_of(sources) * handicap)], self.shrink
        while reach:
            sources = self._known(best + reach * NUDGES)
            best, reach = sources[costs_of(sources).argmin()], reach // 2

        self.offsets[area] = best - target
        row, column = np.maximum(best // self.shrink - PATCH // 3, 0)
        self.uses[row : row + 2 * PATCH // 3, column : column + 2 * PATCH // 3] += 1
        return best

    def _known(self, sources: Places) -> Places:
        """Those of the full-resolution sources that lie wholly on known pixels."""
        sources = sources[((sources >= 0) & (sources < self.quilt.shape[:2])).all(axis=1)]
        return sources[self.usable[*(sources // self.shrink).T]]

    def _describe(self, corners: Places) -> Floats:
        """One vector for each patch of the guide, such that squared distances between them are costs."""
        looks = _gather(self.looks, corners, self.look_points)
        rows = (ROW_WEIGHT * corners[:, :1]).astype(np.float32)
        return np.hstack([looks / looks.shape[1] ** 0.5, rows])


def _gather(image: NDArray, corners: Places, points: Places) -> Floats:
    """The values at `points` from each corner, as corners x (points * channels)."""
    strides = (image.shape[1], 1)
    values = image.reshape(-1, image.shape[2]).take((corners @ strides)[:, None] + points @ strides, axis=0)
    return values.reshape(len(corners), -1).astype(np.float32, copy=False)
