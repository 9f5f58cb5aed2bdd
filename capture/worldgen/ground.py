"""From bare rock to blocks: soil, stone and the sea."""

import functools
import random
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..blocks import block_id
from ..kernels import inlined, kernel
from .climate import smooth_height
from .land import Columns, Land
from .shapes import state_id
from .soils import BAND_COUNT, BANDED, GRASS, SOILS, Layer, Patch
from .terrain import CELL_HEIGHT, CELL_WIDTH, CHUNK, SEA_LEVEL, WORLD_BOTTOM, Terrain

BANDED_ID = 0xFFFF

# One column's soil: the block ids of its layers, and their measures.
COVER = np.dtype(
    [(layer, "u2") for layer in ("top", "under", "base", "sea_floor")]
    + [(measure, "i2") for measure in ("depth", "base_depth", "lowest", "band_shift")]
)

# Pockets of other rock in the stone: how many lie in a cube of STONE_TILE blocks, and their radius.
STONE_TILE = 64
POCKETS = {
    "granite": (22, 3.8),
    "diorite": (22, 3.8),
    "andesite": (26, 3.8),
    "gravel": (12, 2.8),
    "dirt": (12, 2.8),
    "coal_ore": (150, 1.6),
    "iron_ore": (70, 1.1),
    "copper_ore": (30, 1.3),
}


def choose_soil(land: Land) -> NDArray[np.void]:
    """Each column's COVER. This also digs the swamps' puddles and raises the badlands' pillars."""
    cover = np.zeros(land.ground.shape, COVER)
    for biome, columns in land.columns_by_biome.items():
        soil = SOILS.get(biome, GRASS)
        if biome == "eroded_badlands":
            _raise_pillars(land, columns)
        if soil.puddles_from:
            _dig_puddles(land, columns, soil.puddles_from)
        noise = functools.cache(functools.partial(land.noise, columns=columns))
        depth = (2.75 * noise("surface") + 3.125).astype(np.int16)
        cover["depth"][columns] = depth
        cover["top"][columns] = _choose_blocks(soil.top, land, columns, depth, noise)
        cover["under"][columns] = _choose_blocks(soil.under, land, columns, depth, noise)
        cover["base"][columns], cover["base_depth"][columns] = _id(soil.base), soil.base_depth
        cover["sea_floor"][columns] = _id(soil.sea_floor)
        if soil.base == BANDED:
            cover["band_shift"][columns] = np.round(4 * noise("clay_bands_offset"))
    cover["lowest"] = _rough_surface(land.terrain) + cover["depth"] - 8
    return cover


def _id(block: str) -> int:
    return BANDED_ID if block == BANDED else state_id(block)


def _choose_blocks(
    layer: Layer, land: Land, columns: Columns, depth: NDArray, noise: Callable[[str], NDArray]
) -> NDArray[np.uint16]:
    blocks = np.zeros(len(depth), np.uint16)
    for entry in reversed(layer):
        patch = entry if isinstance(entry, Patch) else Patch(entry)
        applies = land.steep(columns) if patch.steep else np.ones(len(depth), bool)
        if patch.noise:
            name, low, high = patch.noise
            applies &= (low <= noise(name)) & (noise(name) <= high)
        if patch.above:
            applies &= land.ground[columns] >= patch.above[0] + patch.above[1] * depth
        blocks[applies] = _id(patch.block)
    return blocks


def _dig_puddles(land: Land, columns: Columns, lowest: int) -> None:
    ground = land.ground[columns]
    land.ground[columns] -= (
        (lowest <= ground) & (ground < SEA_LEVEL) & (land.noise("surface_swamp", columns) >= 0)
    )


