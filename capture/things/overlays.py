"""All that the game draws in front of the world, chosen as one player might have it."""

from collections.abc import Sequence
from typing import NamedTuple

from . import hud, lettering, panels
from .dice import Dice
from .fonts import choose_font
from .framebuffer import Framebuffer
from .gui import Gui, choose_scale
from .hands import choose_hands, draw_hands
from .situation import Situation
from .themes import choose_theme

SURVIVAL_SHARE, DEBUG_SHARE, NO_HAND_SHARE, NO_HOTBAR_SHARE = 0.72, 0.12, 0.04, 0.03

# Each is drawn in this share of the frames, and later ones lie on top.
EXTRAS = {
    lettering.draw_far_name: 0.05,
    panels.draw_waypoints: 0.08,
    lettering.draw_announcement: 0.14,
    lettering.draw_status_lines: 0.25,
    lettering.draw_scoreboard: 0.08,
    lettering.draw_subtitles: 0.16,
    lettering.draw_chat: 0.22,
    panels.draw_widget: 0.15,
    panels.draw_equipment: 0.08,
    panels.draw_boss_bars: 0.08,
    panels.draw_tooltip: 0.1,
    panels.draw_effects: 0.2,
    panels.draw_minimap: 0.24,
    panels.draw_toasts: 0.07,
}


class NameTag(NamedTuple):
    column: float
    row: float
    block_size: float  # in pixels, at its distance
    seed: str


def draw_overlays(
    canvas: Framebuffer,
    situation: Situation,
    seed: str,
    tags: Sequence[NameTag] = (),
    first_person: bool = True,
) -> None:
    """Each part has its own dice, so that it keeps its looks along a path."""
    dice = Dice(f"{seed} overlays")
    gui = Gui(canvas, choose_scale(canvas.width, canvas.height, dice), choose_font(dice))
    theme, hands, debugging = choose_theme(dice), choose_hands(dice), dice.chance(DEBUG_SHARE)
    has_hands, has_hotbar = not dice.chance(NO_HAND_SHARE), not dice.chance(NO_HOTBAR_SHARE)
    extras = [draw for draw, share in EXTRAS.items() if dice.chance(share)]

    for column, row, block_size, name in tags:
        lettering.draw_name_tag(gui, column, row, block_size, Dice(name))
    if first_person and has_hands:
        draw_hands(canvas, situation, hands, Dice(f"{seed} hands"))
    if first_person and debugging:
        hud.draw_axes(gui, *zip(situation.lens.right, situation.lens.down, strict=True))
    elif first_person:
        hud.draw_crosshair(gui, dice)
    if has_hotbar:
        bottom = gui.height - dice.pick({0: 0.9, dice.randint(1, 8): 0.1})  # Some mods raise it.
        hud.draw_hotbar(gui, theme, hands, bottom, dice)
        if dice.chance(SURVIVAL_SHARE):
            hud.draw_vitals(gui, theme, bottom, situation.under_water, Dice(f"{seed} vitals"))
    for draw in [*extras, lettering.draw_debug_screen] if debugging else extras:
        draw(gui, situation, Dice(f"{seed} {draw.__name__}"))
