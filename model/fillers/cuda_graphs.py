"""CUDA graphs. A small network waits longer for its hundreds of kernel launches than for the kernels."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

CALLS_BEFORE_RECORDING = 2  # a size that comes up only once would not repay its recording
MOST_GRAPHS = 8  # each holds the memory of one pass


class Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]
    output: Tensor


class Replayed:
    """Calls `function`, and replays it in one launch for the sizes that keep coming.

    The next call overwrites a result, so copy it before then.
    """

    def __init__(self, function: Callable[..., Tensor], device: torch.device) -> None:
        self.function, self.device = function, device
        self.calls: Counter[tuple[torch.Size, ...]] = Counter()
        self.recordings: dict[tuple[torch.Size, ...], Recording] = {}

    def __call__(self, *inputs: Tensor) -> Tensor:
        sizes = tuple(tensor.shape for tensor in inputs)
        self.calls[sizes] += 1
        with torch.cuda.device(self.device):
            if sizes not in self.recordings:
                if self.calls[sizes] <= CALLS_BEFORE_RECORDING or len(self.recordings) >= MOST_GRAPHS:
                    return self.function(*inputs)
                self.recordings[sizes] = self._record(inputs)
            recording = self.recordings[sizes]
            for slot, tensor in zip(recording.inputs, inputs, strict=True):
                slot.copy_(tensor)
            recording.graph.replay()
            return recording.output

    def _record(self, examples: tuple[Tensor, ...]) -> Recording:
        inputs = [tensor.clone() for tensor in examples]
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):  # libraries set a stream up on first use, which cannot be recorded
            self.function(*inputs)
        torch.cuda.current_stream().wait_stream(stream)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            output = self.function(*inputs)
        return Recording(graph, inputs, output)
