"""Every block that the renderer draws as itself. A new one is a line here and a texture recipe."""

from collections.abc import Iterator
from dataclasses import replace

from . import forms
from .forms import Block, Box, Form, cube, flat, layer, pillar, plant, post, shaped, tall_plant

DYES = (
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black"
).split()
ORES = "coal iron copper gold redstone lapis diamond emerald".split()
CORALS = "tube brain bubble fire horn".split()

# Each kind of tree, with its leaves' tint.
WOODS = {
    "oak": "foliage",
    "spruce": "#619961",
    "birch": "#80a755",
    "jungle": "foliage",
    "acacia": "foliage",
    "dark_oak": "foliage",
    "mangrove": "foliage",
    "cherry": "",
    "pale_oak": "",
}

FLOWERS = (
    "dandelion poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip "
    "oxeye_daisy cornflower lily_of_the_valley closed_eyeblossom"
).split()

# Blocks that also come as stairs, slabs and walls, named without a plural s.
MASONRY = (
    "cobblestone mossy_cobblestone stone_bricks mossy_stone_bricks bricks mud_bricks nether_bricks "
    "smooth_stone polished_andesite polished_diorite polished_granite cobbled_deepslate "
    "deepslate_bricks blackstone prismarine prismarine_bricks dark_prismarine"
).split()


def _ground() -> Iterator[Block]:
    for name in "stone dirt sand red_sand bedrock".split():
        yield cube(name, scattered=True)
    for name in (
        "granite diorite andesite deepslate tuff calcite dripstone_block gravel clay mud "
        "coarse_dirt rooted_dirt moss_block pale_moss_block powder_snow packed_ice terracotta"
    ).split():
        yield cube(name)
    yield from (cube(f"{dye}_terracotta") for dye in DYES)
    yield from (cube(f"{ore}_ore") for ore in ORES)
    for name, tint in (("grass_block", "grass"), ("podzol", ""), ("mycelium", "")):
        turf = cube(name, f"{name}_side", f"{name}_top", "dirt", tint=tint, scattered=True)
        yield replace(turf, snowed_side="grass_block_snow")
    yield cube("sandstone", top="sandstone_top")
    yield cube("red_sandstone", top="red_sandstone_top")
    yield cube("snow_block", "snow")
    yield cube("magma_block", "magma", glow=3)
    yield shaped(cube("dirt_path", "dirt_path_side", "dirt_path_top", "dirt"), layer(0, 15))
    yield shaped(cube("farmland", "dirt", "farmland_moist", "dirt"), layer(0, 15))


def _water_and_ice() -> Iterator[Block]:
    water = cube("water", "water_still", form=Form.WATER, tint="water", solid=False, wet=True)
    yield replace(water, state={"level": "0"})
    for level in range(1, 16):  # flowing water has sides, so that a waterfall shows
        yield replace(water, form=Form.GLASS, state={"level": str(level)})
    yield cube("lava", "lava_still", glow=15)
    yield cube("ice", form=Form.GLASS)
    yield cube("blue_ice")
    for layers in range(1, 9):
        yield shaped(cube("snow", solid=layers > 3), layer(0, 2 * layers), layers=layers)


def _trees() -> Iterator[Block]:
    for wood, tint in WOODS.items():
        yield from pillar(f"{wood}_log")
        yield from pillar(f"{wood}_wood", f"{wood}_log", f"{wood}_log")
        yield cube(f"{wood}_leaves", form=Form.LEAVES, tint=tint)
    yield cube("azalea_leaves", form=Form.LEAVES)
    yield cube("flowering_azalea_leaves", form=Form.LEAVES)
    yield cube("mangrove_roots", "mangrove_roots_side", "mangrove_roots_top", form=Form.LEAVES)
    yield cube("muddy_mangrove_roots", "muddy_mangrove_roots_side", "muddy_mangrove_roots_top")
    yield from map(cube, ("red_mushroom_block", "brown_mushroom_block", "mushroom_stem"))
    yield cube("bee_nest", "bee_nest_side", "bee_nest_top")
    yield from forms.vine("vine", tint="foliage")


