"""What a study hands back, and the kind of table that several of them show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..intervals import Estimate
from ..metrics import METRICS
from ..report import Cell, Section, Table

Estimates = Mapping[str, Mapping[str, Estimate]]  # by row or column, then by filler


@dataclass(frozen=True)
class Finding:
    section: Section
    figures: Mapping[str, Mapping[str, float]] = field(
        default_factory=dict
    )  # scores.json: by filler, then name
    details: Mapping[str, Any] = field(default_factory=dict)  # scores.json: further keys


def best_marked(estimates: Mapping[str, Estimate], metric: str) -> dict[str, Cell]:
    """A cell for each filler, with the best one marked."""
    better, style = METRICS[metric].better, METRICS[metric].style
    best = max(better * estimate.mean for estimate in estimates.values())
    return {name: Cell.estimate(each, style, better * each.mean == best) for name, each in estimates.items()}


def breakdown(metric: str, heading: str, groups: Estimates, folded: bool) -> Table:
    """One metric, with a row for each group of images and a column for each filler."""
    fillers = next(iter(groups.values()))
    return Table(
        title=f"{METRICS[metric].heading} by {heading.lower()}",
        columns=[heading, *fillers],
        rows=[[group, *best_marked(estimates, metric).values()] for group, estimates in groups.items()],
        folded=folded,
    )
