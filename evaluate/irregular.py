"""Irregular masks in bins by area, as the two-stage paper scores them: seeded strokes, or a user's folder."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from ..core.images import Mask
from ..model.masks import read_mask_folder, strokes

PAPER_BINS = 6  # tenths of the image, from 0-10% to 50-60%
STOCK = 96  # strokes, from which every mask is put together


def area_bin(mask: Mask) -> int:
    """0 for up to a tenth of the image, 1 for up to two tenths, and so on."""
    return (10 * int(np.count_nonzero(mask)) - 1) // mask.size


def bin_name(index: int) -> str:
    return f"{10 * index}-{10 * index + 10}%"


def stroke_bins(count: int, size: int, seed: int) -> dict[str, Mask]:
    """`count` masks for each of the paper's bins."""
    generator, random = torch.Generator().manual_seed(seed), np.random.default_rng(seed)
    stock = [strokes(1, size, generator, most=1)[0].numpy() for _ in range(STOCK)]
    return {
        bin_name(index): np.stack([_strokes_in_bin(stock, index, random) for _ in range(count)])
        for index in range(PAPER_BINS)
    }


def _strokes_in_bin(stock: list[Mask], index: int, random: np.random.Generator) -> Mask:
    """Add strokes until a random area is reached, and begin again if the last one overshoots the bin."""
    while True:
        mask, area = np.zeros_like(stock[0]), (index + random.uniform(0.01, 0.9)) / 10 * stock[0].size
        while np.count_nonzero(mask) < area:
            mask |= np.rot90(stock[random.integers(len(stock))], int(random.integers(4)))
        if area_bin(mask) == index:
            return mask


def folder_bins(folder: Path, count: int, size: int, seed: int) -> dict[str, Mask]:
    """`count` masks for each bin that the folder has any for. A bin with fewer repeats them."""
    bins = defaultdict(list)
    for mask in read_mask_folder(folder, size):
        bins[area_bin(mask)].append(mask)
    random = np.random.default_rng(seed)
    return {
        bin_name(index): np.resize(random.permutation(bins[index]), (count, size, size))
        for index in sorted(bins)
    }
