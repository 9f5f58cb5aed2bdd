"""A seed's biomes from above, with relief, a legend and the capture sites."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..core.images import Pixels, save_png
from ..core.settings.capture import CaptureSettings
from ..core.sheets import FONT, INK, LINE, PAPER
from ..core.splits import split_of
from ..core.workdir import Workdir
from .biomes import BIOMES, choose_biomes
from .plan import plan_visits
from .source import Site
from .worldgen.biome_table import surface_biomes
from .worldgen.climate import smooth_height
from .worldgen.sites import SeedSource, nearest_biomes
from .worldgen.terrain import SEA_LEVEL
from .worldgen.world import World

SIDE = 1200  # pixels
BORDER, LEGEND_WIDTH, DOT = 56, 220, 6
LEAST_RADIUS, TICKS_EACH_WAY = 2000, 4
SPLIT_COLOURS = {"train": "#ffffff", "val": "#ffd21f", "test": "#ff2d55"}
COLOURS = np.array([list(biome.map_colour.to_bytes(3)) for biome in BIOMES], np.uint8)


def save_map(
    source: SeedSource, settings: CaptureSettings, workdir: Workdir, radius: int | None = None
) -> Path:
    path = workdir.root / "maps" / f"{source.name}.png"
    save_png(path, draw_map(source.world, [visit.site for visit in plan_visits(source, settings)], radius))
    return path


def draw_map(world: World, sites: Sequence[Site], radius: int | None = None) -> Image.Image:
    """The land within `radius` blocks of the origin, north up. By default it just holds the sites."""
    if radius is None:
        farthest = max((max(abs(site.x), abs(site.z)) for site in sites), default=0)
        radius = (farthest // LEAST_RADIUS + 1) * LEAST_RADIUS
    steps = np.linspace(-radius, radius, SIDE) // 4 * 4
    climate = world.climate(*np.meshgrid(steps, steps))
    biomes = surface_biomes(climate)

    sheet = Image.new("RGB", (2 * BORDER + SIDE + LEGEND_WIDTH, 2 * BORDER + SIDE), PAPER)
    land = _in_relief(COLOURS[biomes], smooth_height(climate), blocks_per_pixel=2 * radius / SIDE)
    sheet.paste(Image.fromarray(land), (BORDER, BORDER))
    draw = ImageDraw.Draw(sheet)
    draw.text((BORDER, BORDER - LINE), f"Seed {world.seed}: x runs to the right, z downwards", INK, FONT)

    def pixel(coordinate: float) -> float:
        return BORDER + SIDE * (coordinate + radius) / (2 * radius)

    for tick in np.linspace(-radius, radius, 2 * TICKS_EACH_WAY + 1):
        draw.text((pixel(tick), BORDER + SIDE + 4), f"{tick:.0f}", INK, FONT, anchor="mt")
        draw.text((BORDER - 4, pixel(tick)), f"{tick:.0f}", INK, FONT, anchor="rm")
    for site in sites:
        if max(abs(site.x), abs(site.z)) <= radius:
            colour = SPLIT_COLOURS[split_of(world.seed, site.x, site.z)]
            draw.circle((pixel(site.x), pixel(site.z)), DOT, colour, INK, width=2)
    _draw_legend(draw, np.unique(biomes).tolist())
    return sheet


def teleports(world: World, biomes: list[str]) -> dict[str, str]:
    """For each biome (all, if none is named), the game's command to go to its part nearest the origin."""
    return {
        biome: f"/tp @s {x} {max(world.surface_y(x, z) + 1, SEA_LEVEL)} {z}"
        for biome, (x, z) in nearest_biomes(world, choose_biomes(biomes or ["all"])).items()
    }


def _in_relief(colours: Pixels, heights: NDArray[np.float64], blocks_per_pixel: float) -> Pixels:
    """Lit from the north-west. Coarser maps get their slopes stretched, or they would look flat."""
    rise = sum(np.gradient(np.maximum(heights, SEA_LEVEL))) / blocks_per_pixel**0.7
    return np.clip(colours * (1 + 0.35 * np.tanh(rise))[..., None], 0, 255).astype(np.uint8)


def _draw_legend(draw: ImageDraw.ImageDraw, biomes: list[int]) -> None:
    left = BORDER + SIDE + LINE + DOT
    for row, (split, colour) in enumerate(SPLIT_COLOURS.items()):
        y = BORDER + LINE * (row + 0.5)
        draw.circle((left, y), DOT, colour, INK, width=2)
        draw.text((left + 2 * DOT, y), f"{split} site", INK, FONT, anchor="lm")
    for row, biome in enumerate(biomes, len(SPLIT_COLOURS) + 1):
        y = BORDER + LINE * (row + 0.5)
        draw.rectangle((left - DOT, y - DOT, left + DOT, y + DOT), tuple(COLOURS[biome].tolist()), INK)
        draw.text((left + 2 * DOT, y), BIOMES[biome].name, INK, FONT, anchor="lm")
