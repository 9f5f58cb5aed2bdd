"""How many CPU threads torch should use just now.

Its threads wait for one another after every operation. If another program, such as the game, holds one of
their cores, they can be ten times slower than fewer threads would be.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import torch

PROBE_SECONDS = 0.1
UNDISTURBED_SHARE = 0.8  # of the threads' time


@contextmanager
def fitted_to_load() -> Iterator[None]:
    """Use only as many threads as there are cores to be had. The last bits of a sum depend on that number."""
    usual, available = torch.get_num_threads(), _cores_to_be_had()
    if available < UNDISTURBED_SHARE * usual:
        torch.set_num_threads(max(1, int(available)))
    try:
        yield
    finally:
        torch.set_num_threads(usual)


def _cores_to_be_had() -> float:
    """Keep every thread busy for a moment, and see how much processor time they are given."""
    values = torch.ones(torch.get_num_threads(), 2**18)
    start, processor_start = time.perf_counter(), time.process_time()
    while (seconds := time.perf_counter() - start) < PROBE_SECONDS:
        values.cos_()
    return (time.process_time() - processor_start) / seconds
