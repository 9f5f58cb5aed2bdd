"""Inception v3 (Szegedy et al., 2016) up to its 2,048 pooled features, for the Fréchet distance.

These are torchvision's ImageNet weights, as timm publishes them. The standard FID uses TensorFlow's
weights of 2015, so its figures and ours cannot be compared.
"""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch.nn.utils.fusion import fuse_conv_bn_weights

from ...core.images import Pixels
from .tensors import as_input, exact_inference

REPOSITORY, MEGABYTES = "timm/inception_v3.tv_in1k", 96
INPUT_SIDE = 299
FEATURES = 2048
BATCH_NORM_EPSILON = 1e-3
BATCH_NORM_PARTS = ("running_mean", "running_var", "weight", "bias")


class Inception:
    def __init__(self, weights: Path, device: torch.device) -> None:
        stored = load_file(weights)
        self.device = device
        self.layers = {}  # each convolution with its batch norm folded in
        for name in (key.removesuffix(".conv.weight") for key in stored if key.endswith(".conv.weight")):
            mean, variance, gain, shift = (stored[f"{name}.bn.{part}"] for part in BATCH_NORM_PARTS)
            kernel, bias = fuse_conv_bn_weights(
                stored[f"{name}.conv.weight"], None, mean, variance, BATCH_NORM_EPSILON, gain, shift
            )
            self.layers[name] = kernel.to(device, memory_format=torch.channels_last), bias.to(device)

    @exact_inference()
    def describe(self, images: Pixels) -> NDArray[np.float32]:
        """uint8 NxHxWx3 -> N x 2048."""
        x = F.interpolate(as_input(images, self.device), size=INPUT_SIDE, mode="bilinear")
        x = self._stem(x)
        for block in ("Mixed_5b", "Mixed_5c", "Mixed_5d"):
            x = self._mix_35(x, block)
        x = self._halve(x, ["Mixed_6a.branch3x3"], _numbered("Mixed_6a.branch3x3dbl", 3))
        for block in ("Mixed_6b", "Mixed_6c", "Mixed_6d", "Mixed_6e"):
            x = self._mix_17(x, block)
        x = self._halve(x, _numbered("Mixed_7a.branch3x3", 2), _numbered("Mixed_7a.branch7x7x3", 4))
        for block in ("Mixed_7b", "Mixed_7c"):
            x = self._mix_8(x, block)
        return x.mean((2, 3)).cpu().numpy()

    def _stem(self, x: torch.Tensor) -> torch.Tensor:
        x = self._conv(self._conv(x, "Conv2d_1a_3x3", stride=2, padding="valid"), "Conv2d_2a_3x3", 1, "valid")
        x = F.max_pool2d(self._conv(x, "Conv2d_2b_3x3"), 3, stride=2)
        x = self._conv(self._conv(x, "Conv2d_3b_1x1"), "Conv2d_4a_3x3", padding="valid")
        return F.max_pool2d(x, 3, stride=2)

    def _mix_35(self, x: torch.Tensor, block: str) -> torch.Tensor:
        """A block at 35x35."""
        five = self._chain(x, _numbered(f"{block}.branch5x5", 2))
        double_three = self._chain(x, _numbered(f"{block}.branch3x3dbl", 3))
        return self._join(x, block, five, double_three)

    def _mix_17(self, x: torch.Tensor, block: str) -> torch.Tensor:
        """A block at 17x17, where each 7x7 is a row and then a column."""
        seven = self._chain(x, _numbered(f"{block}.branch7x7", 3))
        double_seven = self._chain(x, _numbered(f"{block}.branch7x7dbl", 5))
        return self._join(x, block, seven, double_seven)

    def _mix_8(self, x: torch.Tensor, block: str) -> torch.Tensor:
        """A block at 8x8, where each branch ends in a row beside a column."""
        three = self._conv(x, f"{block}.branch3x3_1")
        double_three = self._chain(x, _numbered(f"{block}.branch3x3dbl", 2))
        return self._join(
            x,
            block,
            *(self._conv(three, f"{block}.branch3x3_2{end}") for end in "ab"),
            *(self._conv(double_three, f"{block}.branch3x3dbl_3{end}") for end in "ab"),
        )

    def _join(self, x: torch.Tensor, block: str, *branches: torch.Tensor) -> torch.Tensor:
        """A block's own branches, between the two that every block has."""
        pooled = self._conv(F.avg_pool2d(x, 3, stride=1, padding=1), f"{block}.branch_pool")
        return torch.cat([self._conv(x, f"{block}.branch1x1"), *branches, pooled], 1)

    def _halve(self, x: torch.Tensor, *branches: list[str]) -> torch.Tensor:
        strided = [self._conv(self._chain(x, names), last, 2, "valid") for *names, last in branches]
        return torch.cat([*strided, F.max_pool2d(x, 3, stride=2)], 1)

    def _chain(self, x: torch.Tensor, names: list[str]) -> torch.Tensor:
        for name in names:
            x = self._conv(x, name)
        return x

    def _conv(self, x: torch.Tensor, name: str, stride: int = 1, padding: str = "same") -> torch.Tensor:
        return F.conv2d(x, *self.layers[name], stride=stride, padding=padding).relu_()


def _numbered(branch: str, layers: int) -> list[str]:
    return [f"{branch}_{number}" for number in range(1, layers + 1)]
