"""A picture that things are drawn on, with a record of which pixels they took."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.captures import THINGS
from ...core.images import Pixels
from .inks import Sprite, Voxels
from .raster import draw_shadow, draw_sprite, draw_voxels
from .transforms import Matrix, move


class Thing(IntEnum):
    """The values of the `things` layer."""

    HAND = THINGS.index("hand")
    HUD = THINGS.index("hud")
    TEXT = THINGS.index("text")
    MOB = THINGS.index("mob")
    BAND = len(THINGS)  # The see-through ground of text, where it hides no other thing. It is stored as text.


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float


Lighting = NDArray[np.float64]  # 4x3, with the rows that `draw_voxels` names


class Framebuffer:
    """It starts as a copy of `colour`. Solids are drawn with `samples` rays along each side of a pixel."""

    def __init__(self, colour: Pixels, samples: int = 1) -> None:
        self.colour, self.samples = colour.copy(), samples
        self.height, self.width = colour.shape[:2]
        self.labels = np.zeros((self.height, self.width), np.uint8)
        self._depth, self._focal = np.empty(self.labels.shape, np.float32), 1.0

    def start_solids(self, fov: float, depth: NDArray[np.float32] | float = math.inf) -> None:
        """From now on solids are seen through a lens of `fov`, where they are nearer than `depth`."""
        self._focal, self._depth[:] = self.height / 2 / math.tan(math.radians(fov) / 2), depth

    def solid(self, voxels: Voxels, matrix: Matrix, lighting: Lighting, thing: Thing) -> None:
        """`matrix` takes the voxels, whose side is 1, to camera space."""
        target = self.colour, self.labels, self._depth, self._focal, self.samples
        draw_voxels(*target, voxels, matrix, lighting, thing.value)

    def shadow(self, feet: Matrix, radius: float, darkness: float) -> None:
        """`feet` takes the origin to the shadow's middle in camera space, and keeps lengths."""
        corner = feet @ move(-radius, 0, -radius)
        draw_shadow(
            self.colour, self.labels, self._depth, self._focal, corner, radius, darkness, Thing.MOB.value
        )

    def sprite(self, sprite: Sprite, place: Rectangle, thing: Thing, inverts: bool = False) -> None:
        """With `inverts`, its shape turns what lies behind into its negative, as the crosshair does."""
        if sprite.size and place.width > 0 and place.height > 0:
            left, top, width, height = map(float, place)
            sprite = np.ascontiguousarray(sprite)
            draw_sprite(
                self.colour,
                self.labels,
                sprite,
                left,
                top,
                width,
                height,
                inverts,
                thing.value,
                thing != Thing.BAND,
            )
