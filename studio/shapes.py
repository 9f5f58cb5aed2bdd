"""What the user has painted, and the mask that it makes. Coordinates are the picture's own pixels."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import BaseModel, Field

from ..core.images import Mask

Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]


class Stroke(BaseModel, frozen=True):
    kind: Literal["brush", "eraser"]
    points: tuple[Point, ...] = Field(min_length=1, max_length=20_000)
    size: int = Field(ge=1, le=4000)


class Box(BaseModel, frozen=True):
    kind: Literal["box"]
    points: tuple[Point, Point]  # opposite corners, both inside the box


class Hud(BaseModel, frozen=True):
    kind: Literal["hud"]
    hand: bool = False


Shape = Annotated[Stroke | Box | Hud, Field(discriminator="kind")]


def paint(shapes: Sequence[Shape], size: tuple[int, int], find_hud: Callable[[bool], Mask]) -> Mask:
    """The shapes in order, on a mask of `size` (height, width)."""
    mask = np.zeros(size, np.uint8)
    for shape in shapes:
        match shape:
            case Stroke():
                path = np.array([shape.points[0], *shape.points], np.int32)  # a click is a line of no length
                cv2.polylines(mask, [path], False, (int(shape.kind == "brush"),), shape.size)
            case Box():
                cv2.rectangle(mask, *shape.points, (1,), cv2.FILLED)
            case Hud():
                mask |= find_hud(shape.hand)
    return mask.view(bool)
