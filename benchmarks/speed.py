"""Times each stage beside its peer, in one run: python -m benchmarks.speed [PART]..."""

import importlib
import sys
from pathlib import Path

from .harness import Row

PARTS = sorted(path.stem.removeprefix("speed_") for path in Path(__file__).parent.glob("speed_*.py"))
COLUMNS = ("Work", "mcfill", "Beside", "Its time", "Speed-up", "Target", "Peak memory")


def duration(seconds: float) -> str:
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def cells(row: Row) -> tuple[str, ...]:
    target = (
        "" if row.target is None else f"{row.target:.3g}x {'met' if row.speedup >= row.target else 'missed'}"
    )
    memory = "" if row.ours.peak_mb is None else f"{row.ours.peak_mb:,.0f} MB"
    ours, peer = duration(row.ours.seconds), duration(row.peer.seconds)
    return row.work, ours, row.peer_name, peer, f"{row.speedup:,.2f}x", target, memory


def main(parts: list[str]) -> None:
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for part in parts or PARTS:
        for row in importlib.import_module(f"benchmarks.speed_{part}").rows():
            print(f"| {' | '.join(cells(row))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
