"""Does the ranking hold in every biome, and for irregular holes of every area?"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...core.files import write_csv
from ..intervals import Bootstrap, Estimate
from ..metrics import METRICS
from ..plots import chart
from ..report import Figure, Section, Table
from ..trial import Trial
from .finding import Finding, best_marked
from .gallery import comparison_sheet


class Breakdown:
    """A trial's scores, group by group. `groups` names each image's, and `kind` says what they are."""

    def __init__(self, trial: Trial, kind: str, groups: NDArray[np.str_]) -> None:
        self.trial, self.kind, self.groups = trial, kind, groups
        self.sizes = Counter(groups.tolist())
        self.bootstraps = {group: Bootstrap(trial.samples.sites[groups == group]) for group in self.sizes}

    def estimate(self, metric: str, group: str, filler: str) -> Estimate:
        return self.bootstraps[group].estimate(self.trial.scores[metric][filler][self.groups == group])

    def finding(self, question: str, folder: Path, pictures: Sequence[Figure] = ()) -> Finding:
        trial, column = self.trial, self.kind.replace(" ", "_")
        rows, means = [], {group: {filler: {} for filler in trial.fills} for group in self.sizes}
        for group, filler, metric in product(self.sizes, trial.fills, trial.scores):
            estimate = self.estimate(metric, group, filler)
            means[group][filler][metric] = estimate.mean
            labels = {"model": filler, column: group, "images": self.sizes[group], "metric": metric}
            rows.append(labels | estimate.columns("mean"))
        write_csv(folder / f"by_{column}.csv", rows)
        tables = [self._table(metric) for metric in trial.metrics]
        section = Section(
            question=question, answer=self._answer(), blocks=[*pictures, *tables], files=[f"by_{column}.csv"]
        )
        return Finding(section, details={f"by_{column}": means})

    def _table(self, metric: str) -> Table:
        rows = []
        for group, size in self.sizes.items():
            estimates = {filler: self.estimate(metric, group, filler) for filler in self.trial.fills}
            rows.append([group, f"{size:,}", *best_marked(estimates, metric).values()])
        return Table(
            title=f"{METRICS[metric].heading} by {self.kind}",
            columns=[self.kind.capitalize(), "Images", *self.trial.fills],
            rows=rows,
            note="Small print: 95% intervals.",
            folded=metric != self.trial.headline,
        )

    def _answer(self) -> list[str]:
        metric = METRICS[self.trial.headline]

        def merit(group: str, filler: str) -> float:
            return metric.better * self.estimate(self.trial.headline, group, filler).mean

        winners = Counter(max(self.trial.models, key=partial(merit, group)) for group in self.sizes)
        (leader, wins), *others = winners.most_common()
        tally = f"{wins} of the" if others else "all"
        rest = "".join(f", {name} in {count}" for name, count in others)
        ordered = sorted(self.sizes, key=lambda group: merit(group, leader))
        worst, best = (
            f"{abs(merit(group, leader)):{metric.style}} ({group})" for group in (ordered[0], ordered[-1])
        )
        return [
            f"{leader} has the best {metric.title} in {tally} {len(self.sizes)} {self.kind}s{rest}.",
            f"Its score runs from {best} to {worst}.",
        ]


def study_biomes(trial: Trial, folder: Path) -> Finding:
    return Breakdown(trial, "biome", trial.samples.biomes).finding("Who does best in each biome?", folder)


def study_areas(trial: Trial, bins: NDArray[np.str_], folder: Path) -> Finding:
    """`trial` is on irregular masks, and `bins` names the range of area that each falls in."""
    breakdown = Breakdown(trial, "mask area", bins)
    names = list(breakdown.sizes)
    per_bin = len(bins) // len(names)  # every bin has the same images, so step through them
    examples = {order * per_bin + order * per_bin // len(names): name for order, name in enumerate(names)}
    sheet = comparison_sheet(trial, examples, folder, "by_mask_area-examples.png", "One hole from each bin")
    pictures = [_plot_areas(breakdown, folder), sheet]
    return breakdown.finding("Who does best on irregular holes, small and large?", folder, pictures)


def _plot_areas(breakdown: Breakdown, folder: Path) -> Figure:
    file, bins, fillers = "by_mask_area.png", list(breakdown.sizes), list(breakdown.trial.fills)
    metrics = ["psnr", "ssim", breakdown.trial.headline]  # the paper's two, and ours
    with chart(folder / file, len(metrics), fillers) as plot:
        for panel, metric in zip(plot.panels, metrics, strict=True):
            curves = {
                filler: [breakdown.estimate(metric, name, filler) for name in bins] for filler in fillers
            }
            plot.curves(panel, range(len(bins)), curves, "o-")
            panel.set_xticks(range(len(bins)), [name.removesuffix("%") for name in bins])
            panel.set(xlabel="Mask area (%)", title=METRICS[metric].heading)
        plot.legend()
    return Figure(file=file)
