"""Both outputs beside PatchMatch, on real screenshots: python -m benchmarks.pretrained SET [MODEL]...

SET is `train` (for choosing between models), or `test` or `more_biomes` (for the final figures only).
"""

import sys

import numpy as np

from mcfill.core.images import Mask, Pixels
from mcfill.core.workdir import Workdir
from mcfill.evaluate.holes import seeded_squares
from mcfill.evaluate.holes_file import read_holes
from mcfill.evaluate.metrics import hole_psnr, per_image
from mcfill.evaluate.networks import dino
from mcfill.evaluate.networks.lpips import Lpips
from mcfill.evaluate.networks.tensors import batches
from mcfill.evaluate.samples import find_sources, read_samples
from mcfill.model import load
from mcfill.model.devices import pick_device
from mcfill.model.hub import fetch_weights

from .harness import SHARED

SCREENSHOTS = SHARED / "screenshots"
FOLDERS = {"train": "landscapes/train", "test": "landscapes/test", "more_biomes": "more_biomes"}
SIZE, MOST_IMAGES = 128, 600
HOLES_PER_SCARCE_IMAGE = 5


def images_and_holes(name: str) -> tuple[Pixels, Mask]:
    sources = find_sources(Workdir(), SCREENSHOTS / FOLDERS[name])
    samples = read_samples(sources, [], SIZE, MOST_IMAGES)
    if name == "test":
        listed = read_holes(SCREENSHOTS / "test_holes.csv", sources, SIZE)
        return samples.images, np.stack([listed.mask(name) for name in samples.names])
    seeds = range(HOLES_PER_SCARCE_IMAGE if name == "more_biomes" else 1)
    holes = [seeded_squares(samples.names, SIZE, seed) for seed in seeds]
    return np.concatenate([samples.images] * len(holes)), np.concatenate(holes)


def main(name: str, *models: str) -> None:
    images, holes = images_and_holes(name)
    fills = {"patchmatch": load("patchmatch").fill_batch(images, holes)}
    for model in models or ["pretrained"]:
        for output, sharpness in (("sharp", 1), ("smooth", 0)):
            fills[f"{model}, {output}"] = load(model).fill_batch(images, holes, sharpness)

    device = pick_device()
    judges = Lpips(device), dino.Dino(fetch_weights(dino.REPOSITORY, dino.MEGABYTES), device)
    totals = {filler: np.zeros(len(judges)) for filler in fills}
    for column, judge in enumerate(judges):
        for batch in batches(len(images)):
            truth = judge.features(images[batch])
            for filler, filled in fills.items():
                totals[filler][column] += judge.distance(truth, judge.features(filled[batch])).sum().item()

    print(f"{len(images)} holes in {FOLDERS[name]}\n| Filler | Hole PSNR | LPIPS | DINO |\n|---|---|---|---|")
    for filler, filled in fills.items():
        lpips, dino_distance = totals[filler] / len(images)
        psnr = per_image(hole_psnr, images, filled, holes).mean()
        print(f"| {filler} | {psnr:.2f} | {lpips:.4f} | {dino_distance:.4f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
