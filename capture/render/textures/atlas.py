"""All textures and their mipmaps in one array, from a resource pack where it has them and ours elsewhere."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageColor import getrgb

from ...blocks import BLOCKS
from ..materials import TEXTURE_IDS
from .brush import Brush
from .packs import open_pack
from .recipes import FILL_LANDSCAPES, recipe_for

TINTED, ALPHA = 3, 4  # after red, green and blue: how much of the block's tint a texel takes, and its alpha
FAINTEST = 26  # the game drops texels with less alpha
UNTINTED = ("dirt", "grass_block_side", "grass_block_snow")  # though they are on a tinted block
GAMMA = 2.2
FEW_DRAWINGS = 4
PLAINS_TINTS = {"": "white", "grass": "#91bd59", "foliage": "#77ab2f", "water": "#3f76e4"}

CLOUD_MAP_SIDE = 256
CLOUD_COVER = 0.18


class Atlas(NamedTuple):
    """A texture's levels lie one after another from `starts[id]`: 1x1, 2x2, 4x4, up to 2 ** `levels[id]`."""

    texels: NDArray[np.uint8]  # n x 5
    starts: NDArray[np.int64]
    levels: NDArray[np.int64]


class TextureSet(NamedTuple):
    """Which textures: a pack's, and for what it lacks, which drawing of ours."""

    pack: Path | None
    classic: bool
    variation: int


def make_atlas(names: Iterable[str], source: TextureSet) -> Atlas:
    """An atlas of only these textures, since a scene shows few and each takes time to draw."""
    chains = {TEXTURE_IDS[name]: _chain(name, _drawing(name, source)) for name in names}
    starts, levels = np.zeros((2, len(TEXTURE_IDS)), np.int64)
    starts[list(chains)] = np.cumsum([0, *map(len, chains.values())])[:-1]
    # A chain of 1 + 4 + ... + 4 ** n texels has a length of 2 * n + 1 bits.
    levels[list(chains)] = [len(chain).bit_length() // 2 for chain in chains.values()]
    return Atlas(np.concatenate(list(chains.values())), starts, levels)


def _drawing(name: str, source: TextureSet) -> TextureSet:
    """A town shows hundreds of textures, too many to redraw for each frame, so most have few drawings."""
    if source.pack:  # its textures may be large, and it leaves little to vary
        return source._replace(variation=0)
    return source if name in FILL_LANDSCAPES else source._replace(variation=source.variation % FEW_DRAWINGS)


@lru_cache(maxsize=50_000)
def _chain(name: str, source: TextureSet) -> NDArray[np.uint8]:
    return _mipmaps(_texture(name, source), is_foliage=name.endswith("leaves"))


def _texture(name: str, source: TextureSet) -> NDArray[np.uint8]:
    """side x side x 5."""
    pack = open_pack(source.pack) if source.pack else None

    def picture(name: str) -> NDArray[np.uint8]:
        if pack and name in pack.images:
            return pack.images[name]
        sprite = recipe_for(name)(Brush(name, source.classic, source.variation))
        return sprite.round().clip(0, 255).astype(np.uint8)

    coloured_water = name == "water_still" and pack and pack.has_coloured_water
    untinted = name in UNTINTED or name.startswith("#") or coloured_water
    texture = np.insert(picture(name), TINTED, 0 if untinted else 255, axis=2)
    texture[texture[..., ALPHA] < FAINTEST] = 0
    if name == "grass_block_side":  # only its fringe, which is a picture of its own, takes the tint
        fringe = Image.fromarray(picture("grass_block_side_overlay"))
        fringe = np.asarray(fringe.resize(texture.shape[:2], Image.Resampling.NEAREST))
        texture = np.where(fringe[..., 3:] > 127, np.insert(fringe, TINTED, 255, axis=2), texture)
    return texture


def block_faces(block: int) -> NDArray[np.uint8]:
    """6 x 16 x 16 x RGBA: our textures of a block, WEST to SOUTH, as they look on the plains."""
    tint = getrgb(PLAINS_TINTS.get(BLOCKS[block].tint, BLOCKS[block].tint))
    textures = {name: _texture(name, TextureSet(None, False, 0)) for name in set(BLOCKS[block].faces)}
    faces = np.stack([textures[name] for name in BLOCKS[block].faces])
    faces[..., :3] = np.where(faces[..., TINTED, None], faces[..., :3] * np.divide(tint, 255), faces[..., :3])
    return np.delete(faces, TINTED, axis=-1)


def _mipmaps(texture: NDArray[np.uint8], is_foliage: bool) -> NDArray[np.uint8]:
    """Every level's texels, coarsest first. Holes darken distant leaves, and leave other colours alone."""
    levels = [texture.reshape(-1, 5)]
    sums = (texture / np.float32(255)) ** np.array([GAMMA, GAMMA, GAMMA, 1, 1], np.float32)
    sums[..., ALPHA] = texture[..., ALPHA] > 0
    while len(sums) > 1:
        sums = (sums[::2, ::2] + sums[1::2, ::2] + sums[::2, 1::2] + sums[1::2, 1::2]) / 4
        cover = sums[..., ALPHA:]
        level = sums / np.maximum(cover, 1e-6)
        level[..., :3] *= cover if is_foliage and len(sums) <= 4 else 1
        level[..., :3] **= 1 / GAMMA
        levels.append((level * 255 + 0.5).astype(np.uint8).reshape(-1, 5))
    return np.concatenate(levels[::-1])


@lru_cache(maxsize=8)
def load_cloud_map(pack: Path | None) -> NDArray[np.bool_]:
    """Which 12-block squares of the sky hold cloud. It tiles, and its side is a power of two."""
    if pack and "clouds" in open_pack(pack).images:
        return open_pack(pack).images["clouds"][..., 3] > 127
    frequencies = np.fft.fftfreq(CLOUD_MAP_SIDE)
    frequency = np.hypot(*np.meshgrid(frequencies, frequencies))
    white = np.random.default_rng(0).normal(size=frequency.shape)
    # Banks some ten squares across, with ragged edges and stray puffs.
    density = np.fft.ifft2(np.fft.fft2(white) / (1 + (frequency / 0.115) ** 2)).real
    return density > np.quantile(density, 1 - CLOUD_COVER)
