"""Faster forms of the layers that torch trains slowly on a CPU in bfloat16.

Each computes the same function as the textbook form that stands beside its call.
"""

import sys
from functools import lru_cache
from types import ModuleType
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from ..devices import use_threads

CHANNELS_LAST = torch.channels_last
MOST_ATTENDED_PLACES = 1024  # beyond this, the table of all scores would take too much memory


def suits(tensor: Tensor) -> bool:
    """Whether this weight, or these features, are being trained on a CPU in bfloat16."""
    is_training = tensor.requires_grad and torch.is_grad_enabled() and not torch.compiler.is_compiling()
    return is_training and tensor.is_cpu and torch.is_autocast_enabled("cpu")


def suits_kernels(tensor: Tensor) -> bool:
    """Only on Linux does numba run on torch's own threads. Two sets would compete for the cores."""
    return suits(tensor) and sys.platform == "linux"


def gated_conv(conv: nn.Conv2d, features: Tensor) -> Tensor:
    """The ELU of the first half of the convolution's channels, times the sigmoid of the second half.

    The filters are shuffled so that each value lands beside its gate. One flat loop then serves any width.
    """
    return _Gate.apply(conv._conv_forward(features, *_Pair.apply(conv.weight, conv.bias)))


def layer_norm(features: Tensor) -> Tensor:
    """Over the last axis. torch's own spends most of its time on starting each short row."""
    return _Normalise.apply(features.bfloat16().contiguous())


def instance_norm(features: Tensor) -> Tensor:
    """A batch norm of each picture alone. Only that kernel is fast on channels-last memory."""
    return torch.cat([F.batch_norm(picture, None, None, training=True) for picture in features.split(1)])


def attention(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """Two matrix products, whose backward pass is five times as fast as the fused kernel's."""
    if keys.shape[-2] > MOST_ATTENDED_PLACES:
        return F.scaled_dot_product_attention(queries, keys, values)
    return (queries * queries.shape[-1] ** -0.5 @ keys.mT).softmax(-1) @ values


def add_bias(features: Tensor, bias: Tensor) -> Tensor:
    """To NxCxHxW, a whole row at a time. A transposed convolution's own bias doubles its time."""
    pixels = features.movedim(1, -1)
    rows = pixels.flatten(2) + bias.to(features.dtype).repeat(features.shape[3])
    return rows.view(pixels.shape).movedim(-1, 1)


class _Pair(torch.autograd.Function):
    """Two halves of the first axis -> alternate rows, in bfloat16."""

    @staticmethod
    def forward(ctx: Any, *parameters: Tensor) -> tuple[Tensor, ...]:
        return tuple(_dealt(parameter, 2, torch.bfloat16) for parameter in parameters)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor, ...]:
        return tuple(_dealt(gradient, len(gradient) // 2, torch.float32) for gradient in upstream)


def _dealt(rows: Tensor, piles: int, dtype: torch.dtype) -> Tensor:
    """Cut the rows into equal piles, and take one from each in turn."""
    out, rest = torch.empty_like(rows, dtype=dtype), rows.shape[1:]
    out.view(-1, piles, *rest).copy_(rows.view(piles, -1, *rest).transpose(0, 1))
    return out


class _Gate(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pairs: Tensor) -> Tensor:
        ctx.save_for_backward(pairs)
        count, channels, height, width = pairs.shape
        out = torch.empty(count, channels // 2, height, width, dtype=pairs.dtype, memory_format=CHANNELS_LAST)
        _kernels().gate(_flat(pairs).view(np.uint32), _flat(out))
        return out

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> Tensor:
        (pairs,) = ctx.saved_tensors
        out = torch.empty_like(pairs, memory_format=CHANNELS_LAST)
        _kernels().gate_gradient(_flat(pairs).view(np.uint32), _flat(upstream[0]), _flat(out).view(np.uint32))
        return out


class _Normalise(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, features: Tensor) -> Tensor:
        out = torch.empty_like(features)
        ctx.gains = np.empty(features.shape[:-1].numel(), np.float32)
        _kernels().normalise(_rows(features), _rows(out), ctx.gains)
        ctx.save_for_backward(out)
        return out

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> Tensor:
        (normalised,) = ctx.saved_tensors
        out = torch.empty_like(normalised)
        _kernels().normalise_gradient(_rows(normalised), ctx.gains, _rows(upstream[0]), _rows(out))
        return out


def _flat(features: Tensor) -> NDArray[np.uint16]:
    """The memory of NxCxHxW, place by place. numpy has no bfloat16, so it gets the bits."""
    bits = features.contiguous(memory_format=CHANNELS_LAST).view(torch.uint16).numpy()
    return bits.transpose(0, 2, 3, 1).reshape(-1)


def _rows(features: Tensor) -> NDArray[np.uint16]:
    """The same of ...xC, with one row for each place."""
    return features.contiguous().view(torch.uint16).numpy().reshape(-1, features.shape[-1])


def _kernels() -> ModuleType:
    return _kernels_on(torch.get_num_threads())


@lru_cache(maxsize=1)
def _kernels_on(threads: int) -> ModuleType:
    import numba  # slow to import, and filling never needs it

    from . import kernels

    numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))  # pyright: ignore
    use_threads(threads)  # as it starts, numba resets the count that they share
    return kernels
