"""What both sweeps share: choosing the images, and scoring the fillers on one set of holes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core.images import Mask, Pixels, find_images
from ...core.progress import Progress
from ...core.settings import Settings
from ...model.fillers.base import Filler
from ..cache import Cache, digest
from ..intervals import Scores
from ..lineup import load_fillers
from ..metrics import hole_mae, hole_psnr, per_image
from ..samples import Samples, Source, find_sources, read_samples, training_check


@dataclass(frozen=True)
class Subjects:
    fillers: list[Filler]
    scored: Samples  # for the curves
    shown: Samples  # for the grids
    basis: str  # the scored images, in words


def choose_subjects(settings: Settings, progress: Progress) -> Subjects:
    options = settings.sweep
    fillers = load_fillers(options.models, ["pretrained"], settings)
    files = [file for path in options.images for file in find_images(path)]
    given = [Source(file, name=str(file), biome=str(file), site=str(file)) for file in dict.fromkeys(files)]
    shown = read_samples(given, [], options.size, options.count) if given else None

    was_trained_on = training_check(fillers)
    if any(not was_trained_on(file) for file in files):
        sources, place = given, "--image"
    else:
        if given:
            progress.note("A model was trained on these images, so the figures come from the test split.")
        sources, place = find_sources(settings.paths, options.data), options.data or "the test split"
    scored = read_samples(sources, fillers, options.size, options.count, progress)
    shown = shown or scored
    return Subjects(fillers, scored, shown[shown.one_per_biome()], scored.describe(place))


class HoleScores(NamedTuple):
    psnr: Scores  # over all of an image's holes
    error: Scores  # the mean absolute error of the watched pixels, in levels


def score_holes(
    fillers: Sequence[Filler], images: Pixels, masks: Mask, watched: Mask, cache: Cache
) -> dict[str, HoleScores]:
    """One step of a sweep, for each filler."""

    def score(filler: Filler) -> Scores:
        fills = filler.fill_batch(images, masks)
        psnr, error = per_image(hole_psnr, images, fills, masks), per_image(hole_mae, images, fills, watched)
        return np.stack([psnr, error])

    task = digest(images, masks, watched)
    return {
        filler.name: HoleScores(*cache.array((task, _identity(filler)), partial(score, filler)))
        for filler in fillers
    }


def _identity(filler: Filler) -> str:
    if filler.weights is None:
        return filler.name
    file = filler.weights.stat()  # training again replaces the file
    return f"{filler.weights.resolve()} {file.st_size} {file.st_mtime_ns}"
