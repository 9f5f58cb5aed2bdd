"""The little arithmetic that the renderer's compiled functions share."""

import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba.cpython.unsafe import numbers

from ..kernels import inlined, shared

Vector = tuple[float, float, float]  # x, y, z; or red, green, blue in 0..1

leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)  # one machine instruction


@shared
def vector(array: Any) -> Vector:
    return np.float64(array[0]), np.float64(array[1]), np.float64(array[2])


@inlined
def put(array: Any, value: Vector) -> None:
    array[0], array[1], array[2] = value


@shared
def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@shared
def scale(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inlined
def multiply(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@shared
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def length(a: Vector) -> float:
    return math.sqrt(dot(a, a))


@shared
def mix(a: Vector, b: Vector, share: float) -> Vector:
    """`a` at share 0, `b` at share 1."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


@inlined
def scramble(x: int, y: int, z: int) -> int:
    """24 bits that look random and depend only on a position."""
    mixed = (x * 73856093) ^ (y * 19349663) ^ (z * 83492791)
    mixed = (mixed ^ (mixed >> 15)) * 0x2545F4914F6CDD1D
    return (mixed >> 36) & 0xFFFFFF
