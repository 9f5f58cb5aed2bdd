"""How 8-bit pictures reach a network."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from ...core.images import Pixels

BATCH = 16


def unit_range(images: Pixels, device: torch.device) -> torch.Tensor:
    """uint8 NxHxWx3 -> float Nx3xHxW in 0..1."""
    return torch.tensor(images, device=device).permute(0, 3, 1, 2) / 255


def batches(count: int, size: int = BATCH) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@contextmanager
def exact_inference() -> Iterator[None]:
    """No gradients, and none of the 10-bit arithmetic that NVIDIA cards use for convolutions by default."""
    with torch.inference_mode(), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        yield
