"""What a trainable model is: a network, an objective and the presets of its recipe."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from pydantic import TypeAdapter
from torch import Tensor, nn

from ...core.progress import Progress

Outputs = dict[str, Tensor]  # "fill", and any of "smooth", "coarse" and "edges"; none is pasted
Losses = dict[str, Tensor]  # weighted terms, which the trainer adds up


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How a model is trained. Each model adds its own sizes and loss weights."""

    size: int = 128  # pixels on a side
    batch_size: int
    learning_rate: float
    critic_learning_rate: float = 0
    betas: tuple[float, float] = (0.9, 0.999)
    critic_betas: tuple[float, float] = (0.5, 0.999)
    muon: bool = False  # hidden weights take orthogonalised steps, and Adam keeps the rest
    critic_muon: bool = False  # the same for the critics
    warm_up_steps: int = 0
    decay_share: float = 0  # the last part of the run, over which learning rates fall to zero
    average_steps: int = 1  # the saved weights are an exponential moving average (EMA) of about this span
    gradient_clip: float | None = None
    masks: str = "squares"
    augment: bool = False  # crops, colour changes and JPEG, beside the flips that every model gets
    large_every: int = 0  # if not 0, one batch in this many is twice the size


class Inputs(NamedTuple):
    """All that a network may see."""

    known: Tensor  # Nx3xHxW in -1..1, and 0 in the hole
    hole: Tensor  # Nx1xHxW: 1 in the hole, 0 elsewhere
    noise: Tensor | None  # Nx1xHxW standard normal, for networks that can vary their fill
    sketch: Tensor | None  # Nx1xHxW: 1 where the user wants an edge


class Inpainter(nn.Module):
    multiple = 1  # both sides of its input must be multiples of this
    takes_sketch = False
    redraws_all = False  # it is meant to be judged on its raw output, known pixels and all

    def forward(
        self, image: Tensor, hole: Tensor, noise: Tensor | None = None, sketch: Tensor | None = None
    ) -> Outputs:
        # Blanking here, and not in each network, is what keeps the truth from all of them.
        return self.predict(Inputs(torch.where(hole.bool(), 0, image), hole, noise, sketch))

    def predict(self, inputs: Inputs) -> Outputs:
        raise NotImplementedError


class Batch(NamedTuple):
    image: Tensor  # Nx3xHxW in -1..1: the truth
    hole: Tensor  # Nx1xHxW
    noise: Tensor  # Nx1xHxW
    done: Tensor  # a scalar: the share of the run that has passed


class Objective(nn.Module):
    """A network, its critics, and the losses of them all.

    A critic's loss reaches only the critic, and the network's only the network (see critics.py),
    so one backward pass through the sum trains both sides.
    """

    def __init__(self, network: Inpainter) -> None:
        super().__init__()
        self.network = network
        self.critics = nn.ModuleDict()

    def forward(self, batch: Batch) -> Losses:
        raise NotImplementedError


@dataclass(frozen=True)
class Model:
    network: Callable[[Any], Inpainter]  # from a recipe
    objective: Callable[[Any, Any, Progress], Objective]  # from the network and the recipe
    presets: Mapping[str, Recipe]

    def parse_recipe(self, stored: Mapping[str, Any]) -> Recipe:
        return TypeAdapter(type(next(iter(self.presets.values())))).validate_python(stored)
