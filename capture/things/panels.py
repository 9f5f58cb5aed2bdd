"""The panels around the edge of the screen: boss bars, effects, toasts, and those that mods add."""

import itertools

import numpy as np

from . import words
from .dice import Dice
from .framebuffer import Thing
from .gui import LINE, Gui
from .hud import ICON_VARIANTS, draw_stack
from .inks import BLACK, CLEAR, WHITE, colour_of, draw_colour, faded, lightened, outlined, patch, shaded
from .items import SIDE, draw_item, icon_of
from .situation import Situation
from .themes import BAR_WIDTH, SLOT, choose_theme, framed, notched_bar, rounded

BOSS_COLOURS = "#e818c0 #18b0e8 #e83818 #30e018 #e8e818 #8018e8 #e8e8e8"


def draw_boss_bars(gui: Gui, situation: Situation, dice: Dice) -> None:
    left = gui.width // 2 - BAR_WIDTH // 2
    for row in range(dice.pick({1: 0.8, 2: 0.15, 3: 0.05})):
        colour, notches, y = draw_colour(BOSS_COLOURS, dice), dice.choice((1, 1, 6, 10, 20)), 12 + 19 * row
        gui.paste(notched_bar(shaded(colour, 0.35), notches), left, y)
        gui.paste(notched_bar(colour, notches)[:, : dice.randint(1, BAR_WIDTH)], left, y)
        gui.write(words.title(dice), gui.width // 2, y - LINE, words.text_colour(dice), align="centre")


def draw_effects(gui: Gui, situation: Situation, dice: Dice) -> None:
    """Good effects make the first row, and bad ones the second."""
    for row, count in enumerate(
        (dice.pick({1: 0.5, 2: 0.25, 3: 0.15, 5: 0.1}), dice.pick({0: 0.75, 1: 0.25}))
    ):
        for column in range(count):
            x, y = gui.width - 25 * (column + 1), 1 + 26 * row
            border = draw_colour("#505050 #505050 #505050 #10a0a0", dice)
            gui.paste(rounded(framed(24, 24, [BLACK, border], draw_colour("#242424", dice))), x, y)
            gui.paste(icon_of(draw_item(dice, ICON_VARIANTS, block_share=0)), x + 3, y + 3, 18)
            if dice.chance(0.2):
                gui.write(f"{dice.randrange(9)}:{dice.randrange(60):02}", x + 2, y + 15, thing=Thing.HUD)


def draw_toasts(gui: Gui, situation: Situation, dice: Dice) -> None:
    for row in range(dice.pick({1: 0.75, 2: 0.25})):
        x, y, is_light = (
            gui.width - dice.pick({160: 0.85, dice.randint(40, 160): 0.15}),
            32 * row,
            dice.chance(0.4),
        )
        colours = (
            ("#8c8c8c", "#ececec", "#681c90", "#101010")
            if is_light
            else ("#585858", "#222222", "#ffff40", "#fff")
        )
        border, middle, *inks = (draw_colour(colour, dice) for colour in colours)
        gui.paste(rounded(framed(160, 32, [BLACK, border, border], middle)), x, y)
        gui.paste(icon_of(draw_item(dice, ICON_VARIANTS)), x + 8, y + 8, SIDE)
        for line, ink in enumerate(inks):
            gui.write(words.title(dice)[:21], x + 30, y + 7 + 11 * line, ink, shadow=False, thing=Thing.HUD)


def draw_minimap(gui: Gui, situation: Situation, dice: Dice) -> None:
    side, margin = round(gui.height * dice.uniform(0.17, 0.32)), dice.randint(1, 8)
    x, y = dice.choice((margin, gui.width - side - margin)), margin
    texels = dice.choice((48, 64, 96))
    land = lightened(situation.land(texels), dice.uniform(0.6, 1) + 0.15 * dice.noise(texels, texels))
    if dice.chance(0.35):  # By night, in caves and where nothing is explored yet, it is mostly dark.
        land = lightened(land, np.where(land[..., 1] > dice.uniform(90, 180), 0.9, dice.uniform(0, 0.25)))
    across = np.abs(np.arange(texels) - (texels - 1) / 2)
    reach = np.hypot(across, across[:, None]) if dice.chance(0.35) else np.maximum(across, across[:, None])
    land[reach > texels / 2 - dice.uniform(1, 3.5)] = draw_colour("#181818 #909090 #c8b890 any", dice)
    land[reach > texels / 2 - 0.7] = BLACK
    land[reach > texels / 2] = CLEAR
    gui.paste(land, x, y, side)
    for _ in range(dice.randrange(8)):
        place = (start + side * dice.uniform(0.2, 0.8) for start in (x, y))
        gui.paste(patch(1, 1, words.text_colour(dice, 0.2)), *place, side=dice.uniform(1, 3))
    small = gui.zoomed(zoom := dice.choice((0.5, 0.5, 0.75, 1)))
    if dice.chance(0.5):
        for letter, (right, down) in zip("NESW", ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), strict=True):
            small.write(letter, (x + side * right) / zoom - 2, (y + side * down) / zoom - 4, thing=Thing.HUD)
    for row in range(dice.pick({0: 0.15, 1: 0.55, 3: 0.3})):
        line = words.status(situation, dice) if row else "{:.0f}, {:.0f}, {:.0f}".format(*situation.feet)
        small.write(line, (x + side / 2) // zoom, (y + side + 3) // zoom + row * 10, align="centre")


def draw_tooltip(gui: Gui, situation: Situation, dice: Dice) -> None:
    """What the crosshair points at, and which mod it is from."""
    lines = words.title(dice), words.nickname(dice).title()
    width = round(max(map(gui.font.width, lines))) + 32
    x, y = (gui.width - width) // 2, dice.randint(0, 8)
    middle = faded(draw_colour("#140414 #181818 #282828", dice), dice.uniform(0.6, 0.95))
    gui.paste(rounded(framed(width, 28, [middle, draw_colour("#3808a0 #484848 any", dice)], middle)), x, y)
    gui.paste(icon_of(draw_item(dice, ICON_VARIANTS, block_share=1)), x + 5, y + 6, SIDE)
    for row, ink in enumerate((WHITE, colour_of("#5555ff"))):
        gui.write(lines[row], x + 26, y + 5 + 10 * row, ink, thing=Thing.HUD)


def draw_widget(gui: Gui, situation: Situation, dice: Dice) -> None:
    """Something of a mod's, against an edge: a list of icons, a grid of slots or keys, or gauges."""
    kind, rows = dice.word("list list grid gauges"), dice.randint(1, 5)
    width, height = {"list": (60, 17), "grid": (3 * SLOT, SLOT), "gauges": (dice.randint(50, 110), 10)}[kind]
    spare_x, spare_y = gui.width - width - 2, gui.height - rows * height - 2
    x, y = dice.choice((2, spare_x)), dice.choice((2, spare_y, round(spare_y * dice.random())))
    x = round(spare_x * dice.random()) if y in (2, spare_y) and dice.chance(0.3) else x
    slot, has_figures = choose_theme(dice).lone_slot, dice.chance(0.6)
    for top in range(y, y + rows * height, height):
        if kind == "gauges":
            gui.paste(
                framed(width, 9, [BLACK, draw_colour("#b0b0b0 #404040", dice)], faded(BLACK, 0.6)), x, top
            )
            gui.fill(x + 2, top + 2, (width - 4) * dice.random(), 5, draw_colour("any", dice))
        elif kind == "list":
            draw_stack(
                gui, draw_item(dice, ICON_VARIANTS, 0.1), x if has_figures or x == 2 else x + 44, top, dice
            )
        else:
            for left in range(x, x + width, SLOT):
                gui.paste(slot, left, top, SLOT)
                if dice.chance(0.5):
                    draw_stack(gui, draw_item(dice, ICON_VARIANTS), left + 2, top + 2, dice)
        if has_figures and kind != "grid":
            figures = f"{dice.randrange(400)}/{dice.randint(400, 999)}"
            gui.write(figures, x + 19, top + (height - 8) // 2, thing=Thing.HUD)


def draw_equipment(gui: Gui, situation: Situation, dice: Dice) -> None:
    """A mod's bare icons of what the player wears, in a corner. An empty slot shows only an outline."""
    gui = gui.zoomed(dice.pick({1: 0.6, 0.75: 0.25, 0.5: 0.15}))
    columns, rows, pitch = dice.randint(1, 2), dice.randint(2, 5), dice.randint(18, 40)
    left = dice.choice((dice.randint(0, 20), gui.width - SIDE - pitch * (columns - 1)))
    top, ink = dice.choice((2, *[gui.height - rows * 17] * 3)), draw_colour("#383838 #383838 #909090", dice)
    for column, row in itertools.product(range(columns), range(rows)):
        item, x, y = draw_item(dice, ICON_VARIANTS, block_share=0), left + column * pitch, top + row * 17
        if dice.chance(0.5):
            gui.paste(outlined(icon_of(item), ink), x, y, SIDE)
        else:
            draw_stack(gui, item, x, y, dice)


def draw_waypoints(gui: Gui, situation: Situation, dice: Dice) -> None:
    """A mod's markers near the horizon: an icon or an initial, and maybe a name under it."""
    gui = gui.zoomed(dice.choice((0.5, 0.75, 1)))
    for _ in range(dice.randint(1, 4)):
        x, y, name = gui.width * dice.random(), gui.height * dice.uniform(0.3, 0.6), words.title(dice)
        if dice.chance(0.3):
            gui.paste(icon_of(draw_item(dice, ICON_VARIANTS, block_share=0)), x - 6, y - 4, 12)
        else:
            gui.fill(x - 4, y - 1, LINE, LINE, faded(draw_colour("any", dice), dice.uniform(0.6, 1)))
            gui.write(name[0], x, y, align="centre", thing=Thing.HUD)
        if dice.chance(0.4):
            gui.write(name, x, y + 11, align="centre", band=dice.choice((None, faded(BLACK, 0.35))))
