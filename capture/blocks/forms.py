"""What a block is, and the makers that turn one line of the catalogue into all of its states."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import product
from typing import Any, NamedTuple

# Faces and neighbours, everywhere in the renderer: 2 * axis, plus 1 on the positive side.
WEST, EAST, DOWN, UP, NORTH, SOUTH = range(6)
COMPASS = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}


class Form(IntEnum):
    AIR = 0
    CUBE = 1  # opaque; hides what is behind it and stops light
    LEAVES = 2  # a cube with holes, whose inner faces show
    GLASS = 3  # a see-through cube, with no faces between equal neighbours
    BOXES = 4  # a few small boxes: slabs, stairs, fences, snow, vines
    PLANT = 5  # two crossed planes
    WATER = 6  # only its surface is drawn


class Box(NamedTuple):
    """Part of a block, in sixteenths. It may be flat."""

    low: tuple[float, float, float]
    high: tuple[float, float, float]
    joins: int = -1  # drawn only if the neighbour on this side can be joined, as a fence's rail is
    texture: str = ""  # in place of the block's own


@dataclass(frozen=True)
class Block:
    """One state of a block. Textures go by the game's file names, so that packs can replace them."""

    name: str
    form: Form
    faces: tuple[str, ...] = ()  # six textures, WEST to SOUTH
    state: dict[str, str] = field(default_factory=dict)
    boxes: tuple[Box, ...] = ()
    tint: str = ""  # "grass", "foliage" or "water" by biome, or a fixed "#rrggbb"
    glow: int = 0  # the light that it gives, 0 to 15
    terrain: bool = False  # counts as the ground
    solid: bool = True  # a camera cannot be in it
    wet: bool = False  # water, or standing in water
    scattered: bool = False  # turned (cubes) or shifted (plants) by position, to hide the grid
    snowed_side: str = ""  # its side's texture when snow lies on it


def cube(name: str, side: str = "", top: str = "", bottom: str = "", **traits: Any) -> Block:
    """A full block. The side's texture defaults to the name, and the others to the one before."""
    side = side or name
    top = top or side
    faces = (side, side, bottom or top, top, side, side)
    return Block(name, traits.pop("form", Form.CUBE), faces, **traits)


def shaped(block: Block, *boxes: Box, **state: object) -> Block:
    """The block's textures on another shape, as the given state."""
    return replace(block, form=Form.BOXES, boxes=boxes, state=as_state(state))


def as_state(properties: dict[str, object]) -> dict[str, str]:
    """Properties spelt as the game stores them."""
    return {key: str(value).lower() for key, value in properties.items()}


def plant(name: str, texture: str = "", **traits: Any) -> Block:
    return cube(name, texture, **{"form": Form.PLANT, "solid": False, "scattered": True} | traits)


def tall_plant(name: str, **traits: Any) -> list[Block]:
    halves = {"lower": "bottom", "upper": "top"}
    return [plant(name, f"{name}_{end}", state={"half": h}, **traits) for h, end in halves.items()]


def pillar(name: str, side: str = "", end: str = "") -> list[Block]:
    """A log or the like: upright, or lying along x or z."""
    side = side or name
    end = end or f"{side}_top"
    return [
        Block(name, Form.CUBE, (side, side, end, end, side, side), {"axis": "y"}),
        Block(name, Form.CUBE, (end, end, side, side, side, side), {"axis": "x"}),
        Block(name, Form.CUBE, (side, side, side, side, end, end), {"axis": "z"}),
    ]


def layer(bottom: float, top: float) -> Box:
    return Box((0, bottom, 0), (16, top, 16))


def post(width: float, top: float = 16) -> Box:
    return Box((8 - width / 2, 0, 8 - width / 2), (8 + width / 2, top, 8 + width / 2))


def against(side: int, far: float, near: float = 0, width: float = 16, y: tuple[int, int] = (0, 16)) -> Box:
    """A box from `near` to `far` sixteenths off one of the four upright sides."""
    start, end = (16 - far, 16 - near) if side in (EAST, SOUTH) else (near, far)
    left, right = 8 - width / 2, 8 + width / 2
    if side in (WEST, EAST):
        return Box((start, y[0], left), (end, y[1], right))
    return Box((left, y[0], start), (right, y[1], end))


def opposite(side: int) -> int:
    return side ^ 1


def flat(name: str, texture: str = "", height: float = 0.5, **traits: Any) -> Block:
    """A picture that lies on the ground."""
    return shaped(cube(name, texture, solid=False, **traits), layer(height, height))


def slab(block: Block) -> list[Block]:
    return [
        shaped(block, layer(0, 8), type="bottom"),
        shaped(block, layer(8, 16), type="top"),
        replace(block, state={"type": "double"}),
    ]


def stairs(block: Block) -> list[Block]:
    halves = {"bottom": ((0, 8), (8, 16)), "top": ((8, 16), (0, 8))}
    return [
        shaped(block, layer(*base), against(side, 8, y=step), facing=facing, half=half)
        for (facing, side), (half, (base, step)) in product(COMPASS.items(), halves.items())
    ]


def _post_with_arms(block: Block, width: float, arm: float, *rails: tuple[int, int]) -> Block:
    arms = [
        against(side, 8 - width / 2, width=arm, y=rail)._replace(joins=side)
        for side, rail in product(COMPASS.values(), rails)
    ]
    return shaped(block, post(width), *arms)


def fence(block: Block) -> Block:
    return _post_with_arms(block, 4, 2, (6, 9), (12, 15))


def wall(block: Block) -> Block:
    return _post_with_arms(block, 8, 6, (0, 14))


def pane(block: Block) -> Block:
    return _post_with_arms(block, 2, 2, (0, 16))


def door(name: str) -> list[Block]:
    """Every door is drawn shut."""
    halves = {"lower": f"{name}_bottom", "upper": f"{name}_top"}
    return [
        shaped(cube(name, texture), against(opposite(side), 3), facing=facing, half=half)
        for (facing, side), (half, texture) in product(COMPASS.items(), halves.items())
    ]


def trapdoor(name: str) -> list[Block]:
    shut = {"bottom": layer(0, 3), "top": layer(13, 16)}
    return [
        shaped(cube(name), box, facing=facing, half=half, open=is_open)
        for (facing, side), half in product(COMPASS.items(), shut)
        for is_open, box in ((False, shut[half]), (True, against(opposite(side), 3)))
    ]


def ladder(name: str) -> list[Block]:
    block = cube(name, solid=False)
    return [
        shaped(block, against(opposite(side), 0.8, 0.8), facing=facing) for facing, side in COMPASS.items()
    ]


def vine(name: str, **traits: Any) -> list[Block]:
    """A sheet on each side whose property is true."""
    block = cube(name, solid=False, **traits)
    states = [dict(zip(COMPASS, on, strict=True)) for on in product((False, True), repeat=4)]
    return [
        shaped(block, *(against(COMPASS[side], 0.8, 0.8) for side in state if state[side]), **state)
        for state in states
    ]
