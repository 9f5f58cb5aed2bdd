"""The first-person arm and what the hands hold.

The game draws them through a lens of their own, in front of the world. Each function here gives a matrix for
the right hand, from voxels to camera space. The left hand is its mirror image.
"""

import math
from typing import NamedTuple

import numpy as np

from .dice import Dice
from .framebuffer import Framebuffer, Thing
from .inks import Voxels, draw_colour, draw_inks, lightened, patch
from .items import Item, as_voxels, draw_item, in_fist, voxels_of
from .situation import Situation
from .skins import paint_part
from .species import SIXTEENTH, all_species
from .transforms import IDENTITY, Matrix, move, resize, stretch, turn

HAND_FOV = 70
USUAL_ASPECT = 16 / 9
HELD_VARIANTS = 1 << 30  # Held things are seen close up, so each is painted anew.
BODY_SHARE = 0.06
SWING_SHARE, USE_SHARE, MOVED_SHARE, LEFT_HANDED_SHARE = 0.12, 0.08, 0.12, 0.06
IN_MAIN_HAND = {"": 22, "item": 58, "block": 14, "map": 4, "shield": 2}
IN_OFF_HAND = {"": 58, "shield": 12, "item": 8, "torch": 6, "totem": 4, "meat": 6, "block": 4, "map": 2}
AT_REST = move(0.56, -0.52, -0.72)


class Hands(NamedTuple):
    main: Item | None  # With nothing in it, the bare arm shows.
    off: Item | None
    left_handed: bool


def choose_hands(dice: Dice) -> Hands:
    def holding(kinds: dict[str, int]) -> Item | None:
        kind = dice.pick(kinds)
        if kind in ("item", "block"):
            return draw_item(dice, HELD_VARIANTS, block_share=kind == "block")
        return Item(kind, dice.randrange(HELD_VARIANTS)) if kind else None

    return Hands(holding(IN_MAIN_HAND), holding(IN_OFF_HAND), dice.chance(LEFT_HANDED_SHARE))


def draw_hands(canvas: Framebuffer, situation: Situation, hands: Hands, dice: Dice) -> None:
    canvas.start_solids(HAND_FOV * dice.pick({1: 0.85, 6 / 7: 0.05, dice.uniform(0.9, 1.3): 0.1}))
    lighting = situation.lighting
    sway, arm = _sway(dice), _paint_arm(dice)
    if hands.main and hands.main.kind == "map" and not hands.off:
        for voxels, matrix in _map_in_both_hands(situation, arm, dice):
            canvas.solid(voxels, sway @ matrix, lighting, Thing.HAND)
        return
    if dice.chance(BODY_SHARE):
        for voxels, matrix in _own_body(hands.main, dice):
            canvas.solid(voxels, sway @ matrix, lighting, Thing.HAND)
        return
    moved = _moved_by_a_mod(dice) if dice.chance(MOVED_SHARE) else IDENTITY
    main_side = -1 if hands.left_handed else 1
    for item, side in ((hands.main, main_side), (hands.off, -main_side)):
        if item or side == main_side:
            swing = dice.random() if side == main_side and dice.chance(SWING_SHARE) else 0
            hand = sway @ stretch(side, 1, 1) @ _kept_in_frame(canvas) @ moved
            for voxels, matrix in _solids_in_hand(situation, item, arm, swing, dice):
                canvas.solid(voxels, hand @ matrix, lighting, Thing.HAND)


def _solids_in_hand(
    situation: Situation, item: Item | None, arm: Voxels, swing: float, dice: Dice
) -> list[tuple[Voxels, Matrix]]:
    if item is None:
        return [(arm, _arm(swing, arm))]
    if item.kind == "map":
        sheet = _paint_map(situation, dice)
        beside = move(0.125, -0.125, 0)
        return [
            (arm, beside @ turn(z=10) @ _arm(0, arm)),
            (sheet, beside @ move(0.51, -0.08, -0.75) @ _centred(sheet, 0.42)),
        ]
    voxels, in_use = voxels_of(item), not swing and dice.chance(USE_SHARE * (4 if item.kind == "bow" else 1))
    hand = _swung(swing)
    if item.kind == "block":
        return [(voxels, hand @ turn(y=45) @ _centred(voxels, 0.4))]
    if item.kind == "shield":
        place = move(-0.12, -0.55, -0.05) @ turn(z=8) if in_use else move(0.11, -0.6, -0.17) @ turn(z=-5)
        return [(voxels, hand @ place @ _centred(voxels, 0.94))]
    if in_use and item.kind.endswith("bow"):
        hand = AT_REST @ move(-0.28, 0.18, 0.16) @ turn(x=-14, y=35, z=-10) @ stretch(1, 1, 1.2) @ turn(y=-45)
    elif in_use and not item.is_tool:  # It is being eaten.
        hand = move(0.6, -0.5 + dice.uniform(0, 0.1), 0) @ turn(y=90, x=10, z=30) @ AT_REST
    return [(voxels, hand @ move(0.07, 0.2, 0.07) @ turn(y=-90, z=25) @ _centred(voxels, 0.68))]


def _swung(swing: float) -> Matrix:
    """The hand at a share of its stroke, which starts quickly and returns slowly."""
    early, late = math.sqrt(swing) * math.pi, swing**2 * math.pi
    reach = move(-0.4 * math.sin(early), 0.2 * math.sin(2 * early), -0.2 * math.sin(swing * math.pi))
    chop = turn(y=45 - 20 * math.sin(late), z=-20 * math.sin(early), x=-80 * math.sin(early)) @ turn(y=-45)
    return reach @ AT_REST @ chop


