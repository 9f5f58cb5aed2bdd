"""Makes frames as varied as players' screenshots are: in scale, shape, colour and compression.

Pictures here are Nx3xHxW in -1..1.
"""

import math
from functools import cache

import numpy as np
import torch
from torch import Generator, Tensor
from torch.nn import functional as F

from ..masks import uniform
from ..tensors import HALF_RANGE

SMALLEST_CROP = 0.55  # of the side, for a stretched view
JPEG_OVERSIZE = 1.4  # pictures are often compressed first and shrunk afterwards
JPEG_COARSENESS = (0.15, 0.8)  # about quality 92 to 60
TO_YCBCR = ((0.299, 0.587, 0.114), (-0.168736, -0.331264, 0.5), (0.5, -0.418688, -0.081312))
STRANGE_COLOURS_SHARE = 0.08


def flipped(images: Tensor, generator: Generator) -> Tensor:
    return torch.where(uniform(generator, (0, 1), len(images), 1, 1, 1) < 0.5, images.flip(3), images)


def varied(images: Tensor, size: int, generator: Generator, rng: np.random.Generator) -> Tensor:
    """Shuffled views of size x size: whole frames, compressed ones, stretched crops and unscaled crops."""
    side = images.shape[-1]
    whole, compressed, stretched, unscaled = images.tensor_split(4)
    oversize = 16 * math.ceil(min(size * JPEG_OVERSIZE, side) / 16)
    height, width = rng.integers(max(size, round(SMALLEST_CROP * side)), side, 2, endpoint=True).tolist()
    views = [
        resized(whole, size),
        resized(jpeg(resized(compressed, oversize), generator), size),
        resized(cropped(stretched, height, width, generator), size),
        cropped(unscaled, size, size, generator),
    ]
    order = torch.randperm(len(images), generator=generator, device=images.device)
    return recoloured(torch.cat(views)[order], generator)


def resized(images: Tensor, size: int) -> Tensor:
    if images.shape[2:] == (size, size):
        return images
    return F.interpolate(images, (size, size), mode="bicubic", antialias=True)


def cropped(images: Tensor, height: int, width: int, generator: Generator) -> Tensor:
    """Each image's own random window."""
    count, side, device = len(images), images.shape[-1], images.device
    top, left = (
        uniform(generator, (0, side - extent + 1), count, 1, 1).long().clamp(max=side - extent)
        for extent in (height, width)
    )
    rows, columns = (
        top + torch.arange(height, device=device)[:, None],
        left + torch.arange(width, device=device),
    )
    return images.permute(0, 2, 3, 1)[
        torch.arange(count, device=device)[:, None, None], rows, columns
    ].permute(0, 3, 1, 2)


def recoloured(images: Tensor, generator: Generator) -> Tensor:
    """Other brightness, gamma, saturation and tint. A few swap channels, for blocks that we never draw."""
    count = len(images)
    light = (images.clamp(-1, 1) + 1) / 2
    light = torch.where(
        uniform(generator, (0, 1), count, 1, 1, 1) < STRANGE_COLOURS_SHARE, light.flip(1), light
    )
    light = light.mean(1, keepdim=True).lerp(light, uniform(generator, (0.85, 1.15), count, 1, 1, 1))
    gain = uniform(generator, (0.85, 1.1), count, 1, 1, 1) * uniform(generator, (0.96, 1.04), count, 3, 1, 1)
    return (light * gain).clamp(0, 1) ** uniform(generator, (0.85, 1.15), count, 1, 1, 1) * 2 - 1


def jpeg(images: Tensor, generator: Generator) -> Tensor:
    """What JPEG does (sides multiples of 16): halve the colour planes, and round 8x8 cosine transforms."""
    to_ycbcr, to_rgb, cosines, frequency = _jpeg_tables(images.device)
    luma, chroma = torch.einsum("dc,nchw->ndhw", to_ycbcr, images).split([1, 2], 1)
    coarseness = uniform(generator, JPEG_COARSENESS, len(images), 1, 1, 1, 1, 1) / HALF_RANGE

    def rounded(planes: Tensor, steps: Tensor) -> Tensor:
        blocks = planes.unflatten(3, (-1, 8)).unflatten(2, (-1, 8)).transpose(3, 4)
        spectrum = ((cosines @ blocks @ cosines.T) / steps).round() * steps
        return (cosines.T @ spectrum @ cosines).transpose(3, 4).reshape(planes.shape)

    # The steps grow with frequency about as those of the standard's example tables do.
    luma = rounded(luma, coarseness * (10 + 1.1 * frequency**2).clamp(max=110))
    chroma = rounded(F.avg_pool2d(chroma, 2), coarseness * (17 + 3.2 * frequency**2).clamp(max=99))
    chroma = F.interpolate(chroma, scale_factor=2.0, mode="bilinear")
    return torch.einsum("cd,ndhw->nchw", to_rgb, torch.cat([luma, chroma], 1))


@cache
def _jpeg_tables(device: torch.device) -> list[Tensor]:
    index, to_ycbcr = torch.arange(8.0), torch.tensor(TO_YCBCR)
    cosines = F.normalize(torch.cos(index[:, None] * (index + 0.5) * math.pi / 8), dim=1)
    return [table.to(device) for table in (to_ycbcr, to_ycbcr.inverse(), cosines, index[:, None] + index)]
