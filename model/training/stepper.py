"""One training step, as fast as the device can take it."""

import time
from collections import Counter
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.parallel import DistributedDataParallel

from ..devices import autocast
from ..networks.base import Batch, Losses
from .learner import Learner
from .ranks import Ranks

STEPS_BEFORE_GRAPH = 3  # libraries pick their kernels, and optimisers make their state, in the first steps


class Stepper:
    """Calling it with a batch trains on that batch, and gives the losses as one vector (see `loss_names`)."""

    def __init__(self, learner: Learner, ranks: Ranks, compiled: bool) -> None:
        self.learner, self.device = learner, ranks.device
        self.loss_names: list[str] = []
        self.setup_seconds = 0.0  # spent on compiling and on choosing kernels, and so not on training
        objective = learner.objective
        if ranks.count > 1:
            objective = DistributedDataParallel(objective, broadcast_buffers=False)
        self._objective: Callable[[Batch], Losses] = (
            torch.compile(objective, dynamic=False) if compiled else objective
        )
        self._uses_graphs = self.device.type == "cuda" and ranks.count == 1
        self._has_setup = compiled or self.device.type == "cuda"
        self._steps_by_shape: Counter[torch.Size] = Counter()
        self._graphs: dict[torch.Size, Callable[[Batch], Tensor]] = {}

    def __call__(self, batch: Batch) -> Tensor:
        shape = batch.image.shape
        if shape in self._graphs:
            return self._graphs[shape](batch)
        self._steps_by_shape[shape] += 1
        start = time.perf_counter()
        losses = self._step_aside(batch) if self._uses_graphs else self._step(batch)
        if self._uses_graphs and self._steps_by_shape[shape] == STEPS_BEFORE_GRAPH:
            self._graphs[shape] = _RecordedStep(self._step, batch)
        if self._has_setup and self._steps_by_shape[shape] <= STEPS_BEFORE_GRAPH:
            self.setup_seconds += time.perf_counter() - start
        return losses

    def _step(self, batch: Batch) -> Tensor:
        with autocast(self.device):
            losses = self._objective(batch)
        self.loss_names = list(losses)
        terms = torch.stack(list(losses.values()))
        terms.sum().backward()
        self.learner.apply_gradients()
        return terms.detach()

    def _step_aside(self, batch: Batch) -> Tensor:
        """The steps before a graph is recorded must run on a stream of their own."""
        torch.cuda.synchronize()
        with torch.cuda.stream(torch.cuda.Stream()):
            losses = self._step(batch)
        torch.cuda.synchronize()
        return losses


class _RecordedStep:
    """A step's thousands of kernels as one CUDA graph, which Python starts with a single call."""

    def __init__(self, step: Callable[[Batch], Tensor], example: Batch) -> None:
        self.inputs = Batch(*(part.clone() for part in example))
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self.graph):
            self.losses = step(self.inputs)
        self.previous = torch.cuda.current_stream().record_event()

    def __call__(self, batch: Batch) -> Tensor:
        for recorded, part in zip(self.inputs, batch, strict=True):
            recorded.copy_(part)
        self.graph.replay()
        self.previous.synchronize()  # stay one step ahead of the GPU and no more, so that the clock is true
        self.previous = torch.cuda.current_stream().record_event()
        return self.losses.clone()
