"""What every filler promises: it never sees inside the hole, and changes nothing outside it."""

from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np

from ...core.images import Mask, Pixels


class Filler(ABC):
    name: str
    weights: Path | None = None  # the file that it was loaded from

    def fill(self, image: Pixels, mask: Mask, sharpness: float = 1.0, variant: int = 0) -> Pixels:
        """Fill an image of any size: uint8 HxWx3 and bool HxW (True = hole) -> uint8 HxWx3."""
        return self.fill_batch(image[None], mask[None], sharpness, variant)[0]

    def fill_batch(self, images: Pixels, masks: Mask, sharpness: float = 1.0, variant: int = 0) -> Pixels:
        """Fill whole frames at their very resolution: uint8 NxHxWx3 and bool NxHxW -> uint8 NxHxWx3."""
        holes = masks[..., None]
        return np.where(holes, self.predict(images * ~holes, masks, sharpness, variant), images)

    def stages(self, images: Pixels, masks: Mask) -> dict[str, Pixels]:
        """Like `fill_batch`, with every output: "fill", and any of "smooth", "coarse" and "edges"."""
        return {"fill": self.fill_batch(images, masks)}

    @abstractmethod
    def predict(self, images: Pixels, masks: Mask, sharpness: float, variant: int) -> Pixels:
        """A guess at NxHxWx3 frames whose holes are black. Only the pixels in the holes are used."""
