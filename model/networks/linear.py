"""Linear operations that bring their own gradient.

For each shifted view in a sum, autograd fills and adds a whole tensor of zeros. But the gradient of a linear
operation is its transpose, and that is as cheap as the operation itself.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

Operation = Callable[[Tensor], Tensor]


def applied(operation: Operation, transpose: Operation, tensor: Tensor) -> Tensor:
    if not tensor.requires_grad or torch.compiler.is_compiling():  # the compiler fuses those zeros away
        return operation(tensor)
    return _Linear.apply(operation, transpose, tensor)


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, operation: Operation, transpose: Operation, tensor: Tensor) -> Tensor:
        ctx.transpose = transpose
        return operation(tensor)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[None, None, Tensor]:
        return None, None, ctx.transpose(upstream[0])
