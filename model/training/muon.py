"""Muon: momentum, with each weight matrix's update made orthogonal. It learns more per step than Adam.

torch's own takes 2-D weights, one at a time. This one takes convolutions too, and many weights at once.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..devices import autocast

MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
ADAM_LIKE_RMS = 0.2  # updates are scaled to the size of Adam's, so that one learning rate serves both
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # a quintic that drives singular values towards one
ITERATIONS = 5
NARROWEST = 16


def suits_muon(weight: Tensor) -> bool:
    """Hidden layers' matrices; not biases, gains, or the layers that give colours."""
    return weight.ndim > 1 and min(len(weight), weight[0].numel()) >= NARROWEST


def orthogonalised(stacks: list[Tensor]) -> list[Tensor]:
    """Each KxRxC stack of matrices -> the same singular vectors, with every singular value near one.

    Columns of zeros change no result, so all matrices with the same shorter side share their products.
    """
    lying = [stack.mT if _is_tall(stack) else stack for stack in stacks]
    for rows in {stack.shape[1] for stack in lying}:
        alike = {index: stack for index, stack in enumerate(lying) if stack.shape[1] == rows}
        columns = max(stack.shape[2] for stack in alike.values())
        padded = torch.cat([F.pad(stack, (0, columns - stack.shape[2])) for stack in alike.values()])
        results = _newton_schulz(padded).split([len(stack) for stack in alike.values()])
        for (index, stack), result in zip(alike.items(), results, strict=True):
            lying[index] = result[..., : stack.shape[2]]
    return [result.mT if _is_tall(stack) else result for stack, result in zip(stacks, lying, strict=True)]


def _is_tall(matrices: Tensor) -> bool:
    return matrices.shape[1] > matrices.shape[2]


def _newton_schulz(matrices: Tensor) -> Tensor:
    linear, cubic, quintic = NEWTON_SCHULZ
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    with autocast(matrices.device):
        for _ in range(ITERATIONS):
            gram = matrices @ matrices.mT
            polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
            matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices.float()


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: list[nn.Parameter], lr: float | Tensor) -> None:
        by_shape = defaultdict(list)
        for weight in weights:
            by_shape[weight.shape].append(weight)
        super().__init__([{"params": alike} for alike in by_shape.values()], {"lr": lr})

    @torch.no_grad()
    def step(self, closure: None = None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        directions = orthogonalised([self._look_ahead(group["params"]) for group in self.param_groups])
        for group, direction in zip(self.param_groups, directions, strict=True):
            weights, rate = group["params"], group["lr"]
            steps = direction * (rate * ADAM_LIKE_RMS * max(direction.shape[1:]) ** 0.5)
            torch._foreach_mul_(weights, 1 - rate * WEIGHT_DECAY)  # pyright: ignore[reportPrivateImportUsage]
            torch._foreach_sub_(weights, list(steps.unflatten(2, weights[0].shape[1:])))  # pyright: ignore

    def _look_ahead(self, weights: list[Any]) -> Tensor:
        """Nesterov's momentum of K weights of one shape, as KxRxC."""
        gradients = torch.stack([weight.grad for weight in weights]).flatten(2)
        state = self.state[weights[0]]
        if not state:
            state["momentum"] = torch.zeros_like(gradients)
        return gradients.lerp_(state["momentum"].lerp_(gradients, 1 - MOMENTUM), MOMENTUM)
