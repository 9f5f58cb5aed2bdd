"""Cold places: the frozen oceans' ice shelves, and the snow and ice that settle on everything else."""

import numpy as np
from numpy.typing import NDArray

from ..biomes import BIOME_IDS, BIOMES
from ..blocks import AIR, BLOCKS, IS_SOLID, Form, block_id
from ..kernels import kernel
from .land import Columns, Land
from .terrain import SEA_LEVEL

FREEZING = 0.15
COOLING_FROM, COOLING_PER_BLOCK = 80, 0.05 / 40
FROZEN_OCEANS = ("frozen_ocean", "deep_frozen_ocean")
SHELF_SNOW_LINE = SEA_LEVEL + 20
HOLDS_SNOW = IS_SOLID & [
    block.form in (Form.CUBE, Form.LEAVES) and "ice" not in block.name for block in BLOCKS
]


def shelf_heights(land: Land) -> NDArray[np.int64]:
    """How far the ice stands over the sea in each column of a frozen ocean, by the game's own noises."""
    heights = np.zeros(land.ground.shape, np.int64)
    for biome in FROZEN_OCEANS:
        if columns := land.columns_by_biome.get(biome):
            size = np.minimum(
                8.25 * abs(land.noise("iceberg_surface", columns)),
                15 * land.noise("iceberg_pillar", columns, 1.28),
            )
            roof = np.ceil(60 * abs(land.noise("iceberg_pillar_roof", columns, 1.17))) + 14
            heights[columns] = np.where(size > 1.8, np.minimum(1.2 * size**2, roof), 0)
    return heights


def raise_shelves(heights: NDArray[np.int64], blocks: NDArray[np.uint16], floor: int) -> None:
    columns = np.nonzero(heights)
    height, y = heights[columns][:, None], floor + np.arange(blocks.shape[2])
    stacks = blocks[columns]
    ice = (y > SEA_LEVEL - 7 - height) & (y < SEA_LEVEL + height) & ~IS_SOLID[stacks]
    stacks[ice] = block_id("packed_ice")
    stacks[ice & (y >= np.maximum(SHELF_SNOW_LINE, SEA_LEVEL + height - 3))] = block_id("snow_block")
    blocks[columns] = stacks


def freeze(land: Land, blocks: NDArray[np.uint16]) -> None:
    """Lay snow on the top of each cold column, or turn its water to ice."""
    for biome, columns in land.columns_by_biome.items():
        cold = _temperatures(land, biome, columns) < FREEZING
        ids = block_id("water"), block_id("ice"), block_id("snow")
        _settle(blocks, columns[0][cold], columns[1][cold], HOLDS_SNOW, *ids)


def _temperatures(land: Land, biome: str, columns: Columns) -> NDArray[np.float64]:
    """It is colder higher up. Borrowed noises make the snow line ragged and open leads in the sea ice."""
    usual = BIOMES[BIOME_IDS[biome]].temperature
    temperatures = usual - COOLING_PER_BLOCK * np.maximum(land.ground[columns] - COOLING_FROM, 0)
    if biome == "frozen_ocean":
        temperatures += 0.2 * (land.noise("ice", columns, 0.4) > 0)
    near = np.flatnonzero(abs(temperatures - FREEZING) < 0.01)
    temperatures[near] += 0.015 * land.noise("ice", (columns[0][near], columns[1][near]))
    return temperatures


@kernel
def _settle(
    blocks: NDArray, xs: NDArray, zs: NDArray, holds_snow: NDArray, water: int, ice: int, snow: int
) -> None:
    for index in range(len(xs)):
        column = blocks[xs[index], zs[index]]
        top = len(column) - 2
        while column[top] == AIR:
            top -= 1
        if column[top] == water:
            column[top] = ice
        elif holds_snow[column[top]]:
            column[top + 1] = snow