def _arm(swing: float, arm: Voxels) -> Matrix:
    early, late = math.sqrt(swing) * math.pi, swing**2 * math.pi
    reach = move(-0.3 * math.sin(early), 0.4 * math.sin(2 * early), -0.4 * math.sin(swing * math.pi))
    punch = move(0.64, -0.6, -0.72) @ turn(y=45 + 70 * math.sin(early), z=-20 * math.sin(late))
    shoulder = move(-1, 3.6, 3.5) @ turn(z=120, x=200, y=-135) @ move(5.6, 0, 0)
    limb = resize(SIXTEENTH) @ move(-5, 2, 0) @ turn(z=5.7) @ move(1 - len(arm), 10, -2) @ stretch(1, -1, 1)
    return reach @ punch @ shoulder @ limb


def _map_in_both_hands(situation: Situation, arm: Voxels, dice: Dice) -> list[tuple[Voxels, Matrix]]:
    """The map rises and turns to face the player as they look down."""
    lowered = (1 - math.cos(math.pi * min(max(1.1 - situation.pitch / 45, 0), 1))) / 2
    held = move(0, 0.04 - 0.5 * lowered, -0.72) @ turn(x=-85 * lowered)
    sheet = _paint_map(situation, dice)
    forearm = (
        move(0.42, 0, 0.02) @ turn(z=25, x=-12) @ resize(SIXTEENTH) @ move(-2, 0, -2) @ stretch(1, -1, 1)
    )
    arms = [(arm, held @ stretch(side, 1, 1) @ forearm) for side in (1, -1)]
    return [(sheet, held @ _centred(sheet, 0.84)), *arms]


def _own_body(item: Item | None, dice: Dice) -> list[tuple[Voxels, Matrix]]:
    """Some mods show the player's real body from above: a chest, and arms that reach out from it."""
    chest, arm = _paint_player(dice, "", "arm")
    neck = move(dice.around(0.15), -dice.uniform(0.25, 0.5), -dice.uniform(0.1, 0.5))
    body = neck @ turn(x=dice.uniform(25, 75), y=dice.around(35)) @ resize(SIXTEENTH)
    left, right = (
        body @ move(6 * side, -2, 0) @ turn(y=side * dice.uniform(-5, 30), x=lift) @ move(-2, -10, -2)
        for side, lift in ((-1, dice.uniform(-20, 45)), (1, dice.uniform(5, 65)))
    )
    solids = [(chest, body @ move(-4, -12, -2)), (arm, left), (arm, right)]
    if item is None or item.kind == "shield":
        return solids
    voxels = voxels_of(item)
    return [*solids, (voxels, right @ in_fist(voxels, facing=-1))]


def _paint_player(dice: Dice, *joints: str) -> list[Voxels]:
    """The first part with each of these joints, in one skin. The chest has no joint."""
    player = all_species()["player"]
    inks, grain = draw_inks(player.inks, dice), dice.uniform(0.02, 0.09)
    parts = (next(part for part in player.parts if part.joint == joint) for joint in joints)
    return [paint_part(part, inks, grain, dice) for part in parts]


def _paint_arm(dice: Dice) -> Voxels:
    return _paint_player(dice, "arm")[0][: dice.choice((3, 4, 4))].copy()  # Some skins have slim arms.


def _paint_map(situation: Situation, dice: Dice) -> Voxels:
    side, margin = 96, 5
    sheet = patch(side + 2 * margin, side + 2 * margin, draw_colour("#d8c098 #e0d0a8", dice))
    sheet[[0, -1]] = sheet[:, [0, -1]] = draw_colour("#98805c", dice)
    explored = dice.choice((side, side, dice.randrange(side // 3, side)))
    sheet[margin : margin + explored, margin:-margin] = situation.land(side)[:explored]
    return as_voxels(lightened(sheet, 1 + 0.06 * dice.noise(*sheet.shape[:2])))


def _centred(voxels: Voxels, width: float) -> Matrix:
    """With its middle at the origin, and `width` blocks wide."""
    x, y, z, _ = voxels.shape
    return resize(width / x) @ move(-x / 2, -y / 2, -z / 2)


def _sway(dice: Dice) -> Matrix:
    """Hands bob as the player walks, lag as they turn, and dip as they change items."""
    step, pace = dice.uniform(0, math.tau), dice.pick({0: 0.6, 0.05: 0.2, 0.1: 0.2})
    dip = 0.25 * dice.random() if dice.chance(0.05) else 0
    bob = move(math.sin(step) * pace / 2, -abs(math.cos(step)) * pace - dip, 0)
    return bob @ turn(z=3 * pace * math.sin(step), x=dice.gauss(0, 0.8), y=dice.gauss(0, 1.2))


def _moved_by_a_mod(dice: Dice) -> Matrix:
    """Mods and resource packs hold things smaller, higher or at other angles."""
    turned = turn(x=dice.around(20), y=dice.around(30), z=dice.around(20)) @ resize(dice.uniform(0.55, 1.05))
    return (
        move(dice.uniform(-0.25, 0.05), dice.uniform(0, 0.15), 0) @ AT_REST @ turned @ np.linalg.inv(AT_REST)
    )


def _kept_in_frame(canvas: Framebuffer) -> Matrix:
    """A frame narrower than a screen would cut the hand off, so it is sheared inwards."""
    shear = IDENTITY.copy()
    shear[0, 2] = (
        max(USUAL_ASPECT - canvas.width / canvas.height, 0) * 0.8 * math.tan(math.radians(HAND_FOV / 2))
    )
    return shear
