"""The nearest block that we draw, for each name that is not in the catalogue."""

import re

from .catalogue import CORALS, DYES, WOODS

# The same block under another name, past or present.
SYNONYMS = {
    "cave_air": "air",
    "void_air": "air",
    "barrier": "air",
    "light": "air",
    "structure_void": "air",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "flowing_water": "water",
    "bubble_column": "water",
    "flowing_lava": "lava",
    "frosted_ice": "ice",
    "infested_stone": "stone",
    "infested_deepslate": "deepslate",
    "suspicious_sand": "sand",
    "suspicious_gravel": "gravel",
}

_DYE, _WOOD, _CORAL = (f"({'|'.join(names)})" for names in (DYES, WOODS, CORALS))

# The first pattern that matches whole words at the end of a name wins; \1 is its first group.
_RULES = [
    (re.compile(rf"(?:^|_)(?:{pattern})$"), stand_in)
    for pattern, stand_in in (
        (r"potted_.*|sign|banner|button|plate|lever|hook|tripwire|wire|head|skull|pot", "air"),
        (r"lichen|vein|litter|cocoa|candle|rod|chain|bud|cluster|egg|frogspawn|blossom", "air"),
        (r"repeater|comparator|melon_stem|pumpkin_stem|bell|stand|frame|portal", "air"),
        (r"torch", "torch"),
        (r"jack_o_lantern|lamp|shroomlight|\w*froglight|beacon", "glowstone"),
        (r"lantern|campfire", "lantern"),
        (r"fire", "fire"),
        (r"rail", "rail"),
        (r"trapdoor", "oak_trapdoor"),
        (r"door", "oak_door"),
        (rf"stripped_{_WOOD}_wood", r"stripped_\1_log"),
        (rf"{_WOOD}_fence_gate", r"\1_fence"),
        (r"fence|gate", "oak_fence"),
        (r"sandstone_(stairs|slab|wall)", r"sandstone_\1"),
        (r"(?:deepslate|blackstone)\w*_(stairs|slab|wall)", r"cobbled_deepslate_\1"),
        (r"(?:brick|tile|stone|tuff|quartz)_(stairs|slab|wall)", r"stone_brick_\1"),
        (r"(stairs|slab)", r"oak_\1"),
        (r"wall", "cobblestone_wall"),
        (r"pane", "glass_pane"),
        (r"glass|spawner|slime_block|honey_block", "glass"),
        (r"bars|grate|scaffolding", "iron_bars"),
        (rf"{_DYE}_bed", r"\1_carpet"),
        (r"carpet", "white_carpet"),
        (rf"{_DYE}_(?:concrete_powder|glazed_terracotta|shulker_box)", r"\1_concrete"),
        (rf"{_CORAL}_coral_(?:wall_)?fan", r"\1_coral"),
        (r"pickle|coral|fan", "seagrass"),
        (r"leaves|leaf|foliage|azalea", "oak_leaves"),
        (r"log|wood|stem|hyphae|trunk", "oak_log"),
        (r"planks|table|barrel|composter|lectern|loom|beehive|note_block|jukebox", "oak_planks"),
        (r"chest", "chest"),
        (r"sapling|propagule|fungus|dripleaf", "oak_sapling"),
        (r"dry_grass", "dead_bush"),
        (r"beetroots|crop|wart", "potatoes"),
        (r"grass|bush|roots|sprouts|plant|vines|fern|shrub|reeds?|weed", "short_grass"),
        (r"\w*flowers?|rose|petals|\w*blossom|lavender|tulip|lily", "poppy"),
        (r"(red_sandstone|sandstone|stone_bricks|nether_bricks|pumpkin|obsidian)", r"\1"),
        (r"(sand|gravel|dirt|mud|ice|clay|terracotta|grass_block|bookshelf)", r"\1"),
        (r"soil", "dirt"),
        (r"deepslate\w*|sculk\w*|basalt|blackstone\w*|coal_block|anvil|cauldron", "deepslate"),
        (r"copper", "copper_block"),
        (r"quartz\w*|bone_block", "quartz_block"),
        (r"bricks?|tiles?", "stone_bricks"),
        (r"furnace|smoker|dispenser|dropper|piston|observer", "cobblestone"),
        (r"wool", "white_wool"),
    )
]


def stand_in_for(name: str) -> str:
    """A catalogue name for any block name, judged by its last words. Stone if nothing fits."""
    for pattern, stand_in in _RULES:
        if match := pattern.search(name):
            return match.expand(stand_in)
    return "stone"
