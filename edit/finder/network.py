"""The small U-Nets that label pixels: one a whole screenshot's things, and one the letters of its text."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.captures import THINGS
from ...model.networks.unet_blocks import AttentionBlock
from .conventions import TEXT_PARTS

WEIGHTS = Path(__file__).with_name("finder.safetensors")


def _conv(channels_in: int, channels_out: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    padding = (kernel - 1) // 2
    conv = nn.Conv2d(channels_in, channels_out, kernel, stride, padding, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(channels_out), nn.ReLU(inplace=True))


class Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(_conv(width, width), _conv(width, width))

    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


class Segmenter(nn.Module):
    """NxCxHxW planes -> N x classes x H/2 x W/2 logits with a `stride` of 4, and full-sized ones with 2."""

    def __init__(
        self, planes: int, classes: int, stride: int, widths: Sequence[int], bottom: nn.Module
    ) -> None:
        super().__init__()
        pairs = list(pairwise(widths))
        self.stem = nn.Sequential(_conv(planes, widths[0], stride + 2, stride), _conv(widths[0], widths[0]))
        self.down = nn.ModuleList(
            nn.Sequential(_conv(fine, coarse, 4, 2), Residual(coarse)) for fine, coarse in pairs
        )
        self.bottom = bottom
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in reversed(pairs))
        self.merge = nn.ModuleList(_conv(fine, fine) for fine, _ in reversed(pairs))
        self.head = nn.Sequential(nn.Conv2d(widths[0], 4 * classes, 1), nn.PixelShuffle(2))

    def forward(self, planes: Tensor) -> Tensor:
        skips = [self.stem(planes)]
        for level in self.down:
            skips.append(level(skips[-1]))
        features = self.bottom(skips.pop())
        for narrow, merge in zip(self.narrow, self.merge, strict=True):
            features = merge(F.interpolate(narrow(features), scale_factor=2.0) + skips.pop())
        return self.head(features).float()


class ThingNet(Segmenter):
    """Screenshots of OVERVIEW_SIZE (Nx4xHxW in 0..1) -> logits of THINGS, at half that size.

    After the colours comes a plane that is 1 in a box that the user has drawn around a mob.
    """

    def __init__(self) -> None:
        super().__init__(7, len(THINGS), 4, (32, 48, 96, 128), AttentionBlock(128))

    def forward(self, planes: Tensor) -> Tensor:
        # The game draws each thing in its own part of the screen, so the network is told where it looks.
        count, _, height, width = planes.shape
        ramps = (torch.linspace(-1, 1, side, device=planes.device) for side in (height, width))
        down, across = torch.meshgrid(*ramps, indexing="ij")
        places = torch.stack([down, across, across.abs()], -1).expand(count, -1, -1, -1)
        lifted = planes.sqrt() * 4 - 2  # The root brings out a dark hand in a dark cave.
        return super().forward(torch.cat([lifted.movedim(1, -1), places], -1).movedim(-1, 1))


class LetterNet(Segmenter):
    """Parts of a screenshot at full size (Nx3xHxW in 0..1) -> logits of TEXT_PARTS."""

    def __init__(self) -> None:
        super().__init__(3, len(TEXT_PARTS), 2, (16, 32, 48, 64), nn.Identity())

    def forward(self, planes: Tensor) -> Tensor:
        return super().forward(planes * 4 - 2)
