"""Loops for the layers of cpu.py. Arrays hold the bits of bfloat16 numbers; sums are in float32.

Each inner loop runs over unbroken memory, and is plain enough for the compiler to vectorise.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray

from ...core.compiling import kept_on_disk

Bits = NDArray[np.uint16]
Pairs = NDArray[np.uint32]  # two neighbouring numbers at once
Floats = NDArray[np.float32]

kernel: Any = partial(kept_on_disk, fastmath=True, error_model="numpy", parallel=True)
inlined: Any = njit(fastmath=True, error_model="numpy", forceinline=True)

# One float64 in a formula would halve the vector width, so every constant is a float32.
ZERO, HALF, ONE, SIXTH, TWENTY_FOURTH = map(np.float32, [0, 1 / 2, 1, 1 / 6, 1 / 24])
LN_2, LARGEST_EXPONENT, VARIANCE_FLOOR = map(np.float32, [math.log(2), 80, 1e-5])
MANTISSA_BITS, EXPONENT_BIAS = 23, 127
DROPPED_BITS = 16  # a bfloat16 is the upper half of a float32


@inlined
def _widened(bits: np.uint16) -> np.float32:
    return np.uint32(np.uint32(bits) << DROPPED_BITS).view(np.float32)


@inlined
def _rounded(value: np.float32) -> np.uint16:
    half_a_step = 1 << (DROPPED_BITS - 1)
    return np.uint16(np.uint32(np.float32(value).view(np.uint32) + half_a_step) >> DROPPED_BITS)


@inlined
def _exp(x: np.float32) -> np.float32:
    """A power of two times a Taylor series, good to 1 in 10,000. The library's would not vectorise."""
    x = min(max(x, -LARGEST_EXPONENT), LARGEST_EXPONENT)
    doublings = np.floor(x / LN_2 + HALF)
    rest = x - doublings * LN_2
    power_of_two = np.int32((np.int32(doublings) + EXPONENT_BIAS) << MANTISSA_BITS).view(np.float32)
    return power_of_two * (ONE + rest * (ONE + rest * (HALF + rest * (SIXTH + rest * TWENTY_FOURTH))))


@inlined
def _elu(x: np.float32) -> np.float32:
    return x if x > ZERO else _exp(x) - ONE


@inlined
def _sigmoid(x: np.float32) -> np.float32:
    return ONE / (ONE + _exp(-x))


@inlined
def _unpacked(pair: np.uint32) -> tuple[np.float32, np.float32]:
    return _widened(np.uint16(pair)), _widened(np.uint16(pair >> DROPPED_BITS))


@inlined
def _packed(first: np.float32, second: np.float32) -> np.uint32:
    return np.uint32(_rounded(first)) | np.uint32(_rounded(second)) << DROPPED_BITS


@kernel
def gate(pairs: Pairs, out: Bits) -> None:
    """Each pair is a value and its gate's logit."""
    for index in prange(len(out)):
        value, logit = _unpacked(pairs[index])
        out[index] = _rounded(_elu(value) * _sigmoid(logit))


@kernel
def gate_gradient(pairs: Pairs, upstream: Bits, out: Pairs) -> None:
    for index in prange(len(out)):
        value, logit = _unpacked(pairs[index])
        activated, opening = _elu(value), _sigmoid(logit)
        passed = _widened(upstream[index]) * opening
        out[index] = _packed(passed * min(activated + ONE, ONE), passed * activated * (ONE - opening))


@kernel
def normalise(features: Bits, out: Bits, gains: Floats) -> None:
    """places x C -> the same, at mean zero and variance one. `gains` gets each place's 1 / deviation."""
    width = features.shape[1]
    share = ONE / np.float32(width)
    for place in prange(len(out)):
        total = squares = ZERO
        for channel in range(width):
            value = _widened(features[place, channel])
            total += value
            squares += value * value
        mean = total * share
        gain = gains[place] = ONE / np.sqrt(max(squares * share - mean * mean, ZERO) + VARIANCE_FLOOR)
        for channel in range(width):
            out[place, channel] = _rounded((_widened(features[place, channel]) - mean) * gain)


@kernel
def normalise_gradient(normalised: Bits, gains: Floats, upstream: Bits, out: Bits) -> None:
    """The upstream gradient, less its parts that would only shift or stretch the place's features."""
    width = normalised.shape[1]
    for place in prange(len(out)):
        shift = stretch = ZERO
        for channel in range(width):
            shift += _widened(upstream[place, channel])
            stretch += _widened(upstream[place, channel]) * _widened(normalised[place, channel])
        shift, stretch = shift / np.float32(width), stretch / np.float32(width)
        for channel in range(width):
            rest = _widened(upstream[place, channel]) - shift - stretch * _widened(normalised[place, channel])
            out[place, channel] = _rounded(rest * gains[place])
