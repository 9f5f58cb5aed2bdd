"""What grows in each biome, at about the game's densities."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntFlag

from . import features, trees
from .features import bed, single, stalk, tall
from .shapes import Maker


class Ground(IntFlag):
    """Kinds of block that something can stand on."""

    EARTH = 1
    SAND = 2
    TERRACOTTA = 4
    SNOW = 8
    OTHER = 16
    ANY = 31


GROUND_BLOCKS = {
    Ground.EARTH: ("grass_block", "dirt", "podzol", "mycelium", "mud", "moss_block"),
    Ground.SAND: ("sand",),
    Ground.TERRACOTTA: ("terracotta",),
    Ground.SNOW: ("snow_block", "powder_snow"),
}  # by the ends of their names


@dataclass(frozen=True, eq=False)
class Scatter:
    """Shapes strewn over a biome, in groups. Those that land where they cannot stand are left out."""

    makers: Mapping[Maker, float]  # with their weights; a group is all from one
    per_chunk: float  # groups in 16 x 16 blocks, at most 16
    group: int = 1
    spread: int = 7  # how far from its middle a group reaches
    on: Ground = Ground.EARTH
    water: tuple[int, int] = (0, 0)  # the least and most water over the ground
    floats: bool = False  # it stands on the water and not on the ground
    by_water: bool = False


def plants(maker: Maker, per_chunk: float, group: int = 7) -> Scatter:
    return Scatter({maker: 1}, per_chunk, group)


def flowers(names: str, per_chunk: float, group: int = 12) -> Scatter:
    return Scatter({single(name): 1 for name in names.split()}, per_chunk, group)


def dead_bushes(per_chunk: float) -> Scatter:
    return Scatter({DEAD_BUSH: 1}, per_chunk, on=Ground.EARTH | Ground.SAND | Ground.TERRACOTTA)


def under_water(maker: Maker, per_chunk: float, group: int, depth: int = 2) -> Scatter:
    return Scatter({maker: 1}, per_chunk, group, on=Ground.ANY, water=(depth, 99))


GRASS, DEAD_BUSH, TALL_GRASS = single("short_grass"), single("dead_bush"), tall("tall_grass")
FERNS = single("fern", "fern", "fern", "short_grass")
JUNGLE_GRASS = single("short_grass", "short_grass", "short_grass", "fern")
CACTUS, CANE = stalk("cactus", 1, 3), stalk("sugar_cane", 2, 4)
BAMBOO = stalk("bamboo", 5, 18, tip=("bamboo[leaves=small]", "bamboo[leaves=large]", "bamboo[leaves=large]"))
KELP = stalk("kelp_plant", 2, 16, tip=("kelp",))

SUGAR_CANE = Scatter({CANE: 1}, 0.3, 12, spread=4, on=Ground.EARTH | Ground.SAND, by_water=True)
COMMON = [flowers("poppy dandelion", 0.06), SUGAR_CANE, plants(single("pumpkin"), 1 / 300, 12)]
MUSHROOMS = flowers("brown_mushroom red_mushroom", 0.4, 4)
SHRUBS = Scatter({tall("lilac"): 1, tall("rose_bush"): 1, tall("peony"): 1}, 0.08, 12)
SEAGRASS = [under_water(single("seagrass"), 3, 8, depth=1), under_water(tall("tall_seagrass"), 2.3, 8)]
KELP_FOREST = under_water(KELP, 0.8, 40, depth=4)

MEADOW_FLOWERS = "azure_bluet oxeye_daisy cornflower poppy dandelion allium"
TULIPS = "red_tulip orange_tulip white_tulip pink_tulip"
BROADLEAF = {trees.oak: 7, trees.birch: 2, trees.large_oak: 1}
CONIFERS = {trees.spruce: 2, trees.pine: 1}
MOUNTAIN_TREES = {trees.spruce: 7, trees.oak: 3, trees.large_oak: 0.3}
ACACIAS = {trees.acacia: 4, trees.oak: 1}
GIANT_MUSHROOMS = {trees.giant_red_mushroom: 1, trees.giant_brown_mushroom: 0.6}
JUNGLE = {trees.jungle_bush: 9, trees.jungle_tree: 3.5, trees.large_oak: 1}

PLAINS = [
    Scatter({trees.oak: 2, trees.large_oak: 1}, 0.05),
    plants(TALL_GRASS, 0.15, 20),
    flowers("azure_bluet oxeye_daisy cornflower poppy dandelion", 0.25),
    plants(GRASS, 10),
    *COMMON,
]
WOODLAND = [SHRUBS, plants(GRASS, 2), *COMMON]
TAIGA_FLOOR = [plants(tall("large_fern"), 0.4, 16), plants(FERNS, 1.5), *COMMON]
OLD_TAIGA_FLOOR = [
    Scatter({features.boulder: 1}, 0.7),
    plants(FERNS, 6),
    dead_bushes(1),
    MUSHROOMS,
    *TAIGA_FLOOR,
]
JUNGLE_FLOOR = [plants(JUNGLE_GRASS, 16, 10), plants(single("melon"), 0.1, 6), *COMMON]
SAVANNA = [Scatter(ACACIAS, 1.1), plants(TALL_GRASS, 0.25, 20), plants(GRASS, 16, 10), *COMMON]
BADLANDS = [dead_bushes(7), Scatter({CACTUS: 1}, 0.3, on=Ground.SAND), SUGAR_CANE]
HILLSIDE = [plants(GRASS, 1), *COMMON]
ICEBERGS = [Scatter({features.iceberg: 1}, 1 / 16, on=Ground.ANY, water=(3, 99), floats=True)]
SEA = [*SEAGRASS, KELP_FOREST, *HILLSIDE]

# In the order of placing: earlier entries take the room first.
FLORA: dict[str, list[Scatter]] = {
    "plains": PLAINS,
    "sunflower_plains": [plants(tall("sunflower"), 0.6, 24), *PLAINS],
    "meadow": [
        Scatter({trees.large_oak: 1, trees.tall_birch: 1}, 0.01),
        plants(TALL_GRASS, 0.2, 16),
        flowers(MEADOW_FLOWERS, 1.3, 14),
        plants(GRASS, 9),
    ],
    "cherry_grove": [Scatter({trees.cherry: 1}, 2), plants(single("pink_petals"), 5, 16), plants(GRASS, 6)],
    "forest": [Scatter(BROADLEAF, 6.3), *WOODLAND],
    "flower_forest": [
        Scatter(BROADLEAF, 4),
        replace(SHRUBS, per_chunk=0.4),
        flowers(f"{MEADOW_FLOWERS} {TULIPS} lily_of_the_valley", 2, 22),
        *HILLSIDE,
    ],
    "birch_forest": [Scatter({trees.birch: 1}, 6.5), *WOODLAND],
    "old_growth_birch_forest": [Scatter({trees.birch: 1, trees.tall_birch: 1}, 6.5), *WOODLAND],
    "dark_forest": [
        Scatter({trees.dark_oak: 12, trees.oak: 7, trees.birch: 2} | GIANT_MUSHROOMS, 7.2),
        *WOODLAND,
    ],
    "pale_garden": [Scatter({trees.pale_oak: 1}, 6), flowers("closed_eyeblossom", 0.2), plants(GRASS, 2)],
    "taiga": [Scatter(CONIFERS, 6.5), plants(single("sweet_berry_bush"), 0.06, 14), *TAIGA_FLOOR],
    "snowy_taiga": [Scatter(CONIFERS, 6.5), *TAIGA_FLOOR],
    "old_growth_pine_taiga": [
        Scatter({trees.giant_pine: 1.3, trees.giant_spruce: 0.1} | CONIFERS, 6),
        *OLD_TAIGA_FLOOR,
    ],
    "old_growth_spruce_taiga": [Scatter({trees.giant_spruce: 1.4} | CONIFERS, 6), *OLD_TAIGA_FLOOR],
    "grove": [Scatter(CONIFERS, 5.5, on=Ground.EARTH | Ground.SNOW)],
    "snowy_plains": [Scatter({trees.spruce: 1}, 0.1), *HILLSIDE],
    "ice_spikes": [
        Scatter({bed("packed_ice", 2, 3): 1}, 0.8, on=Ground.SNOW),
        Scatter({features.ice_spike: 30, features.tall_ice_spike: 1}, 2.6, on=Ground.SNOW),
    ],
    "windswept_hills": [Scatter(MOUNTAIN_TREES, 0.15), *HILLSIDE],
    "windswept_gravelly_hills": [Scatter(MOUNTAIN_TREES, 0.1), *HILLSIDE],
    "windswept_forest": [Scatter(MOUNTAIN_TREES, 2.8), *HILLSIDE],
    "savanna": SAVANNA,
    "savanna_plateau": SAVANNA,
    "windswept_savanna": [Scatter(ACACIAS, 2), plants(GRASS, 5), *COMMON],
    "desert": [Scatter({CACTUS: 1}, 0.8, on=Ground.SAND), dead_bushes(1.2), SUGAR_CANE],
    "badlands": BADLANDS,
    "eroded_badlands": BADLANDS,
    "wooded_badlands": [Scatter({trees.oak: 1}, 4), plants(GRASS, 1), *BADLANDS],
    "jungle": [Scatter({trees.giant_jungle_tree: 1.6} | JUNGLE, 14), plants(BAMBOO, 0.1), *JUNGLE_FLOOR],
    "sparse_jungle": [Scatter(JUNGLE, 2.2), *JUNGLE_FLOOR],
    "bamboo_jungle": [
        Scatter({bed("podzol", 1, 4): 1}, 3),
        Scatter({trees.giant_jungle_tree: 1, trees.jungle_bush: 3, trees.large_oak: 0.5}, 2.5),
        plants(BAMBOO, 4),
        *JUNGLE_FLOOR,
    ],
    "swamp": [
        Scatter({trees.swamp_oak: 1}, 2, water=(0, 1)),
        Scatter({single("lily_pad"): 1}, 4, 2, on=Ground.ANY, water=(1, 99), floats=True),
        flowers("blue_orchid", 0.1),
        plants(GRASS, 5),
        dead_bushes(0.5),
        MUSHROOMS,
        SUGAR_CANE,
        *SEAGRASS,
    ],
    "mangrove_swamp": [
        Scatter({trees.mangrove: 1}, 5, water=(0, 3)),
        Scatter({single("lily_pad"): 1}, 4, 2, on=Ground.ANY, water=(1, 99), floats=True),
        plants(GRASS, 4),
        *SEAGRASS,
    ],
    "mushroom_fields": [Scatter(GIANT_MUSHROOMS, 1), MUSHROOMS],
    "beach": HILLSIDE,
    "river": [Scatter({trees.oak: 9, trees.large_oak: 1}, 0.1), *SEAGRASS, *HILLSIDE],
    "warm_ocean": [under_water(features.reef, 5, 1, depth=8), *SEAGRASS],
    "lukewarm_ocean": SEA,
    "deep_lukewarm_ocean": SEA,
    "ocean": SEA,
    "deep_ocean": SEA,
    "cold_ocean": SEA,
    "deep_cold_ocean": SEA,
    "frozen_ocean": ICEBERGS,
    "deep_frozen_ocean": ICEBERGS,
}
