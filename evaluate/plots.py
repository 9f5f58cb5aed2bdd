"""The report's charts, in one style."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..core.files import atomic
from .intervals import Estimate
from .lineup import BASELINE, short

WIDTH_INCHES, DOTS_PER_INCH = 12.6, 110
GREY = "#7a848e"
# The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#6a3d9a", "#8c564b")
STYLE: dict[Any, Any] = {
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 12,
    "grid.color": "#e9ecef",
    "text.parse_math": False,  # a model's name may hold dollar signs
}


class Chart:
    """Panels side by side, in which each name keeps its colour."""

    def __init__(self, panels: list[Axes], names: Sequence[str]) -> None:
        self.panels = panels
        self.colours = {
            name: GREY if name == BASELINE else COLOURS[index % len(COLOURS)]
            for index, name in enumerate(names)
        }

    def curves(
        self, panel: Axes, steps: Sequence[float], curves: Mapping[str, Sequence[Estimate]], line: str = "-"
    ) -> None:
        """Means as lines, with their intervals as bands."""
        for name, estimates in curves.items():
            panel.plot(steps, [each.mean for each in estimates], line, color=self.colours[name], markersize=4)
            low, high = zip(*map(_bounds, estimates), strict=True)
            panel.fill_between(steps, low, high, color=self.colours[name], alpha=0.12, linewidth=0)

    def dots(self, panel: Axes, estimates: Mapping[str, Estimate]) -> None:
        """One row for each name: its mean, on a bar that spans its interval."""
        for row, (name, estimate) in enumerate(estimates.items()):
            panel.hlines(-row, *_bounds(estimate), color=self.colours[name], linewidth=2)
            panel.plot(estimate.mean, -row, "o", color=self.colours[name])
        labels = list(map(short, estimates)) if panel is self.panels[0] else []
        panel.set_yticks(range(0, -len(estimates), -1), labels)
        panel.set_ylim(0.5 - len(estimates), 0.5)

    def legend(self) -> None:
        lines = [Line2D([], [], color=colour, linewidth=3) for colour in self.colours.values()]
        self.panels[0].figure.legend(
            lines, list(map(short, self.colours)), loc="outside upper center", ncols=5, frameon=False
        )


@contextmanager
def chart(path: Path, panels: int, names: Sequence[str], height_inches: float = 4.2) -> Iterator[Chart]:
    """A chart to draw on, which is saved as a PNG when the block ends."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables spell such names out
        figure = Figure((WIDTH_INCHES, height_inches), DOTS_PER_INCH, layout="constrained")
        yield Chart(list(figure.subplots(1, panels, squeeze=False)[0]), names)
        with atomic(path) as partial:
            figure.savefig(partial, format="png")


def _bounds(estimate: Estimate) -> tuple[float, float]:
    return estimate.interval or (estimate.mean, estimate.mean)
