"""How the climate shapes the land: the game's three nested splines.

OFFSET lifts the land (1 is 128 blocks), FACTOR flattens it, and JAGGEDNESS sharpens the peaks.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..kernels import compiled

# What a spline can vary with. RIDGES is the weirdness folded so that -1 is a valley and 1 a crest.
CONTINENTALNESS, EROSION, WEIRDNESS, RIDGES = range(4)
CONSTANT = -1
MOST_PENDING = 8  # for `evaluate`: more than the splines are deep


@dataclass(frozen=True)
class Spline:
    """Cubic Hermite through `values`, which may be splines themselves. Slopes are zero unless given."""

    variable: int
    values: "dict[float, float | Spline]"
    slopes: tuple[float, ...] = ()


def _ramp(valley: float, crest: float) -> Spline:
    slope = (crest - valley) / 2
    return Spline(RIDGES, {-1: valley, 1: crest}, (slope, slope))


def _mountain(valley: float, middle: float, crest: float) -> Spline:
    return Spline(RIDGES, {-1: valley, 0: middle, 1: crest}, (0, crest - middle, crest - middle))


def _hills(valley: float, low: float, middle: float, high: float, crest: float, bank: float = 0.5) -> Spline:
    inner = 5 * (middle - low)
    slopes = (bank, inner, inner, 2 * (high - middle), 0.7 * (crest - high))
    return Spline(RIDGES, {-1: valley, -0.4: low, 0: middle, 0.4: high, 1: crest}, slopes)


def _coast(plateau: Spline, foothills: Spline, plain: Spline, marsh: Spline) -> Spline:
    heights = {-1: -0.2222, -0.75: -0.2222, -0.65: 0, 0.5954547: 0, 0.6054547: 0, 1: 0.1}
    shelf = Spline(RIDGES, dict(heights), (0, 0, 0, 0, 0.2534563, 0.2534563))
    cliffs = {-0.85: _ramp(-0.08880186, 0.69), -0.7: _ramp(-0.115760356, 0.64), -0.4: shelf}
    return Spline(EROSION, {**cliffs, -0.35: plateau, -0.1: foothills, 0.2: plain, 0.7: marsh})


def _inland(
    mountains: list[Spline], plateau: Spline, foothills: Spline, valley: float, marsh: Spline
) -> Spline:
    plain = _hills(valley, 0.01, 0.01, 0.03, 0.1)
    windswept = Spline(RIDGES, {-1: valley, -0.4: plain, 0: 0.17})
    uplands = {-0.85: mountains[0], -0.7: mountains[1], -0.4: mountains[2], -0.35: plateau, -0.1: foothills}
    lowlands = {0.2: plain, 0.4: plain, 0.45: windswept, 0.55: windswept, 0.58: plain, 0.7: marsh}
    return Spline(EROSION, {**uplands, **lowlands})


def _offset() -> Spline:
    marsh = _hills(-0.02, -0.03, -0.03, 0.03, 0.1, bank=0)
    beach = _coast(
        plateau=_hills(-0.3, 0.05, 0.05, 0.05, 0.06),
        foothills=_hills(-0.15, 0, 0, 0.05, 0.06),
        plain=_hills(-0.15, 0, 0, 0, 0),
        marsh=_hills(-0.02, -0.03, -0.03, 0, 0, bank=0),
    )
    near = _coast(
        plateau=_hills(-0.25, 0.05, 0.05, 0.05, 0.06),
        foothills=_hills(-0.1, 0.001, 0.003, 0.05, 0.06),
        plain=_hills(-0.1, 0.01, 0.01, 0.03, 0.1),
        marsh=marsh,
    )
    middle = _inland(
        [
            _mountain(0.20235021, 0.7161751, 1.23),
            _mountain(0.2, 0.44682026, 0.88),
            _mountain(0.2, 0.30829495, 0.7),
        ],
        plateau=_hills(-0.25, 0.35, 0.35, 0.35, 0.42),
        foothills=_hills(-0.1, 0.007, 0.021, 0.35, 0.42),
        valley=-0.1,
        marsh=marsh,
    )
    far = _inland(
        [_mountain(0.34792626, 0.9239631, 1.5), _mountain(0.2, 0.5391705, 1), _mountain(0.2, 0.5391705, 1)],
        plateau=_hills(-0.2, 0.5, 0.5, 0.5, 0.6),
        foothills=_hills(-0.05, 0.01, 0.03, 0.5, 0.6),
        valley=-0.05,
        marsh=_hills(-0.02, 0.01, 0.01, 0.03, 0.1, bank=0.015),
    )
    sea = {-1.1: 0.044, -1.02: -0.2222, -0.51: -0.2222, -0.44: -0.12, -0.18: -0.12}
    return Spline(CONTINENTALNESS, {**sea, -0.16: beach, -0.15: beach, -0.1: near, 0.25: middle, 1: far})


def _flatness(usual: float, far_inland: bool = False) -> Spline:
    calm = Spline(WEIRDNESS, {-0.2: 6.3, 0.2: usual})
    rough_if_weird = Spline(WEIRDNESS, {-0.05: 6.3, 0.05: 2.67})
    rough_unless_weird = Spline(WEIRDNESS, {-0.05: 2.67, 0.05: 6.3})
    uplands = {
        -0.6: calm,
        -0.5: rough_if_weird,
        -0.35: calm,
        -0.25: calm,
        -0.1: rough_unless_weird,
        0.03: calm,
    }
    if far_inland:
        crests = Spline(RIDGES, {0.45: calm, 0.7: 1.56})
        windswept = Spline(RIDGES, {-0.7: calm, -0.15: 1.37})
        lowlands = {0.05: crests, 0.4: crests, 0.45: windswept, 0.55: windswept, 0.58: usual}
    else:
        shattered = Spline(RIDGES, {-0.9: usual, -0.69: Spline(WEIRDNESS, {0: usual, 0.1: 0.625})})
        lowlands = {0.35: usual, 0.45: shattered, 0.55: shattered, 0.62: usual}
    return Spline(EROSION, {**uplands, **lowlands})


def _jaggedness(steepest_slopes: float, other_crests: float) -> Spline:
    """The two arguments scale the jags halfway up the least eroded ridges, and on top of the others."""

    def ridge(slopes: float, crests: float) -> Spline:
        halfway, top = (
            Spline(WEIRDNESS, {-0.01: 0.63 * size, 0.01: 0.3 * size}) for size in (slopes, crests)
        )
        return Spline(RIDGES, {0.2: 0, 0.45: halfway, 1: top})

    other = ridge(0, other_crests)
    return Spline(EROSION, {-1: ridge(steepest_slopes, 1), -0.78: other, -0.5775: other, -0.375: 0})


OFFSET = _offset()
FACTOR = Spline(
    CONTINENTALNESS,
    {
        -0.19: 3.95,
        -0.15: _flatness(6.25),
        -0.1: _flatness(5.47),
        0.03: _flatness(5.08),
        0.06: _flatness(4.69, True),
    },
)
JAGGEDNESS = Spline(CONTINENTALNESS, {-0.11: 0, 0.03: _jaggedness(0, 0.5), 0.65: _jaggedness(1, 1)})

# A knot's value is a number (`inner` is CONSTANT) or the spline whose first knot is at row `inner`.
KNOT = np.dtype(
    [("variable", "i8"), ("last", "i8"), ("place", "f8"), ("slope", "f8"), ("value", "f8"), ("inner", "i8")]
)


def flatten(spline: Spline) -> NDArray[np.void]:
    """A spline as a table of knots for `evaluate`, outermost first."""
    rows: list[tuple] = []

    def add(spline: Spline) -> int:
        first, count = len(rows), len(spline.values)
        rows.extend([()] * count)
        for index, (place, value) in enumerate(spline.values.items()):
            content = (0, add(value)) if isinstance(value, Spline) else (value, CONSTANT)
            slope = spline.slopes[index] if spline.slopes else 0
            rows[first + index] = (spline.variable, first + count - 1, place, slope, *content)
        return first

    add(spline)
    return np.array(rows, dtype=KNOT)


@compiled
def evaluate(knots: NDArray[np.void], variables: tuple[float, ...], pending: NDArray[np.float64]) -> float:
    """A spline is a weighted sum of the two knots around it, so nesting needs only a list of
    (first knot, weight) still to add, and no recursion. `pending` is MOST_PENDING x 2 of room for it."""
    pending[0, 0], pending[0, 1] = 0, 1.0
    count, total = 1, 0.0
    while count:
        count -= 1
        row, weight = int(pending[count, 0]), pending[count, 1]
        place = variables[knots[row]["variable"]]
        while row < knots[row]["last"] and knots[row + 1]["place"] <= place:
            row += 1
        left, right_share = knots[row], 0.0
        if place < left["place"] or row == left["last"]:  # past either end it goes straight on
            total += weight * left["slope"] * (place - left["place"])
        else:
            width = knots[row + 1]["place"] - left["place"]
            t = (place - left["place"]) / width
            right_share = t * t * (3 - 2 * t)
            total += weight * width * t * (1 - t) * ((1 - t) * left["slope"] - t * knots[row + 1]["slope"])
        for side in range(2 if right_share else 1):
            knot, share = knots[row + side], weight * (right_share if side else 1 - right_share)
            if knot["inner"] == CONSTANT:
                total += share * knot["value"]
            else:
                pending[count, 0], pending[count, 1] = knot["inner"], share
                count += 1
    return total
