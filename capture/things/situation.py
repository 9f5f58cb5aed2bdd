"""What overlays show of the player's situation. It comes from a frame, or is made up for any picture."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.images import Pixels
from ..biomes import BIOMES
from ..blocks import AIR, IS_LEAVES, IS_TERRAIN, IS_WATER
from ..cameras import EYE_HEIGHT
from ..kernels import kernel
from ..render.camera import Camera, Lens, make_lens
from ..render.maths import Vector, add
from .dice import Dice
from .framebuffer import Lighting
from .inks import BLACK, Sprite, lightened, stretched
from .viewport import Viewport, lamps_seen_by

ABOVE_EYE, MAP_DEPTH = 16, 40  # Under the sky a map starts so far up, and reaches so far down.
BIOME_COLOURS = np.array([(*biome.map_colour.to_bytes(3), 255) for biome in BIOMES], np.uint8)
WATER, LEAVES = (48, 80, 190, 255), (44, 96, 32, 255)
DAYLIT = 110  # A picture of this mean brightness is taken to be in full light.


class Situation(NamedTuple):
    feet: Vector
    yaw: float
    pitch: float
    lens: Lens
    biome: str
    under_water: bool
    lighting: Lighting  # The hands are lit by this.
    land: Callable[[int], Sprite]  # This gives the land around from above, as a square of so many texels.


def situation_in(view: Viewport) -> Situation:
    lighting = view.lighting_at(view.eye)
    lighting[1] = 0  # Even under water, hands are too near for fog.
    feet, under_water = add(view.eye, (0, -EYE_HEIGHT, 0)), bool(IS_WATER[view.area.block_at(*view.eye)])
    biome, land = view.biome_at(view.eye), partial(_land_around, view)
    return Situation(feet, view.yaw, view.pitch, view.lens, biome, under_water, lighting, land)


def imagined_situation(pixels: Pixels, dice: Dice) -> Situation:
    """Hands are about as bright as the picture, and maps show the picture's own ground."""
    x, z = (dice.around(dice.log_uniform(100, 30_000)) for _ in range(2))
    camera = Camera(x, dice.uniform(-50, 150), z, dice.around(180), min(max(dice.gauss(12, 25), -90), 90))
    lens, sample = make_lens(camera, (0, 0, 0), pixels.shape[1::-1], 1), stretched(pixels, 48, 48)
    brightness = min(max(sample.mean() / DAYLIT * dice.uniform(0.9, 2), 0.2), 1)
    light = np.multiply(brightness, dice.pick({(1, 1, 1): 0.7, (1, 0.85, 0.65): 0.2, (0.7, 0.7, 1): 0.1}))
    lighting = np.array([light, (0, 0, 0), *lamps_seen_by(lens)], np.float64)

    def land(side: int) -> Sprite:
        return stretched(np.insert(sample[20:], 3, 255, axis=2), side, side)

    biome, feet = dice.choice(BIOMES).name, (camera.x, camera.y, camera.z)
    return Situation(feet, camera.yaw, camera.pitch, lens, biome, dice.chance(0.05), lighting, land)


def _land_around(view: Viewport, side: int) -> Sprite:
    """One texel a block, with north up: the highest block near the eye's height, shaded by the slope."""
    x, z, y = view.cell_of(view.eye)
    offsets, area = np.arange(side + 1) - side // 2, view.area
    top = min(
        max(y + (ABOVE_EYE if view.frame.light_levels_at(*view.eye)[0] else 1), 1), area.blocks.shape[2]
    )
    xs, zs = (np.clip(at + offsets, 0, size - 1) for at, size in zip((x, z), area.biomes.shape, strict=True))
    drops = np.zeros((side + 1, side + 1), np.int64)
    _measure_drops(area.blocks, xs, zs, top, drops)
    blocks = area.blocks[xs, zs[:, None], top - 1 - drops]
    colours = BIOME_COLOURS.take(area.biomes[xs, zs[:, None]], 0)
    colours[IS_WATER[blocks]], colours[IS_LEAVES[blocks]] = WATER, LEAVES
    colours[IS_TERRAIN[blocks] & (drops == 0)] = BLACK  # The map's highest level cuts through rock here.
    return lightened(colours[1:, 1:], 0.85 + 0.18 * np.sign(drops[:-1, :-1] - drops[1:, 1:]))


@kernel
def _measure_drops(blocks: NDArray, xs: NDArray, zs: NDArray, top: int, drops: NDArray[np.int64]) -> None:
    """How many blocks of air each column has under `top`. One with nothing within MAP_DEPTH is left at 0."""
    for row in range(len(zs)):
        for column in range(len(xs)):
            for drop in range(min(MAP_DEPTH, top)):
                if blocks[xs[column], zs[row], top - 1 - drop] != AIR:
                    drops[row, column] = drop
                    break
