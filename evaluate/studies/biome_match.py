"""Does it complete the correct biome? A classifier of clean crops judges the filled region alone."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...core.files import write_csv
from ...core.images import Mask, Pixels
from ..holes import crops
from ..intervals import folds
from ..judges import Features, Judges
from ..lineup import BASELINE
from ..report import Cell, Section, Table
from ..ridge import RidgeClassifier
from ..samples import Samples
from ..trial import Trial
from .finding import Finding

TRUTH = "the true region"
CROP_SIDE = 70  # five of DINOv2's patches, and just above the largest default hole
HIDDEN = 128  # the grey that covers known pixels within the crop of an irregular hole

Labels = NDArray[np.str_]


def study_biome_match(trial: Trial, lessons: Samples | None, judges: Judges, folder: Path) -> Finding:
    """The classifier learns from `lessons`, or else from the trial's own images, by cross-validation."""
    biomes = trial.samples.biomes
    versions = {TRUTH: trial.samples.images, **trial.fills}
    features = {name: _describe(images, trial.masks, judges) for name, images in versions.items()}
    if lessons is None:
        guesses = _cross_validated(features, biomes, folds(trial.samples.sites, biomes))
        origin = "these images. Each fifth of the places is judged after fitting on the rest"
    else:
        masks = trial.masks[np.arange(len(lessons)) % len(trial.masks)]
        classifier = RidgeClassifier(_describe(lessons.images, masks, judges), lessons.biomes)
        guesses = {name: classifier.predict(each) for name, each in features.items()}
        origin = f"{len(lessons):,} images of the train split"

    right = {name: (guess == biomes).astype(float) for name, guess in guesses.items()}
    ranking = sorted(trial.models, key=lambda name: -right[name].mean())
    names = [TRUTH, *ranking, BASELINE]
    table = _accuracy_table(trial, {name: right[name] for name in names})
    table.note = f"Ridge regression on DINOv2 features, fitted on clean crops of {origin}."
    matrices = [
        _confusion(name, biomes, guesses[name], folded=name != ranking[0]) for name in [*ranking, TRUTH]
    ]
    _write_counts(folder / "biome_confusion.csv", biomes, guesses)
    listing = "; ".join(f"{name}, {right[name].mean():.0%}" for name in ranking)
    commonest = np.unique_counts(biomes).counts.max() / len(biomes)
    answer = [
        f"A classifier names the biome of {right[TRUTH].mean():.0%} of true regions. Of fills: {listing}.",
        f"Always naming the commonest biome would score {commonest:.0%}.",
    ]
    section = Section(
        question="Does it complete the correct biome?",
        answer=answer,
        blocks=[table, *matrices],
        files=["biome_confusion.csv"],
    )
    figures = {name: {"biome_accuracy": right[name].mean()} for name in trial.fills}
    return Finding(section, figures, {"true_region_biome_accuracy": right[TRUTH].mean()})


def _describe(images: Pixels, masks: Mask, judges: Judges) -> Features:
    regions = crops(np.where(masks[..., None], images, HIDDEN), masks, CROP_SIDE)
    return judges.features("DINOv2 features", judges.dino.describe, regions)


def _cross_validated(
    features: Mapping[str, Features], biomes: Labels, fold_of: NDArray[np.intp]
) -> dict[str, Labels]:
    guesses = {name: np.empty_like(biomes) for name in features}
    for fold in np.unique(fold_of):
        judged = fold_of == fold
        classifier = RidgeClassifier(features[TRUTH][~judged], biomes[~judged])
        for name, each in features.items():
            guesses[name][judged] = classifier.predict(each[judged])
    return guesses


def _accuracy_table(trial: Trial, right: Mapping[str, NDArray[np.float64]]) -> Table:
    estimate = trial.bootstrap.estimate
    return Table(
        columns=["Region", "Biome named correctly", "Less the true region's"],
        rows=[
            [
                name,
                Cell.estimate(estimate(hits), ".1%"),
                Cell.difference(estimate(hits - right[TRUTH]), "+.1%") if name != TRUTH else "",
            ]
            for name, hits in right.items()
        ],
    )


def _confusion(name: str, biomes: Labels, guesses: Labels, folded: bool) -> Table:
    labels, rows = sorted({*biomes, *guesses}), []
    for biome in sorted(set(biomes)):
        counts = [int(np.sum(guesses[biomes == biome] == label)) for label in labels]
        rows.append([biome, *(Cell(text=str(count or ""), shade=count / sum(counts)) for count in counts)])
    return Table(
        title=f"Confusion matrix: {name}", columns=["Is ↓  Judged →", *labels], rows=rows, folded=folded
    )


def _write_counts(path: Path, biomes: Labels, guesses: Mapping[str, Labels]) -> None:
    rows = [
        {"model": name, "biome": biome, "judged": judged, "images": count}
        for name, each in guesses.items()
        for (biome, judged), count in sorted(Counter(zip(biomes, each, strict=True)).items())
    ]
    write_csv(path, rows)
