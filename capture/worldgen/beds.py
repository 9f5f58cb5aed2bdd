"""The round beds of sand, clay and gravel in shallow water, where the game puts them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..biomes import BIOMES
from ..blocks import block_id
from ..kernels import kernel
from .land import Land
from .seeds import Xoroshiro
from .terrain import CHUNK, SEA_LEVEL


class Bed(NamedTuple):
    block: int
    per_chunk: int
    radii: range
    half_height: int
    replaces: tuple[int, int]
    in_swamps: bool = False


SAND, CLAY, GRAVEL, DIRT, GRASS = map(block_id, ("sand", "clay", "gravel", "dirt", "grass_block"))
BEDS = (
    Bed(SAND, 3, range(2, 7), 2, (DIRT, GRASS)),
    Bed(CLAY, 1, range(2, 4), 1, (DIRT, CLAY), in_swamps=True),
    Bed(GRAVEL, 1, range(2, 6), 2, (DIRT, GRASS)),
)
# The game seeds a feature by its place in a list, so the beds moved whenever an entry came before them.
# Here is the first bed's number, from each release on.
FEATURE_NUMBERS = {(1, 18): 60_028, (1, 19): 60_029, (1, 20, 2): 60_030}
DEEPEST_DIRT = SEA_LEVEL - 15  # deeper floors have none for a bed to replace


def lay_beds(land: Land, release: tuple[int, ...], blocks: NDArray[np.uint16], floor: int) -> None:
    """Change `blocks` [x, z, y], whose lowest layer is at y = `floor`."""
    first_number = max(number for since, number in FEATURE_NUMBERS.items() if since <= release)
    random = Xoroshiro.from_seed(land.seed)
    x_factor, z_factor = random.java_long() | 1, random.java_long() | 1
    shallow = (land.ground >= DEEPEST_DIRT) & (land.ground < SEA_LEVEL - 1)
    chunks = shallow.reshape(-1, CHUNK, land.side // CHUNK, CHUNK).any(axis=(1, 3))
    for west, north in (CHUNK * np.argwhere(chunks)).tolist():
        chunk_seed = ((land.x + west) * x_factor + (land.z + north) * z_factor) ^ land.seed
        for number, bed in enumerate(BEDS, first_number):
            random = Xoroshiro.from_seed(chunk_seed + number)
            for _ in range(bed.per_chunk):
                i, k = west + random.java_int(CHUNK), north + random.java_int(CHUNK)
                y, in_swamp = int(land.ground[i, k]) + 1, BIOMES[land.biomes[i, k]].name.endswith("swamp")
                if y < SEA_LEVEL and (bed.in_swamps or not in_swamp):
                    radius = bed.radii[random.java_int(len(bed.radii))]
                    _lay(blocks, (i, k, y - floor), radius, bed.half_height, bed.replaces, bed.block)


@kernel
def _lay(
    blocks: NDArray,
    centre: tuple[int, int, int],
    radius: int,
    half_height: int,
    old: tuple[int, int],
    new: int,
) -> None:
    i, k, y = centre
    for x in range(max(i - radius, 0), min(i + radius + 1, len(blocks))):
        for z in range(max(k - radius, 0), min(k + radius + 1, len(blocks))):
            if (x - i) ** 2 + (z - k) ** 2 <= radius**2:
                for height in range(max(y - half_height, 0), min(y + half_height + 1, blocks.shape[2])):
                    if blocks[x, z, height] in old:
                        blocks[x, z, height] = new
