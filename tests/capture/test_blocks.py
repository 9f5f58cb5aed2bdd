import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcfill.capture.blocks import AIR, BLOCKS, block_id, resolve, stand_ins


def test_every_state_is_found_by_its_name_and_properties():
    assert [block_id(block.name, **block.state) for block in BLOCKS] == list(range(len(BLOCKS)))


def test_properties_that_are_missing_or_unseen_take_the_default():
    upright = block_id("oak_log", axis="y")
    assert block_id("oak_log") == resolve("minecraft:oak_log", {"axis": "?", "name": "x"})[0] == upright
    assert BLOCKS[block_id("vine", east=True)].state["east"] == "true"


@pytest.mark.parametrize(
    ("name", "today"), [("grass", "short_grass"), ("cave_air", "air"), ("grass_path", "dirt_path")]
)
def test_other_names_for_a_block_are_known(name, today):
    assert resolve(f"minecraft:{name}") == (block_id(today), True)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("biomesoplenty:fir_leaves", "oak_leaves"),
        ("biomesoplenty:redwood_log", "oak_log"),
        ("biomesoplenty:white_sand", "sand"),
        ("minecraft:red_bed", "red_carpet"),
        ("minecraft:light_blue_concrete_powder", "light_blue_concrete"),
        ("minecraft:deepslate_tile_stairs", "cobbled_deepslate_stairs"),
        ("minecraft:oak_wall_sign", "air"),
        ("create:gearbox", "stone"),
    ],
)
def test_unknown_blocks_get_a_stand_in(name, drawn):
    assert resolve(name) == (block_id(drawn), False)


def test_a_stand_in_keeps_its_orientation():
    state = {"facing": "west", "half": "top"}
    assert resolve("mod:fir_stairs", state)[0] == block_id("oak_stairs", **state)


WORDS = sorted(
    {word for block in BLOCKS for word in block.name.split("_")} | {"wall", "fan", "gate", "bed", "tile"}
)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map("_".join) | st.text())
def test_any_name_resolves(name):
    assert AIR <= resolve(name)[0] < len(BLOCKS)


def test_synonyms_lead_to_the_catalogue():
    assert set(stand_ins.SYNONYMS.values()) <= {block.name for block in BLOCKS}
