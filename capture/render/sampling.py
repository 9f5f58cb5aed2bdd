"""Reading the texture atlas: nearest texels, as in the game, blended between two mipmap levels."""

import numpy as np

from ..kernels import inlined
from .maths import Vector, leading_zeros, mix, multiply, scale
from .textures.atlas import ALPHA, TINTED, Atlas

WHITE = (1.0, 1.0, 1.0)
PER_BYTE = 1 / 255


@inlined
def alpha_at(atlas: Atlas, texture: int, u: float, v: float) -> float:
    index = np.uint64(texture)
    return atlas.texels[_texel_index(atlas.starts[index], atlas.levels[index], u, v), ALPHA] * PER_BYTE


@inlined
def colour_at(atlas: Atlas, texture: int, u: float, v: float, footprint: float, tint: Vector) -> Vector:
    """The colour of a patch `footprint` blocks wide."""
    start, finest = atlas.starts[np.uint64(texture)], atlas.levels[np.uint64(texture)]
    texels_wide = min(footprint, 0.999) * (1 << finest)
    if texels_wide <= 1:
        return _tinted(atlas, _texel_index(start, finest, u, v), tint)
    halvings = 63 - leading_zeros(int(texels_wide))
    fine = _tinted(atlas, _texel_index(start, finest - halvings, u, v), tint)
    coarse = _tinted(atlas, _texel_index(start, finest - halvings - 1, u, v), tint)
    return mix(fine, coarse, texels_wide / (1 << halvings) - 1)


@inlined
def _texel_index(start: int, level: int, u: float, v: float) -> np.uint64:
    side = 1 << level
    column, row = min(max(int(u * side), 0), side - 1), min(max(int(v * side), 0), side - 1)
    coarser_levels = (side * side - 1) & 0x5555555555  # 1 + 4 + 16 + ...
    return np.uint64(start + coarser_levels + row * side + column)


@inlined
def _tinted(atlas: Atlas, index: np.uint64, tint: Vector) -> Vector:
    texel = atlas.texels[index]
    colour = float(texel[0]), float(texel[1]), float(texel[2])
    return multiply(scale(colour, PER_BYTE), mix(WHITE, tint, texel[TINTED] * PER_BYTE))
