"""Convolutions that compute the textbook function for less work."""

from torch import Tensor, nn
from torch.nn import functional as F


def conv_after_upsampling(features: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """Nearest-neighbour x2 and then a same-size convolution (odd kernel), without the enlarged input.

    Each input pixel would be repeated over 2x2 places, so its effect is the kernel summed over 2x2
    shifts. That is a transposed convolution, for a third (7x7) or four ninths (3x3) of the work.
    """
    taller = F.pad(weight, (0, 0, 0, 1)) + F.pad(weight, (0, 0, 1, 0))
    summed = F.pad(taller, (0, 1)) + F.pad(taller, (1, 0))
    footprint = summed.flip(2, 3).transpose(0, 1)
    return F.conv_transpose2d(features, footprint, bias, stride=2, padding=weight.shape[-1] // 2)


class UpConv(nn.Conv2d):
    """Nearest-neighbour x2, then a 3x3 convolution."""

    def __init__(self, channels_in: int, channels_out: int) -> None:
        super().__init__(channels_in, channels_out, 3, padding=1)

    def forward(self, input: Tensor) -> Tensor:
        return conv_after_upsampling(input, self.weight, self.bias)
