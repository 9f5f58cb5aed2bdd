"""Convolutions that compute the textbook function for less work."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from . import cpu

WIDE_CHANNELS, NARROW_CHANNELS = 64, 8  # tensor cores want channel counts in multiples of these


def on_tensor_cores(tensor: Tensor) -> bool:
    return tensor.is_cuda and torch.is_autocast_enabled("cuda")


def aligned(conv: nn.Conv2d) -> tuple[Tensor, Tensor]:
    """The weight and bias among zeros that change no result: an odd kernel, and channels to suit a GPU."""
    assert conv.bias is not None
    odd = 1 - conv.kernel_size[0] % 2
    spare_in, spare_out = (
        _spare(channels) if on_tensor_cores(conv.weight) else 0
        for channels in (conv.in_channels, conv.out_channels)
    )
    return F.pad(conv.weight, (odd, 0, odd, 0, 0, spare_in, 0, spare_out)), F.pad(conv.bias, (0, spare_out))


def _spare(channels: int) -> int:
    return -channels % (WIDE_CHANNELS if channels > WIDE_CHANNELS else NARROW_CHANNELS)


def conv_on_colours(image: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """A same-size convolution of RGB. Three channels starve tensor cores, so they get whole patches."""
    if not on_tensor_cores(image):
        return F.conv2d(image, weight, bias, padding="same")
    kernel = weight.shape[-1]
    patches = F.pad(image, [kernel // 2] * 4).unfold(2, kernel, 1).unfold(3, kernel, 1)  # N C H W k k
    rows, columns = patches.movedim(1, 3).flatten(3), weight[:, :3].flatten(1)
    spare = (0, -rows.shape[-1] % NARROW_CHANNELS)
    return F.linear(F.pad(rows, spare), F.pad(columns, spare), bias).movedim(3, 1)


def conv_after_upsampling(features: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """Nearest-neighbour x2 and then a same-size convolution (odd kernel), without the enlarged input.

    Each input pixel would be repeated over 2x2 places, so its effect is the kernel summed over 2x2
    shifts. That is a transposed convolution, for a third (7x7) or four ninths (3x3) of the work.
    """
    taller = F.pad(weight, (0, 0, 0, 1)) + F.pad(weight, (0, 0, 1, 0))
    summed = F.pad(taller, (0, 1)) + F.pad(taller, (1, 0))
    footprint = summed.flip(2, 3).transpose(0, 1)
    spread = partial(F.conv_transpose2d, features, footprint, stride=2, padding=weight.shape[-1] // 2)
    return cpu.add_bias(spread(), bias) if bias is not None and cpu.suits(features) else spread(bias)


def conv_aligned(features: Tensor, weight: Tensor, bias: Tensor | None, *geometry: Any) -> Tensor:
    """`F.conv2d`, among channels of zeros on a GPU. For odd counts cuDNN can take a far slower kernel."""
    channels_out, channels_in = weight.shape[:2]
    spare_out, spare_in = -channels_out % NARROW_CHANNELS, -channels_in % NARROW_CHANNELS
    if not (on_tensor_cores(features) and (spare_in or spare_out)):
        return F.conv2d(features, weight, bias, *geometry)
    features = F.pad(features.movedim(1, -1), (0, spare_in)).movedim(-1, 1)
    weight = F.pad(weight, (0, 0, 0, 0, 0, spare_in, 0, spare_out))
    bias = None if bias is None else F.pad(bias, (0, spare_out))
    return F.conv2d(features, weight, bias, *geometry)[:, :channels_out]


class AlignedConv(nn.Conv2d):
    """For a layer that may have few channels, such as one that takes or gives colours."""

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        return conv_aligned(input, weight, bias, self.stride, self.padding, self.dilation)


class UpConv(nn.Conv2d):
    """Nearest-neighbour x2, then a 3x3 convolution."""

    def __init__(self, channels_in: int, channels_out: int) -> None:
        super().__init__(channels_in, channels_out, 3, padding=1)

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        return conv_after_upsampling(input, weight, bias)
