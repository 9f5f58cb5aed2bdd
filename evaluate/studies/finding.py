"""What a study hands back, and how its tables mark the best filler."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..intervals import Estimate
from ..metrics import METRICS
from ..report import Cell, Section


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
