"""The whole `mcfill capture` command, beside Pillow merely saving the same frames as default PNGs."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from mcfill.core.parallel import ordered_map, usable_cores

from .harness import Row, Timing, time_call, time_mcfill

SMALL, DEFAULT = 120, 1200
MOST_TIMES_PILLOW = 2.5


def capture(workdir: Path, count: int, workers: int) -> Timing:
    return time_mcfill("capture", "--seed", 42, "--count", count, "--workers", workers, "--workdir", workdir)


def save_with_pillow(workdir: Path, workers: int) -> Timing:
    frames = [(path, Image.open(path).convert("RGB")) for path in workdir.glob("captures/*/*/*.png")]
    return time_call(lambda: list(ordered_map(lambda frame: frame[1].save(frame[0]), frames, workers)))


def rows() -> Iterator[Row]:
    workers = min(usable_cores(), 2)
    with tempfile.TemporaryDirectory() as scratch:
        capture(Path(scratch, "compile"), 6, workers)
        for count, target in ((SMALL, None), (DEFAULT, 1 / MOST_TIMES_PILLOW)):
            workdir = Path(scratch, str(count))
            ours = capture(workdir, count, workers)
            work = f"capture, {count:,} frames on {workers} cores"
            yield Row(work, ours, "Pillow saving them", save_with_pillow(workdir, workers), target)
        yield Row(work, ours, "the same on one core", capture(Path(scratch, "alone"), DEFAULT, 1), 1.8)
