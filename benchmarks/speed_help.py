"""`mcfill --help` beside the help of a typer program with one command."""

import statistics
from collections.abc import Iterator

from .harness import Row, Timing, time_mcfill, time_python

SMALLEST_PROGRAM = """
import typer
def greet(name: str): ...
typer.run(greet)
"""
REPEATS = 11


def rows() -> Iterator[Row]:
    pairs = [(time_mcfill("--help"), time_python("-c", SMALLEST_PROGRAM, "--help")) for _ in range(REPEATS)]
    ours, peer = (Timing(statistics.median(run.seconds for run in runs)) for runs in zip(*pairs, strict=True))
    yield Row("mcfill --help", ours, "a typer program with one command", peer, 1 / 1.5)
