"""How the renderer's functions are compiled, and the little vector arithmetic that they share."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.cpython.unsafe import numbers

Function = TypeVar("Function", bound=Callable[..., Any])
Vector = tuple[float, float, float]  # x, y, z; or red, green, blue in 0..1

# Callers allocate every array, so compiled code needs none of numba's reference counting (_nrt).
# These two fast-math flags change no rounding, so every machine gives the same pixels.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"nnan", "nsz"},
    "no_cfunc_wrapper": True,
}
_INLINE: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}

_SOURCES = [
    path for name in ("render", "blocks") for path in sorted(Path(__file__).parents[1].glob(f"{name}/*.py"))
]
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]


# One machine instruction each.
leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)


def kernel(function: Function) -> Function:
    """Called from Python: it releases the GIL, and is compiled once and kept on disk."""
    # Numba's cache notices changes only in a function's own file, so its name must cover the others.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Called only from compiled code, into which it is merged."""
    return cast(Function, njit(**_OPTIONS, **_INLINE)(function))


@inlined
def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@inlined
def scale(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inlined
def multiply(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def mix(a: Vector, b: Vector, share: float) -> Vector:
    """`a` at share 0, `b` at share 1."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


@inlined
def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@inlined
def scramble(x: int, y: int, z: int) -> int:
    """24 bits that look random and depend only on a position."""
    mixed = (x * 73856093) ^ (y * 19349663) ^ (z * 83492791)
    mixed = (mixed ^ (mixed >> 15)) * 0x2545F4914F6CDD1D
    return (mixed >> 36) & 0xFFFFFF
