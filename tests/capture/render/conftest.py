import numpy as np
import pytest

from mcfill.capture.area import Area
from mcfill.capture.biomes import BIOME_IDS
from mcfill.capture.blocks import block_id


@pytest.fixture(scope="session")
def field():
    """Makes a flat 48x48 area at the world's origin, four blocks deep, with room above to build in."""

    def make(surface="grass_block", biome="plains"):
        blocks = np.zeros((48, 48, 20), np.uint16)
        blocks[:, :, :3], blocks[:, :, 3] = block_id("dirt"), block_id(surface)
        biomes = np.full((48, 48), BIOME_IDS[biome], np.uint8)
        return Area((0, 0, 0), blocks, biomes, np.full((48, 48), 3, np.int16))

    return make
