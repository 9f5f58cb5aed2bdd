"""Blocks as data. An id is a row of `BLOCKS`: one state of one block, under the game's name."""

from collections.abc import Mapping

import numpy as np

from .catalogue import BLOCKS
from .forms import Block, Form, as_state
from .stand_ins import SYNONYMS, stand_in_for

__all__ = [
    "AIR",
    "BLOCKS",
    "IS_LEAVES",
    "IS_SOLID",
    "IS_TERRAIN",
    "IS_WATER",
    "Block",
    "Form",
    "block_id",
    "resolve",
]

AIR = 0

# Indexed by id, so `IS_SOLID[area.blocks]` works.
IS_TERRAIN = np.array([block.terrain for block in BLOCKS])
IS_SOLID = np.array([block.solid for block in BLOCKS])
IS_WATER = np.array([block.wet for block in BLOCKS])
IS_LEAVES = np.array([block.form == Form.LEAVES for block in BLOCKS])

_STATES: dict[str, list[int]] = {}  # a name's ids, its default state first
for _id, _block in enumerate(BLOCKS):
    _STATES.setdefault(_block.name, []).append(_id)


def block_id(name: str, **properties: object) -> int:
    """The id of a catalogue block, as in `block_id("oak_log", axis="x")`.

    Properties left out take their defaults; those that do not change the picture are ignored.
    """
    ids = _STATES[name]
    given = as_state(properties)
    wanted = {key: given.get(key, default) for key, default in BLOCKS[ids[0]].state.items()}
    return next((state for state in ids if BLOCKS[state].state == wanted), ids[0])


def resolve(name: str, properties: Mapping[str, object] | None = None) -> tuple[int, bool]:
    """The id to draw for any block state of a save, and False if that is only a stand-in."""
    name = name.rpartition(":")[2]
    name = SYNONYMS.get(name, name)
    known = name in _STATES
    drawn = name if known else stand_in_for(name)
    relevant = BLOCKS[_STATES[drawn][0]].state.keys()
    state = {key: value for key, value in (properties or {}).items() if key in relevant}
    return block_id(drawn, **state), known
