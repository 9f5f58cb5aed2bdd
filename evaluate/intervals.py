"""How far a mean can be trusted: 95% bootstrap intervals that know which images show the same place."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, stdtrit

Scores = NDArray[np.float64]  # one for each image, along the first axis

RESAMPLES = 2000
TAIL = 0.025
FOLDS = 5
FEWEST_UNITS = 6  # with fewer, all can fall on one side by luck more than 5% of the time


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: tuple[float, float] | None  # None: too few images to say

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval is on that side of zero, and otherwise 0."""
        return int(self.interval[0] > 0) - int(self.interval[1] < 0) if self.interval else 0

    def span(self, style: str) -> str:
        """The interval as text, with numbers in a format such as ".2f"."""
        return f"{self.interval[0]:{style}} to {self.interval[1]:{style}}" if self.interval else ""

    def text(self, style: str, unit: str = "") -> str:
        return f"{self.mean:{style}}{unit}" + (f" ({self.span(style)})" if self.interval else "")

    def columns(self, name: str) -> dict[str, float | None]:
        """For a row of a CSV file."""
        low, high = self.interval or (None, None)
        return {name: self.mean, f"{name}_low": low, f"{name}_high": high}


def independent_units(sites: ArrayLike) -> NDArray[np.intp]:
    """Number each image by its site, from 0. With too few sites, each image has to count on its own."""
    distinct, units = np.unique(sites, return_inverse=True)
    return units if len(distinct) >= FEWEST_UNITS else np.arange(len(units))


def folds(sites: ArrayLike, biomes: NDArray[np.str_]) -> NDArray[np.intp]:
    """Deal the sites into fifths, numbered 0 to 4, so that each fifth has its share of every biome."""
    units = independent_units(sites)
    biome_of_unit = biomes[np.unique(units, return_index=True)[1]]
    shuffled = np.random.default_rng(0).permutation(len(biome_of_unit))
    turn_of_unit = np.argsort(np.lexsort((shuffled, biome_of_unit)))
    return turn_of_unit[units] % FOLDS


class Bootstrap:
    """Resamples whole sites, since views of one place rise and fall together."""

    def __init__(self, sites: ArrayLike) -> None:
        self.units = independent_units(sites)
        self.sizes = np.bincount(self.units)
        count = len(self.sizes)
        self.draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES) * 1.0

    def estimate(self, scores: ArrayLike) -> Estimate:
        """The mean of one score per image. Give it `a - b` for a paired difference."""
        return self.around(float(np.asarray(scores).mean()), self.resampled_means(scores))

    def resampled_means(self, scores: ArrayLike) -> Scores:
        sums = np.bincount(self.units, weights=np.asarray(scores, float))
        return (self.draws @ sums) / (self.draws @ self.sizes)

    def around(self, value: float, resampled: Scores) -> Estimate:
        """Any statistic, from its value in each resample."""
        count = len(self.sizes)
        if count < FEWEST_UNITS:
            return Estimate(value, None)
        # Plain percentiles are too narrow for small samples, so reach further out (Hesterberg, 2015).
        tail = ndtr(np.sqrt(count / (count - 1)) * stdtrit(count - 1, TAIL))
        low, high = np.quantile(resampled, [tail, 1 - tail])
        return Estimate(value, (float(low), float(high)))
