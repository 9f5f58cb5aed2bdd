"""Loss terms that several models use."""

import torch
from torch import Tensor


def hole_weights(hole: Tensor, hole_weight: float) -> Tensor:
    """Weights with a mean of one, by which a pixel in the hole counts as `hole_weight` known ones.

    The papers weigh all pixels alike (1), which spends a short run on copying the known ones.
    """
    weights = 1 + (hole_weight - 1) * hole
    return weights / weights.mean()


def favouring_hole(errors: Tensor, hole: Tensor, hole_weight: float) -> Tensor:
    """The mean error, by `hole_weights`."""
    return (errors * hole_weights(hole, hole_weight)).mean()


def summed_l1(ours: list[Tensor], theirs: list[Tensor]) -> Tensor:
    """The mean absolute difference of each pair of layers, added up."""
    return torch.stack(
        [(a - b).abs().mean(dtype=torch.float32) for a, b in zip(ours, theirs, strict=True)]
    ).sum()
