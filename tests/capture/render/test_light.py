import numpy as np
from scipy import ndimage

from mcfill.capture.blocks import AIR, block_id
from mcfill.capture.render.light import light_levels
from mcfill.capture.render.survey import survey


def flood(sources, open_cells):
    """The game's rule, repeated until it settles: a cell has its brightest neighbour's light less one."""
    levels, neighbours = sources.astype(int), ndimage.generate_binary_structure(3, 1)
    for _ in range(15):
        levels = np.maximum(levels, (ndimage.grey_dilation(levels, footprint=neighbours) - 1) * open_cells)
    return levels


def test_sky_light_equals_a_flood_fill(field):
    blocks = field().blocks
    blocks[8:20, 8:30, 8:11] = block_id("oak_leaves")
    blocks[24:44, 6:40, 9] = block_id("stone")
    blocks[5:15, 35:44, 1:4] = block_id("water")
    sunlit = np.cumsum(blocks[:, :, ::-1] != AIR, axis=2)[:, :, ::-1] == 0
    open_cells = np.isin(blocks, [AIR, block_id("oak_leaves"), block_id("water")])
    levels = light_levels(blocks, survey(blocks))
    assert np.array_equal(levels, flood(15 * sunlit, open_cells))
    assert levels[34, 23, 4] == 5  # ten blocks in from the roof's edge


def test_a_torch_lights_its_room_and_not_beyond(field):
    blocks = field().blocks
    blocks[10:21, 10:21, 4:10] = block_id("stone")
    blocks[11:20, 11:20, 4:9] = AIR
    blocks[13, 15, 6] = torch = block_id("torch")
    lamp, sky = np.divmod(light_levels(blocks, survey(blocks)), 16)
    assert np.array_equal(lamp, flood(14 * (blocks == torch), np.isin(blocks, [AIR, torch])))
    assert not sky[11:20, 11:20, 4:9].any()