def _raise_pillars(land: Land, columns: Columns) -> None:
    size = np.minimum(
        8.25 * abs(land.noise("badlands_surface", columns)), 15 * land.noise("badlands_pillar", columns, 0.2)
    )
    roof = np.ceil(75 * abs(land.noise("badlands_pillar_roof", columns, 0.75))) + 24
    top, ground = 64 + np.minimum(2.5 * size**2, roof), land.ground[columns]
    land.ground[columns] = np.where((size > 0) & (ground >= SEA_LEVEL - 1), np.maximum(top, ground), ground)


def _rough_surface(terrain: Terrain) -> NDArray[np.float64]:
    """The game's first guess at the surface, blended from the chunks' corners. Caves under it stay bare."""
    corners = terrain.climate[:: CHUNK // CELL_WIDTH, :: CHUNK // CELL_WIDTH]
    heights = (smooth_height(corners) - 35 / corners["factor"]) // CELL_HEIGHT * CELL_HEIGHT
    chunk, inner = divmod(np.arange(len(terrain.ground)), CHUNK)
    for _ in "xz":
        heights = (heights[:, chunk] + inner / CHUNK * (heights[:, chunk + 1] - heights[:, chunk])).T
    return np.floor(heights)


@functools.cache
def _stone_tile() -> NDArray[np.uint16]:
    draw = random.Random(0)
    tile = np.full((STONE_TILE,) * 3, block_id("stone"), np.uint16)
    offsets = np.indices((11, 11, 11)).reshape(3, -1).T - 5
    for block, (count, radius) in POCKETS.items():
        for _ in range(count):
            stretch = np.array([0.7 + 0.6 * draw.random() for _ in "xzy"])
            centre = [int(STONE_TILE * draw.random()) for _ in "xzy"]
            inside = offsets[((offsets / stretch) ** 2).sum(1) <= radius**2]
            tile[tuple(((inside + centre) % STONE_TILE).T)] = state_id(block)
    return tile


def lay_ground(
    land: Land, cover: NDArray[np.void], bands: NDArray[np.uint16], blocks: NDArray, floor: int
) -> None:
    """Fill the empty `blocks` [x, z, y], whose lowest layer is at y = `floor`."""
    _lay(land.terrain, land.ground, cover, bands, _stone_tile(), block_id("water"), blocks, floor)


@kernel
def _lay(
    terrain: Terrain,
    ground: NDArray,
    cover: NDArray,
    bands: NDArray,
    stone: NDArray,
    water: int,
    blocks: NDArray,
    floor: int,
) -> None:
    for i in range(len(ground)):
        for k in range(len(ground)):
            column, rock, soil = blocks[i, k], terrain.rock[i, k], cover[i, k]
            stones = stone[(terrain.x + i) % STONE_TILE, (terrain.z + k) % STONE_TILE]
            highest, solid_from = ground[i, k], min(ground[i, k], terrain.ground[i, k])
            surface = highest  # of the run of rock that y is in
            for y in range(max(highest, SEA_LEVEL - 1), floor - 1, -1):
                level, height = (y - WORLD_BOTTOM) // CELL_HEIGHT, (y - WORLD_BOTTOM) % CELL_HEIGHT
                if y > highest or (floor < y < solid_from and not rock[level] >> height & 1):
                    surface = y - 1
                    if y < SEA_LEVEL:
                        column[y - floor] = water
                    continue
                block = _soil_at(soil, surface, y) if y >= soil["lowest"] else 0
                if block == BANDED_ID:
                    block = bands[(y + soil["band_shift"]) % BAND_COUNT]
                column[y - floor] = block if block else stones[y % STONE_TILE]


@inlined
def _soil_at(soil: np.void, surface: int, y: int) -> int:
    """The block at `y` under a `surface`, or 0 below the soil."""
    if surface < SEA_LEVEL - 7 - soil["depth"]:
        return soil["sea_floor"] if y == surface else 0
    if y == surface and surface >= SEA_LEVEL - 1:
        return soil["top"]
    if y >= surface - soil["depth"]:
        return soil["under"]
    return soil["base"] if y >= surface - soil["depth"] - soil["base_depth"] else 0
