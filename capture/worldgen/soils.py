"""What covers the rock in each biome: the game's surface rules, as data."""

import math
from dataclasses import dataclass

from .seeds import Xoroshiro

BANDED = "banded"  # in place of a block: the badlands' terracotta, whose colour goes by height
BAND_COUNT = 192


@dataclass(frozen=True)
class Patch:
    """A block that replaces a layer's usual one in the columns that meet all the conditions given."""

    block: str
    noise: tuple[str, float, float] | None = None  # a noise, and the range that it must lie in
    above: tuple[int, int] | None = None  # the least ground height, and how many soil depths to add to it
    steep: bool = False


Layer = list[Patch | str]  # the first entry that applies wins; the last is a plain block


@dataclass(frozen=True)
class Soil:
    """From the top down. Under shallow water there is no `top`, and under deep water only `sea_floor`."""

    top: Layer
    under: Layer  # a few blocks thick
    base: str = "stone"
    base_depth: int = 0
    sea_floor: str = "gravel"
    puddles_from: int | None = None  # ground from this height up to the sea's is pitted with water


def _stripes(block: str, above: tuple[int, int]) -> Layer:
    ranges = [(-0.909, -0.5454), (-0.1818, 0.1818), (0.5454, 0.909)]
    return [Patch(block, ("surface", low, high), above) for low, high in ranges]


def _rising(block: str, threshold: float) -> Patch:
    return Patch(block, ("surface", threshold / 8.25, math.inf))


def _throughout(*layer: Patch | str) -> Soil:
    return Soil(list(layer), list(layer))


def _turf(*patches: Patch) -> Soil:
    return Soil([*patches, "grass_block"], [*patches, "dirt"])


def _badlands(*plateau: Patch | str) -> Soil:
    bands = Patch(BANDED, above=(73, 1))
    top = [*plateau, *_stripes("terracotta", (73, 1)), bands, "red_sand"]
    return Soil(top, [bands, "orange_terracotta"], BANDED, 255, sea_floor="orange_terracotta")


GRASS = _turf()
BEACH = Soil(["sand"], ["sand"], "sandstone", 3)
SANDY_SEA = Soil(GRASS.top, GRASS.under, sea_floor="sand")
OLD_TAIGA = Soil([_rising("coarse_dirt", 1.75), _rising("podzol", -0.95), "grass_block"], ["dirt"])
BARE_CLIFF, ICE_CLIFF = Patch("stone", steep=True), Patch("packed_ice", steep=True)
POWDER = Patch("powder_snow", ("powder_snow", 0.35, 0.6))

# A biome that is not listed has GRASS.
SOILS = {
    "badlands": _badlands(),
    "eroded_badlands": _badlands(),
    "wooded_badlands": _badlands(*_stripes("coarse_dirt", (97, 2)), Patch("grass_block", above=(97, 2))),
    "beach": BEACH,
    "snowy_beach": BEACH,
    "desert": Soil(["sand"], ["sand"], "sandstone", 15),
    "warm_ocean": Soil(["sand"], ["sand"], "sandstone", 3, sea_floor="sand"),
    "lukewarm_ocean": SANDY_SEA,
    "deep_lukewarm_ocean": SANDY_SEA,
    "stony_shore": _throughout(Patch("gravel", ("gravel", -0.05, 0.05)), "stone"),
    "stony_peaks": _throughout(Patch("calcite", ("calcite", -0.0125, 0.0125)), "stone"),
    "jagged_peaks": Soil([BARE_CLIFF, "snow_block"], ["stone"], sea_floor="stone"),
    "frozen_peaks": Soil(
        [
            ICE_CLIFF,
            Patch("packed_ice", ("packed_ice", 0, 0.2)),
            Patch("ice", ("ice", 0, 0.025)),
            "snow_block",
        ],
        [ICE_CLIFF, Patch("packed_ice", ("packed_ice", -0.5, 0.2)), "snow_block"],
        sea_floor="stone",
    ),
    "snowy_slopes": Soil([BARE_CLIFF, POWDER, "snow_block"], [BARE_CLIFF, "snow_block"]),
    "grove": Soil([POWDER, "snow_block"], ["dirt"]),
    "ice_spikes": Soil(["snow_block"], ["dirt"]),
    "windswept_hills": _turf(_rising("stone", 1)),
    "windswept_gravelly_hills": _turf(
        _rising("gravel", 2), _rising("stone", 1), Patch("gravel", ("surface", -math.inf, -1 / 8.25))
    ),
    "windswept_savanna": Soil(
        [_rising("stone", 1.75), _rising("coarse_dirt", -0.5), "grass_block"],
        [_rising("stone", 1.75), "dirt"],
    ),
    "old_growth_pine_taiga": OLD_TAIGA,
    "old_growth_spruce_taiga": OLD_TAIGA,
    "mushroom_fields": Soil(["mycelium"], ["dirt"]),
    "swamp": Soil(GRASS.top, GRASS.under, puddles_from=62),
    "mangrove_swamp": Soil(["mud"], ["mud"], puddles_from=60),
}


def terracotta_bands(world_random: Xoroshiro) -> list[str]:
    """The badlands' colours from y = 0 up, drawn as the game draws them."""
    random = world_random.child("minecraft:clay_bands")
    dyes: dict[int, str] = {}
    height = 0
    while height < BAND_COUNT:
        height += random.below(5) + 1
        dyes[height] = "orange"
        height += 1
    for dye, least_width in (("yellow", 1), ("brown", 2), ("red", 1)):
        for _ in range(6 + random.below(10)):
            width, start = least_width + random.below(3), random.below(BAND_COUNT)
            dyes |= dict.fromkeys(range(start, start + width), dye)
    height = 0
    for _ in range(9 + random.below(7)):
        if height >= BAND_COUNT:
            break
        dyes[height] = "white"
        for beside in (height - 1, height + 1):
            if 0 < beside < BAND_COUNT and random.word() & 1:
                dyes[beside] = "light_gray"
        height += random.below(16) + 4
    return [f"{dyes[y]}_terracotta" if y in dyes else "terracotta" for y in range(BAND_COUNT)]
