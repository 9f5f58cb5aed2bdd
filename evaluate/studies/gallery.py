"""What do the fills look like? Side by side, and each filler at its best, its median and its worst."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ...core.images import save_png
from ...core.sheets import grid
from ...model.fillers.base import Filler
from ..holes import blanked
from ..lineup import short
from ..report import Figure, Section
from ..trial import Trial
from .finding import Finding

COLUMNS = 9
LABEL_LETTERS = 18  # as many as fit above a tile
STAGE_LABELS = {"edges": "edges", "coarse": "coarse stage", "smooth": "smooth output", "fill": "final fill"}


def side_by_side(trial: Trial, folder: Path) -> Figure:
    columns = {index: trial.samples.biomes[index][:LABEL_LETTERS] for index in trial.samples.spread(COLUMNS)}
    return comparison_sheet(trial, columns, folder, "side-by-side.png", "The same holes, picked at random")


def comparison_sheet(trial: Trial, columns: Mapping[int, str], folder: Path, file: str, title: str) -> Figure:
    """Every filler on some of the trial's images. `columns` has the position and the label of each."""
    chosen, names = list(columns), trial.ranking(trial.headline)
    truths = trial.samples.images[chosen]
    rows = [blanked(truths, trial.masks[chosen]), *(trial.fills[name][chosen] for name in names), truths]
    row_labels = ["masked", *map(short, names), "actual"]
    save_png(folder / file, grid([list(row) for row in rows], row_labels, list(columns.values())))
    return Figure(title=title, file=file)


def study_cases(trial: Trial, folder: Path) -> Finding:
    fillers = {filler.name: filler for filler in trial.fillers}
    ranking, figures = trial.ranking(trial.headline), []
    for place, name in enumerate(ranking):
        file = f"cases/{place + 1}.png"
        _draw_cases(trial, fillers[name], folder / file)
        figures.append(Figure(title=name, file=file, folded=place > 0))
    worst, median, best = np.quantile(trial.scores["hole_psnr"][ranking[0]], [0, 0.5, 1])
    answer = [
        f"The hole PSNR of {ranking[0]} runs from {best:.1f} dB at best, through {median:.1f} dB, "
        f"to {worst:.1f} dB at worst.",
        "Where a network works in stages, or has a second output, those stand above its final fill.",
    ]
    return Finding(
        Section(question="What do the best and the worst fills look like?", answer=answer, blocks=figures)
    )


def _draw_cases(trial: Trial, filler: Filler, path: Path) -> None:
    scores = trial.scores["hole_psnr"][filler.name]
    order, each = np.argsort(-scores, kind="stable"), min(COLUMNS // 3, max(len(scores) // 3, 1))
    starts = {"best": 0, "median": (len(order) - each) // 2, "worst": len(order) - each}
    cases = [(kind, index) for kind, start in starts.items() for index in order[start : start + each]]
    chosen = [index for _, index in cases]
    truths, masks = trial.samples.images[chosen], trial.masks[chosen]
    stages = filler.stages(truths, masks) | {"fill": trial.fills[filler.name][chosen]}  # the very one scored
    rows = {
        "masked": blanked(truths, masks),
        **{label: stages[stage] for stage, label in STAGE_LABELS.items() if stage in stages},
        "actual": truths,
    }
    labels = [f"{kind}, {scores[index]:.1f} dB" for kind, index in cases]
    save_png(path, grid([list(row) for row in rows.values()], list(rows), labels))