def _plants() -> Iterator[Block]:
    yield plant("short_grass", tint="grass")
    yield plant("fern", tint="grass")
    yield from tall_plant("tall_grass", tint="grass")
    yield from tall_plant("large_fern", tint="grass")
    yield from map(plant, FLOWERS)
    for name in "sunflower lilac rose_bush peony".split():
        yield from tall_plant(name)
    for name in "dead_bush brown_mushroom red_mushroom oak_sapling pale_hanging_moss".split():
        yield plant(name, scattered=False)
    yield plant("sugar_cane", tint="grass", scattered=False)
    for name, stage in {"sweet_berry_bush": 3, "wheat": 7, "carrots": 3, "potatoes": 3}.items():
        yield plant(name, f"{name}_stage{stage}", scattered=False)
    yield flat("lily_pad", tint="#208030", scattered=True)
    yield flat("pink_petals", height=2, scattered=True)
    yield shaped(cube("moss_carpet", "moss_block", solid=False), layer(0, 1))
    yield shaped(cube("pale_moss_carpet", "pale_moss_block", solid=False), layer(0, 1))
    yield shaped(cube("cactus", "cactus_side", "cactus_top"), post(14))
    yield cube("pumpkin", "pumpkin_side", "pumpkin_top")
    yield cube("melon", "melon_side", "melon_top")
    stalk = cube("bamboo", "bamboo_stalk")
    yield shaped(stalk, post(3), leaves="none")
    for size in ("small", "large"):
        sheets = Box((0, 0, 8), (16, 16, 8)), Box((8, 0, 0), (8, 16, 16))
        leaves = [sheet._replace(texture=f"bamboo_{size}_leaves") for sheet in sheets]
        yield shaped(stalk, post(3), *leaves, leaves=size)


def _sea_life() -> Iterator[Block]:
    for name in ("seagrass", "kelp", "kelp_plant"):
        yield plant(name, wet=True, scattered=False)
    yield from tall_plant("tall_seagrass", wet=True)
    for coral in CORALS:
        yield cube(f"{coral}_coral_block")
        yield plant(f"{coral}_coral", wet=True, scattered=False)


def _cut_from(block: Block, stem: str) -> Iterator[Block]:
    block = replace(block, scattered=False)
    yield from forms.stairs(replace(block, name=f"{stem}_stairs"))
    yield from forms.slab(replace(block, name=f"{stem}_slab"))


def _carpentry() -> Iterator[Block]:
    for wood in WOODS:
        planks = cube(f"{wood}_planks")
        yield planks
        yield from _cut_from(planks, wood)
        yield forms.fence(replace(planks, name=f"{wood}_fence"))
        yield from pillar(f"stripped_{wood}_log")
    yield from forms.door("oak_door")
    yield from forms.trapdoor("oak_trapdoor")
    yield from forms.ladder("ladder")
    yield from pillar("hay_block", "hay_block_side", "hay_block_top")
    yield cube("bookshelf", top="oak_planks")
    yield cube("crafting_table", "crafting_table_side", "crafting_table_top", "oak_planks")
    yield shaped(cube("chest", "oak_planks"), post(14, top=14))


def _masonry() -> Iterator[Block]:
    made = [cube(name) for name in MASONRY] + [
        cube("smooth_sandstone", "sandstone_top"),
        cube("cut_sandstone", top="sandstone_top"),
        cube("quartz_block", "quartz_block_side"),
    ]
    yield from made
    quarried = "stone granite diorite andesite sandstone red_sandstone".split()
    for block in made + [block for block in _ground() if block.name in quarried]:
        stem = block.name.removesuffix("s").removesuffix("_block")
        yield from _cut_from(block, stem)
        yield forms.wall(replace(block, name=f"{stem}_wall", scattered=False))


def _furnishings() -> Iterator[Block]:
    for dye in DYES:
        yield cube(f"{dye}_wool")
        yield cube(f"{dye}_concrete")
        yield shaped(cube(f"{dye}_carpet", f"{dye}_wool", solid=False), layer(0, 1))
    for name in ["glass"] + [f"{dye}_stained_glass" for dye in DYES]:
        yield cube(name, form=Form.GLASS)
        yield forms.pane(cube(f"{name}_pane", name))
    yield forms.pane(cube("iron_bars"))
    yield from map(cube, "obsidian netherrack iron_block gold_block copper_block".split())
    yield cube("glowstone", glow=15)
    yield cube("sea_lantern", glow=15)
    yield shaped(cube("torch", glow=14, solid=False), post(2, top=10))
    yield shaped(cube("lantern", "glowstone", glow=15, solid=False), post(6, top=8))
    yield plant("fire", "fire_0", glow=15, scattered=False)
    yield plant("cobweb", scattered=False)
    yield flat("rail", height=1)


BLOCKS: tuple[Block, ...] = (
    Block("air", Form.AIR, solid=False),
    *(replace(block, terrain=True) for block in _ground()),
    *_water_and_ice(),
    *_trees(),
    *_plants(),
    *_sea_life(),
    *_carpentry(),
    *_masonry(),
    *_furnishings(),
)
