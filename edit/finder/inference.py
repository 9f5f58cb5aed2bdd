"""Running the finder's networks. They are small enough that the CPU serves on every machine.

torch is imported on first use, so that a fill which finds nothing by itself can start without it.
"""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.images import Pixels
from ...core.masks import Box
from .conventions import OVERVIEW_SIZE, TEXT_MULTIPLE, with_boxes

if TYPE_CHECKING:
    from torch import nn

Chances = NDArray[np.float32]  # classes x H x W, which add up to one at each place


def thing_chances(image: Pixels, boxes: Sequence[Box] = ()) -> Chances:
    """Of each of THINGS, at half of OVERVIEW_SIZE. `boxes` point out mobs, in pixels of OVERVIEW_SIZE."""
    overview = np.asarray(cv2.resize(image, OVERVIEW_SIZE, interpolation=cv2.INTER_AREA), np.uint8)
    return _run("things", with_boxes(overview, boxes))


def text_part_chances(image: Pixels) -> Chances:
    """Of each of TEXT_PARTS, at each pixel."""
    height, width = image.shape[:2]
    below, right = (-side % TEXT_MULTIPLE for side in (height, width))
    padded = cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_REPLICATE)
    return _run("letters", padded)[:, :height, :width]


def _run(name: str, image: NDArray) -> Chances:
    import torch

    from ...model.devices import autocast

    with torch.inference_mode(), autocast(torch.device("cpu")):
        logits = _networks()[name](torch.from_numpy(image)[None].movedim(-1, 1) / 255)
        return logits[0].contiguous().softmax(0).numpy()


@functools.cache
def _networks() -> "nn.ModuleDict":
    import safetensors.torch
    import torch

    from ...model.devices import channels_last
    from .network import WEIGHTS, LetterNet, ThingNet

    with torch.device("meta"):  # No time goes into first weights that the file replaces.
        networks = torch.nn.ModuleDict({"letters": LetterNet(), "things": ThingNet()})
    networks.load_state_dict(safetensors.torch.load_file(WEIGHTS), assign=True)
    return channels_last(networks.float().eval())
