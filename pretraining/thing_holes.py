"""Writes the masks that tuning.toml trains on: python -m pretraining.thing_holes

Half are shaped like hands, HUDs, letters and mobs, in the windows and at the scales at which `fill` shows
them to the network. The rest are the holes that it already knows, so that it forgets none.
"""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from mcfill.capture.endless import Lane, endless_views
from mcfill.capture.pipeline import sources_of
from mcfill.capture.things import Composite
from mcfill.core.captures import THINGS
from mcfill.core.images import Mask, save_png
from mcfill.core.masks import grown
from mcfill.core.settings.capture import CaptureSettings
from mcfill.core.settings.toml import load_settings
from mcfill.model.fillers.windows import THICKEST_HOLE
from mcfill.model.masks import mixed
from mcfill.model.networks import Recipe

SCREENSHOTS = CaptureSettings(seed=["930000"], size="1280x720", distance=48, mobs=True, overlays=True)
MARGINS = {"hand": 8, "hud": 5, "text": 1, "mob": 6}  # in pixels of those
COUNT, SIZE = 1000, Recipe.size


def holes_in(picture: Composite, rng: np.random.Generator) -> Iterator[Mask]:
    """A window on each kind of thing. The bands of text are undone and not filled, so they are no holes."""
    for name, margin in MARGINS.items():
        hole = grown((picture.things == THINGS.index(name)) & ~picture.bands, margin)
        if hole.any():
            thickness = 2 * cv2.distanceTransform(hole.view(np.uint8), cv2.DIST_L2, 3).max()
            side = min(SIZE * math.ceil(thickness / (THICKEST_HOLE * SIZE)), len(hole))
            top, left = np.clip(rng.choice(np.argwhere(hole)) - side // 2, 0, np.subtract(hole.shape, side))
            window = hole[top : top + side, left : left + side] * np.uint8(255)
            yield cv2.resize(window, (SIZE, SIZE), interpolation=cv2.INTER_AREA) > 0


def main() -> None:
    rng = np.random.default_rng(0)
    views = endless_views(sources_of(SCREENSHOTS), SCREENSHOTS, Lane(), 1)
    frames = filter(None, (site.take(view) for site, view in views))
    shaped = itertools.islice((hole for taken in frames for hole in holes_in(taken.picture, rng)), COUNT)
    usual = mixed(COUNT, SIZE, torch.Generator().manual_seed(0)).numpy()
    folder = Path(load_settings(Path(__file__).with_name("tuning.toml")).train.masks or "")
    for number, hole in enumerate([*shaped, *usual]):
        save_png(folder / f"{number:04}.png", hole * np.uint8(255))


if __name__ == "__main__":
    main()
