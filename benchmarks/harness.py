"""What the benchmarks share: the reference data, timers, and a row of the speed table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

SHARED = Path(__file__).parents[2] / "shared"  # real screenshots, saves and golden values
MEMORY_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float | None = None


@dataclass(frozen=True)
class Row:
    """Our time beside a peer's for the same work. The target is the least peer / ours that we aim for."""

    work: str
    ours: Timing
    peer_name: str
    peer: Timing
    target: float | None = None

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.ours.seconds


def time_call(function: Callable[[], object], repeats: int = 1, warm_up: int = 0) -> Timing:
    """The median time of a call in this process."""
    times = []
    for _ in range(warm_up + repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Timing(statistics.median(times[warm_up:]))


def time_python(*arguments: object, cwd: Path | None = None) -> Timing:
    """The time and peak memory of a fresh Python process, from its start to its end."""
    start, peak = time.perf_counter(), 0
    command, quiet = [sys.executable, *map(str, arguments)], os.environ | {"TQDM_DISABLE": "1"}
    process = psutil.Popen(command, cwd=cwd, env=quiet, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(min(MEMORY_POLL_SECONDS, (time.perf_counter() - start) / 100))
    if process.returncode:
        raise RuntimeError(f"python {' '.join(map(str, arguments))} ended with code {process.returncode}")
    return Timing(time.perf_counter() - start, peak / 1e6)


def time_mcfill(*arguments: object, cwd: Path | None = None) -> Timing:
    """The time and peak memory of one whole `mcfill` command."""
    return time_python("-m", "mcfill.cli", *arguments, cwd=cwd)
