"""How close is the generated world to the game's? Compares it with real saves of the same seeds.

python -m benchmarks.seed_vs_save [--picture FILE]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import SHARED
from mcfill.capture import World
from mcfill.capture.area import Area
from mcfill.capture.blocks import BLOCKS
from mcfill.capture.render import Camera, Look, Scene
from mcfill.capture.saves import Save, SaveSource
from mcfill.core.images import Pixels, save_png
from mcfill.core.sheets import grid

VERSIONS = ("1.18", "1.20.1")
VIEWS, SIZE = 4, (320, 240)
HOVER, PITCH = 22, 30  # above the trees, so that neither camera is in one
LOOK = Look(distance=96, antialias=2, clouds="off")
BLOCK_NAMES = np.array([block.name for block in BLOCKS])


def ground_blocks(blocks: NDArray, ground: NDArray, bottom: int) -> NDArray:
    return BLOCK_NAMES[np.take_along_axis(blocks, (ground - bottom)[:, :, None], axis=2)[:, :, 0]]


def agreement(save: Save, world: World) -> tuple[float, Counter[tuple[str, str]]]:
    """The share of columns with the same ground height, and the (real, generated) pairs of ground blocks."""
    heights, blocks = [], Counter()
    for positions in save.stored():
        chunks = save.chunks(map(tuple, positions.tolist()))
        if not chunks:
            continue
        low, high = 16 * np.min(list(chunks), axis=0), 16 * (np.max(list(chunks), axis=0) + 1)
        ours = world.area(*((low + high) // 2).tolist(), int((high - low).max()) // 2)
        our_blocks = ground_blocks(ours.blocks, ours.ground, ours.origin[1])
        for (x, z), chunk in chunks.items():
            i, k = 16 * x - ours.origin[0], 16 * z - ours.origin[2]
            columns = np.s_[i : i + 16, k : k + 16]
            heights.append(ours.ground[columns] == chunk.ground)
            real_blocks = ground_blocks(chunk.blocks, chunk.ground, chunk.bottom)
            blocks.update(zip(real_blocks.flat, our_blocks[columns].flat, strict=True))
    return float(np.mean(heights)), blocks


def camera_facing_land(area: Area, x: int, z: int) -> Camera:
    """Above (x, z), looking at the middle of the area's finished land."""
    west, _, north = area.origin
    dx, dz = np.argwhere(area.finished).mean(axis=0) + np.array([west - x, north - z])
    y = max(int(area.ground[x - west, z - north]), 63) + HOVER
    return Camera(x, y, z, float(np.degrees(np.arctan2(-dx, dz))), PITCH)


def pairs_of_frames(save: Save, world: World) -> Iterator[tuple[Pixels, Pixels]]:
    source = SaveSource(save)
    dry = (biome for biome in source.biomes if not biome.endswith("ocean"))
    for biome in islice(dry, VIEWS):
        site = next(source.sites(biome))
        real, ours = (land.area(site.x, site.z, int(LOOK.distance)) for land in (save, world))
        camera = camera_facing_land(real, site.x, site.z)
        yield Scene(real).render(camera, LOOK, SIZE).colour, Scene(ours).render(camera, LOOK, SIZE).colour


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=Path(tempfile.gettempdir(), "seed-vs-save.png"))
    picture = parser.parse_args().picture
    rows, labels = [], []
    print("| Save | Columns | Same ground height | Same ground block | Commonest misses |")
    print("|---|---|---|---|---|")
    for version in VERSIONS:
        save = Save(SHARED / "saves" / version)
        world = World(save.seed, release=tuple(map(int, version.split("."))))
        heights, blocks = agreement(save, world)
        columns = blocks.total()
        misses = Counter({pair: count / columns for pair, count in blocks.items() if pair[0] != pair[1]})
        commonest = ", ".join(
            f"{real} as {ours} {share:.1%}" for (real, ours), share in misses.most_common(4)
        )
        print(f"| {version} | {columns:,} | {heights:.1%} | {1 - misses.total():.1%} | {commonest} |")
        rows += zip(*pairs_of_frames(save, world), strict=True)
        labels += [f"{version} save", "its seed"]
    save_png(picture, grid(rows, labels))
    print(f"\nThe same cameras in both: {picture}")


if __name__ == "__main__":
    main()
