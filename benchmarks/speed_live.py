"""Live capture beside a plain loop that teleports, waits a fixed time and grabs. Each gets a new world.

The plain loop visits the same sites. Its wait is the shortest that a trial found to be enough, and neither
that trial nor the search for sites counts against it. After a teleport into land that has not loaded, the
game darkens the sky for some seconds, so there are two rows: one waits for the sky too, and one does not.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.harness import Row, Timing, time_mcfill
from benchmarks.luanti_rig import HEIGHT, WIDTH, running_game
from mcfill.capture.live import pictures
from mcfill.capture.live.games import Pose
from mcfill.capture.live.session import Session
from mcfill.core.images import open_image, save_png
from mcfill.core.settings import Settings
from mcfill.core.sheets import captioned, wrapped

BIOMES, VIEWS = ("desert", "savanna", "taiga"), 12
PLAIN_FRAMES = 2  # every frame takes the plain loop the same time
CLEAN_LEVELS = 3  # of 255: the mean difference from the finished picture
WATCH_SECONDS, WATCH_STEP = 9, 0.1
SHEET = Path(tempfile.gettempdir(), "mcfill-live.png")


@contextmanager
def new_game(folder: Path) -> Iterator[Path]:
    with running_game(folder) as rig, patch.dict(os.environ, rig.environment, clear=True):
        yield rig.folder


def capture(folder: Path) -> tuple[Timing, Path, list[dict]]:
    """The whole command, with its start, its searches and putting the world back."""
    (folder / "pipeline.toml").write_text("[live]\ncountdown = 0\n")
    wanted = [f"--biome={biome}" for biome in BIOMES] + [f"--count={VIEWS * len(BIOMES)}"]
    picture = [f"--views-per-site={VIEWS}", f"--size={WIDTH // 2}x{HEIGHT // 2}"]
    with new_game(folder / "ours") as game:
        timing = time_mcfill(
            "capture", "--live", "--game=luanti", f"--game-dir={game}", *wanted, *picture, cwd=folder
        )
    (index,) = folder.glob("out/captures/*/metadata.jsonl")
    return timing, index.parent, [json.loads(line) for line in index.read_text().splitlines()]


def waits_needed(session: Session, pose: Pose) -> tuple[float, float]:
    """Seconds from the game's reply until the whole picture is finished, and until just its land is."""
    session.game.look(pose)
    start, seen = time.monotonic(), {}
    while (elapsed := time.monotonic() - start) < WATCH_SECONDS:
        seen[elapsed] = pictures.sample(session.window.grab())
        time.sleep(WATCH_STEP)
    last = seen[max(seen)]
    tinted = [when for when, picture in seen.items() if np.abs(picture - last).mean() > CLEAN_LEVELS]
    texture = {when: np.abs(np.diff(picture)) for when, picture in seen.items()}  # the sky has none
    bare = [when for when in seen if not pictures.is_still(texture[when], texture[max(seen)])]
    return max(tinted + bare, default=0) + WATCH_STEP, max(bare, default=0) + WATCH_STEP


def plain_loop(session: Session, poses: list[Pose], wait: float, folder: Path) -> float:
    """Seconds per frame."""
    start = time.perf_counter()
    for index, pose in enumerate(poses):
        session.game.look(pose)
        time.sleep(wait)
        save_png(folder / f"{index}.png", session.window.grab())
    return (time.perf_counter() - start) / len(poses)


def plain_loops(folder: Path, poses: list[Pose]) -> list[tuple[float, float]]:
    """The wait and the seconds per frame, for each of the two standards."""
    with new_game(folder) as game:
        session = Session(Settings(workdir=folder, live={"game": "luanti", "game_dir": game, "countdown": 0}))
        with session.connected() as seed, session.prepared(seed):
            waits = np.max([waits_needed(session, pose) for pose in poses], axis=0).tolist()
            return [(wait, plain_loop(session, poses[:PLAIN_FRAMES], wait, folder)) for wait in waits]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        timing, captures, frames = capture(Path(name))
        tiles = [captioned(open_image(captures / row["file_name"]), row["biome"]) for row in frames]
        save_png(SHEET, wrapped(tiles, columns=6))
        print(f"The live frames: {SHEET}", file=sys.stderr)
        poses = [Pose(*(row[field] for field in Pose._fields)) for row in frames[::VIEWS]]
        # In a process of its own, since pyautogui stays with the first screen that it meets.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            clean, land_only = pool.submit(plain_loops, Path(name, "plain"), poses).result()
    work = f"capture --live in Minetest, per frame of {len(frames)}"
    ours = Timing(timing.seconds / len(frames), timing.peak_mb)
    yield Row(work, ours, f"teleport, wait {clean[0]:.1f} s for as clean a frame", Timing(clean[1]), target=2)
    yield Row(work, ours, f"teleport, wait {land_only[0]:.1f} s for the land alone", Timing(land_only[1]))
