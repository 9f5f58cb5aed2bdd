"""Between pictures as files hold them and as networks take them."""

import torch
from torch import Tensor

HALF_RANGE = 127.5  # levels of 8-bit colour per unit of the networks' -1..1


def from_pixels(pixels: Tensor) -> Tensor:
    """uint8 NxHxWx3 -> float Nx3xHxW in -1..1, channels-last in memory."""
    return pixels.permute(0, 3, 1, 2) / HALF_RANGE - 1


def to_pixels(image: Tensor) -> Tensor:
    """float Nx3xHxW in -1..1 -> uint8 NxHxWx3."""
    return ((image.float() + 1) * HALF_RANGE).round().clamp(0, 255).to(torch.uint8).permute(0, 2, 3, 1)


def paste(fill: Tensor, image: Tensor, hole: Tensor) -> Tensor:
    """`fill` in the hole and `image` elsewhere."""
    return torch.where(hole.bool(), fill, image)


def mean_in(region: Tensor, values: Tensor) -> Tensor:
    """Each image's mean of `values` (NxCxHxW) over `region` (Nx1xHxW weights) and over channels."""
    return (values * region).mean((1, 2, 3)) / region.mean((1, 2, 3)).clamp(min=1e-9)


def hole_psnr(truth: Tensor, filled: Tensor, hole: Tensor) -> Tensor:
    """Each image's PSNR in dB over its hole alone, from uint8 NxHxWx3 pictures and bool NxHxW holes.

    The mean squared error is floored at one level, so a perfect patch of sky cannot outweigh the rest.
    """
    errors = (truth.float() - filled.float()).square().permute(0, 3, 1, 2)
    return 10 * torch.log10(255**2 / mean_in(hole[:, None].float(), errors).clamp(min=1))
