"""A square of terrain with its biomes, as the later steps of generation see it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..biomes import BIOMES
from .biome_edges import biomes_by_column
from .biome_table import surface_biomes
from .noise import Octaves, sample_flat
from .terrain import CHUNK, SEA_LEVEL, Terrain, shape_terrain

Columns = tuple[NDArray[np.intp], NDArray[np.intp]]  # some columns' indices along x and along z

DEEPEST_GROUND = 12  # pits are filled up to here: it is too dark below to repay a taller area


@dataclass(frozen=True, eq=False)
class Land:
    """Arrays are indexed [x, z] from the corner (x, z)."""

    seed: int
    octaves: Octaves
    x: int
    z: int
    terrain: Terrain
    biomes: NDArray[np.uint8]
    ground: NDArray[np.int16]  # the terrain's, but with puddles dug and pillars raised

    @classmethod
    def shaped(cls, seed: int, octaves: Octaves, x: int, z: int, side: int) -> "Land":
        terrain = shape_terrain(octaves, x, z, side)
        biomes = biomes_by_column(seed, surface_biomes(terrain.climate), x, z, terrain.ground)
        return cls(seed, octaves, x, z, terrain, biomes, np.maximum(terrain.ground, DEEPEST_GROUND))

    @property
    def side(self) -> int:
        return len(self.ground)

    @cached_property
    def columns_by_biome(self) -> dict[str, Columns]:
        present = np.flatnonzero(np.bincount(self.biomes.ravel()))
        return {
            BIOMES[biome].name: divmod(np.flatnonzero(self.biomes == biome), self.side) for biome in present
        }

    def noise(self, name: str, columns: Columns, scale: float = 1) -> NDArray[np.float64]:
        return sample_flat(self.octaves, name, scale * (self.x + columns[0]), scale * (self.z + columns[1]))

    def steep(self, columns: Columns) -> NDArray[np.bool_]:
        """As in the game, only slopes that face north or east count, and only within a chunk."""
        heights = np.maximum(self.terrain.ground, SEA_LEVEL - 1)
        i, k = columns
        west, north = i - (i % CHUNK > 0), k - (k % CHUNK > 0)
        east, south = i + (i % CHUNK < CHUNK - 1), k + (k % CHUNK < CHUNK - 1)
        return (heights[i, south] >= heights[i, north] + 4) | (heights[west, k] >= heights[east, k] + 4)
