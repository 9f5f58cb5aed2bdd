"""Does the ranking hold in every biome, and for irregular holes of every area?"""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...core.files import write_csv
from ..intervals import Bootstrap
from ..metrics import METRICS
from ..plots import chart
from ..report import Figure, Section
from ..trial import Trial
from .finding import Estimates, Finding, breakdown
from .gallery import comparison_sheet


def study_biomes(trial: Trial, folder: Path) -> Finding:
    return _study("Who does best in each biome?", "Biome", "by_biome", trial, trial.samples.biomes, folder)[0]


def study_areas(trial: Trial, bins: NDArray[np.str_], folder: Path) -> Finding:
    """`trial` is on irregular masks, and `bins` names the range of area that each falls in."""
    question = "Who does best on irregular holes, small and large?"
    finding, estimates = _study(question, "Mask area", "by_mask_area", trial, bins, folder)
    names = list(estimates["psnr"])
    metrics = list(dict.fromkeys(["psnr", "ssim", trial.headline]))
    with chart(folder / "by_mask_area.png", len(metrics), list(trial.fills)) as plot:
        for panel, metric in zip(plot.panels, metrics, strict=True):
            curves = {filler: [estimates[metric][name][filler] for name in names] for filler in trial.fills}
            plot.curves(panel, range(len(names)), curves, "o-")
            panel.set_xticks(range(len(names)), [name.removesuffix("%") for name in names])
            panel.set(xlabel="Mask area (%)", title=METRICS[metric].heading)
        plot.legend()
    per_bin = len(bins) // len(names)  # every bin has the same images, so step through them
    examples = {order * per_bin + order * per_bin // len(names): name for order, name in enumerate(names)}
    sheet = comparison_sheet(trial, examples, folder, "by_mask_area-examples.png", "One hole from each bin")
    finding.section.blocks = [Figure(file="by_mask_area.png"), sheet, *finding.section.blocks]
    return finding


def _study(
    question: str, heading: str, key: str, trial: Trial, groups: NDArray[np.str_], folder: Path
) -> tuple[Finding, dict[str, Estimates]]:
    counts = Counter(groups.tolist())
    bootstraps = {group: Bootstrap(trial.samples.sites[groups == group]) for group in counts}
    estimates: dict[str, Estimates] = {
        metric: {
            group: {name: bootstrap.estimate(values[groups == group]) for name, values in scores.items()}
            for group, bootstrap in bootstraps.items()
        }
        for metric, scores in trial.scores.items()
    }
    rows = [
        {"model": name, key.removeprefix("by_"): group, "images": counts[group], "metric": metric}
        | estimate.columns("mean")
        for metric in estimates
        for group in counts
        for name, estimate in estimates[metric][group].items()
    ]
    write_csv(folder / f"{key}.csv", rows)
    tables = [
        breakdown(
            metric, heading, {f"{g} ({counts[g]})": estimates[metric][g] for g in counts}, folded=index > 0
        )
        for index, metric in enumerate(dict.fromkeys([trial.headline, *estimates]))
    ]
    tables[0].note = "In brackets: the number of images. Small print: 95% intervals."
    answer = _answer(trial, heading, estimates[trial.headline])
    section = Section(question=question, answer=answer, blocks=[*tables], files=[f"{key}.csv"])
    means = {
        g: {name: {m: estimates[m][g][name].mean for m in estimates} for name in trial.fills} for g in counts
    }
    return Finding(section, details={key: means}), estimates


def _answer(trial: Trial, heading: str, groups: Estimates) -> list[str]:
    metric, kind = METRICS[trial.headline], heading.lower()
    winners = Counter(
        max(trial.models, key=lambda name: metric.better * estimates[name].mean)
        for estimates in groups.values()
    )
    (leader, wins), *others = winners.most_common()
    tally = f"{wins} of the" if others else "all"
    rest = "".join(f", {name} in {count}" for name, count in others)
    means = {group: estimates[leader].mean for group, estimates in groups.items()}
    hardest, easiest = (pick(means, key=lambda group: metric.better * means[group]) for pick in (min, max))
    return [
        f"{leader} has the best {metric.title} in {tally} {len(groups)} {kind}s{rest}.",
        f"Its score runs from {means[easiest]:{metric.style}} ({easiest}) "
        f"to {means[hardest]:{metric.style}} ({hardest}).",
    ]
