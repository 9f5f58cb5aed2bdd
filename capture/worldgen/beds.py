"""The round beds of sand, clay and gravel in shallow water, where the game puts them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..biomes import BIOMES
from .land import Land
from .seeds import Xoroshiro
from .shapes import state_id
from .terrain import CHUNK, SEA_LEVEL


class Bed(NamedTuple):
    block: str
    per_chunk: int
    radii: range
    half_height: int
    replaces: tuple[str, str]
    in_swamps: bool = False


BEDS = (
    Bed("sand", 3, range(2, 7), 2, ("dirt", "grass_block")),
    Bed("clay", 1, range(2, 4), 1, ("dirt", "clay"), in_swamps=True),
    Bed("gravel", 1, range(2, 6), 2, ("dirt", "grass_block")),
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
                    _lay(bed, bed.radii[random.java_int(len(bed.radii))], blocks, (i, k, y - floor))


def _lay(bed: Bed, radius: int, blocks: NDArray[np.uint16], centre: tuple[int, int, int]) -> None:
    reaches = radius, radius, bed.half_height
    box = blocks[
        tuple(slice(max(at - reach, 0), at + reach + 1) for at, reach in zip(centre, reaches, strict=True))
    ]
    dx, dz = (np.arange(box.shape[axis]) - min(centre[axis], radius) for axis in (0, 1))
    inside = dx[:, None] ** 2 + dz**2 <= radius**2
    first, second = map(state_id, bed.replaces)
    box[inside[:, :, None] & ((box == first) | (box == second))] = state_id(bed.block)
