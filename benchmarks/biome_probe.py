"""Do our captures pass for the game? Learn the biomes from captures alone, then label real screenshots.

python -m benchmarks.biome_probe [--split train] [--count 240] [--baseline]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from benchmarks.harness import SHARED, time_mcfill
from mcfill.core.images import find_images, read_square
from mcfill.core.parallel import ordered_map
from mcfill.evaluate.networks import dino
from mcfill.evaluate.ridge import RidgeClassifier
from mcfill.model.hub import fetch_weights

LANDSCAPES = SHARED / "screenshots" / "landscapes"
BIOMES = ("badlands", "desert", "forest", "plains", "savanna", "snowy_plains", "swamp", "taiga")
FOLDER_NAMES = {"snowy_plains": "snow"}  # where the screenshots' folders differ from the biomes
SEEDS = (1, 2, 3, 4)
SIZE = 128

Labelled = dict[Path, str]


def capture(workdir: Path, count: int) -> Labelled:
    """Frames with the default settings, `count` from each seed."""
    seeds, biomes = [f"--seed={seed}" for seed in SEEDS], [f"--biome={biome}" for biome in BIOMES]
    time_mcfill("capture", *seeds, *biomes, "--count", count, "--workdir", workdir, cwd=workdir)
    return {path: path.parent.name for path in find_images(workdir / "captures")}


def screenshots(split: str) -> Labelled:
    folders = {biome: LANDSCAPES / split / FOLDER_NAMES.get(biome, biome) for biome in BIOMES}
    return {path: biome for biome, folder in folders.items() for path in find_images(folder)}


def describe(network: dino.Dino, images: Labelled) -> tuple[NDArray[np.float32], NDArray[np.str_]]:
    pixels = np.stack(list(ordered_map(lambda path: read_square(path, SIZE), images)))
    return network.describe(pixels), np.array(list(images.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "test"), default="test", help="tune against train only")
    parser.add_argument("--count", type=int, default=600, help="frames from each of the four seeds")
    parser.add_argument("--baseline", action="store_true", help="also fit on half of the real train split")
    arguments = parser.parse_args()

    network = dino.Dino(fetch_weights(dino.REPOSITORY, dino.MEGABYTES), torch.device("cpu"))
    with tempfile.TemporaryDirectory() as workdir:
        fitting = {"captures": describe(network, capture(Path(workdir), arguments.count))}
    if arguments.baseline:
        fitting["real screenshots"] = describe(network, dict(list(screenshots("train").items())[::2]))
    features, truth = describe(network, screenshots(arguments.split))

    for name, (examples, labels) in fitting.items():
        right = RidgeClassifier(examples, labels).predict(features) == truth
        print(f"Fitted on {len(labels):,} {name}: {right.mean():.1%} of {len(truth):,} screenshots")
        for biome in BIOMES:
            print(f"  {biome:14}{right[truth == biome].mean():7.1%} of {np.sum(truth == biome)}")


if __name__ == "__main__":
    main()
