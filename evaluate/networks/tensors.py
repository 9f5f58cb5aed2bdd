"""How 8-bit pictures reach a network."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from ...core.images import Pixels
from ...model.tensors import from_pixels

BATCH = 16


def as_input(images: Pixels, device: torch.device) -> torch.Tensor:
    """uint8 NxHxWx3 -> float Nx3xHxW in -1..1."""
    return from_pixels(torch.tensor(images, device=device))


def batches(count: int, size: int = BATCH) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@contextmanager
def exact_inference() -> Iterator[None]:
    """No gradients, and none of the 10-bit arithmetic that NVIDIA cards use for convolutions by default."""
    with torch.inference_mode(), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        yield
