"""Full-resolution texture for a hole that the network filled in a shrunken frame.

The small fill says what belongs where. Patches of the known pixels that look like it are copied in, from the
hole's edge inwards, each chosen to continue its neighbours and joined to them along the least visible cut.
No patches are averaged, which is what keeps the blocks' pixels crisp.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...core.images import Pixels
from .canvas import Canvas, Rect, enlarged

Floats = NDArray[np.float32]
Places = NDArray[np.intp]  # Nx2: rows and columns

# In pixels of the shrunken frame.
PATCH, STRIDE = 12, 8
SHORTLIST = 32
CONTRAST_WEIGHT = 2.0
ROW_WEIGHT = 0.1
JOIN_WEIGHT = 0.5
TINT_SIGMA = 2.0
TINT_LIMIT = 24
SAMPLES = 24
CUT_SIDE = 48
JITTER = 0.2
REUSE = 0.1
LOOK_BLUR = 0.8
CUT = "graph"


def transfer_texture(frame: Canvas, guide: Pixels, rect: Rect, shrink: int, variant: int) -> Pixels:
    quilt = Quilt(frame, guide, shrink)
    if quilt.usable.any():
        corners = quilt.corners_over(rect)
        for corner, shortlist in zip(corners, quilt.shortlists(corners, variant), strict=True):
            quilt.place(corner, quilt.best_source(corner, shortlist))
    return quilt.image[: frame.hole.shape[0], : frame.hole.shape[1]]


class Quilt:
    def __init__(self, frame, guide, shrink):
        self.shrink, self.side = shrink, PATCH * shrink
        margins = [(0, small * shrink - large) for small, large in zip(guide.shape[:2], frame.hole.shape)]
        self.hole = np.pad(frame.hole, margins, "edge")
        self.image = enlarged(guide, shrink, self.hole.shape)
        np.copyto(self.image, np.pad(frame.image, [*margins, (0, 0)], "edge"), where=~self.hole[..., None])
        self.open = self.hole.copy()
        self.touched = (
            cv2.resize(self.hole.astype(np.float32), guide.shape[1::-1], interpolation=cv2.INTER_AREA) > 0
        )
        blocked = cv2.dilate(
            self.touched.view(np.uint8),
            np.ones((PATCH + 1, PATCH + 1), np.uint8),
            anchor=(0, 0),
            borderType=cv2.BORDER_CONSTANT,
            borderValue=1,
        )
        self.usable = blocked == 0
        colours = guide.astype(np.float32)
        soft = cv2.GaussianBlur(colours, (0, 0), LOOK_BLUR)
        contrast = cv2.GaussianBlur(np.abs(colours - soft).mean(axis=2), (0, 0), 1.5)
        looks = np.dstack([soft, CONTRAST_WEIGHT * contrast])
        self.looks = sliding_window_view(looks, (PATCH - 1, PATCH - 1), (0, 1))[..., ::2, ::2]
        self.placed = []
        self.used = np.zeros(self.usable.shape, np.float32)

    def corners_over(self, rect):
        axes = [
            np.unique(
                np.clip(
                    np.arange(start - PATCH // 2, end - PATCH // 2 + STRIDE // 2 + 1, STRIDE), 0, side - PATCH
                )
            )
            for start, end, side in zip(rect[:2], rect[2:], self.touched.shape)
        ]
        corners = np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, 2)
        depth = cv2.distanceTransform(self.touched.view(np.uint8), cv2.DIST_L2, 3)
        depths = sliding_window_view(depth, (PATCH, PATCH))[*corners.T].mean((1, 2))
        order = np.argsort(depths, kind="stable")
        return corners[order[depths[order] > 0]]

    def shortlists(self, corners, variant):
        self.random = np.random.default_rng(variant)
        sources = np.argwhere(self.usable)
        sources = sources[(sources % 2 == 0).all(1)] if len(sources) > 2000 else sources
        theirs, ours = (self.described(p) for p in (sources, corners))
        distances = (theirs**2).sum(1) - 2 * ours @ theirs.T
        keep = min(SHORTLIST, len(sources))
        return sources[np.argpartition(distances, keep - 1, axis=1)[:, :keep]]

    def described(self, places):
        looks = self.looks[*places.T].reshape(len(places), -1)
        return np.hstack(
            [
                looks / np.float32(np.sqrt(looks.shape[1])),
                np.float32(ROW_WEIGHT) * places[:, :1].astype(np.float32),
            ]
        )

    def best_source(self, corner, shortlist):
        s = self.shrink
        at = corner * s
        step = max(1, self.side // SAMPLES)
        window = np.s_[at[0] : at[0] + self.side : step, at[1] : at[1] + self.side : step]
        points = np.argwhere(~self.open[window]) * step
        width = self.image.shape[1]
        flat = self.image.reshape(-1, 3)
        wanted = flat.take((points + at) @ [width, 1], axis=0).astype(np.float32)
        ours = self.described(corner[None])

        def costs(sources):
            sources = sources[((sources >= 0) & (sources // s < self.usable.shape)).all(1)]
            sources = sources[self.usable[*(sources // s).T]]
            cost = ((self.described((sources + s // 2) // s) - ours) ** 2).sum(1)
            if len(points):
                found = flat.take((sources @ [width, 1])[:, None] + points @ [width, 1], axis=0)
                cost += JOIN_WEIGHT * ((found - wanted) ** 2).mean((1, 2))
            return sources, cost

        continued = [at + offset for other, offset in self.placed if np.abs(other - corner).max() <= STRIDE]
        sources, cost = costs(np.vstack([shortlist * s, *continued]))
        cost *= (1 + JITTER * self.random.random(len(cost))) * (1 + REUSE * self.used[*(sources // s).T])
        best = sources[cost.argmin()]
        around = np.argwhere(np.ones((3, 3))) - 1
        reach = s
        while reach >= 1:
            sources, cost = costs(best + around * reach)
            best, reach = sources[cost.argmin()], reach // 2
        self.placed.append((corner, best - at))
        y, x = best // s
        self.used[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5] += 1
        return best

    def place(self, corner, source):
        at = corner * self.shrink
        window = Rect(*at, *(at + self.side)).slices
        old, opened, hole = self.image[window], self.open[window], self.hole[window]
        if not opened.any():
            return
        new = self.image[Rect(*source, *(source + self.side)).slices].astype(np.float32)
        tint = cv2.resize(old - new, (PATCH, PATCH), interpolation=cv2.INTER_AREA)
        tint = np.clip(cv2.GaussianBlur(tint, (0, 0), TINT_SIGMA), -TINT_LIMIT, TINT_LIMIT)
        new = np.clip(new + cv2.resize(tint, (self.side, self.side)), 0, 255)
        take = opened | (hole & _cut(old, new, opened))
        np.copyto(old, new.round().astype(np.uint8), where=take[..., None])
        opened[:] = False


def _cut(old, new, opened):
    if CUT == "none":
        return opened
    side = min(CUT_SIDE, len(old))

    def small(v):
        return cv2.resize(v.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)

    settled = small(opened) == 0
    inner = np.zeros((side, side), np.uint8)
    inner[1:-1, 1:-1] = 255
    masks = [settled.astype(np.uint8) * 255, inner | (~settled * np.uint8(255))]
    masks = cv2.detail.GraphCutSeamFinder("COST_COLOR").find(
        [small(old), small(new)], [(0, 0), (0, 0)], masks
    )
    return cv2.resize(masks[1].get(), old.shape[:2]) > 127
