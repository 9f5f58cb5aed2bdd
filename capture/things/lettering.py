"""Text over the scene: the debug screen, chat, subtitles, name tags, and what servers and mods write."""

from . import words
from .dice import Dice
from .framebuffer import Thing
from .gui import LINE, Gui
from .inks import BLACK, WHITE, colour_of, faded, shaded
from .situation import Situation

DEBUG_BAND, DEBUG_INK = colour_of("#50505090"), colour_of("#e0e0e0")
TAG_TEXEL = 0.025  # A name tag's pixel is this many blocks wide.


def draw_debug_screen(gui: Gui, situation: Situation, dice: Dice) -> None:
    left, right = words.debug_columns(situation, dice)
    band = DEBUG_BAND if dice.chance(0.85) else None  # Early releases gave it shadows instead.
    for row, line in enumerate(left):
        gui.write(line, 2, 2 + row * LINE, DEBUG_INK, shadow=not band, band=band)
    for row, line in enumerate(right):
        ink = DEBUG_INK if dice.chance(0.92) else words.text_colour(dice, 0)
        gui.write(line, gui.width - 2, 2 + row * LINE, ink, align="right", shadow=not band, band=band)


def draw_chat(gui: Gui, situation: Situation, dice: Dice) -> None:
    """The newest line is the lowest, and old ones fade. While a player types, more lines show."""
    is_open, opacity = dice.chance(0.25), dice.pick({0.5: 0.8, dice.random(): 0.2})
    if is_open:
        gui.fill(2, gui.height - 14, gui.width - 4, 12, faded(BLACK, 0.5), Thing.BAND)
        gui.write(f"{dice.choice(('', '/'))}{words.sentence(dice, 5)}_", 4, gui.height - 12)
    gui = gui.zoomed(dice.pick({1: 0.85, 0.75: 0.1, 0.5: 0.05}))
    width, lines = (
        dice.pick({332: 0.8, dice.randint(160, 320): 0.2}),
        int(dice.log_uniform(1, 20 if is_open else 10)),
    )
    for row in range(lines):
        fading = dice.uniform(0.2, 1) if row == lines - 1 and dice.chance(0.3) else 1
        x, y = 4, gui.height - 48 - row * LINE
        gui.fill(0, y - 1, width, LINE, faded(BLACK, opacity * fading), Thing.BAND)
        speaker = dice.choice(("<{}> ", "<{}> ", "[{}] ", "{}: ", "{} ")).format(words.nickname(dice))
        for text in (speaker, words.sentence(dice, (width - 90) // 28)):
            x = gui.write(text, x, y, faded(words.text_colour(dice, 0.7), fading))


def draw_subtitles(gui: Gui, situation: Situation, dice: Dice) -> None:
    lines = [words.sound(dice) for _ in range(dice.randint(1, 7))]
    width = round(max(map(gui.font.width, lines))) + 20
    left, band = gui.width - width - 2, faded(BLACK, dice.pick({0.8: 0.8, 0.5: 0.2}))
    for row, line in enumerate(lines):
        y, ink = gui.height - 39 - row * 10, shaded(WHITE, dice.uniform(0.35, 1))
        gui.fill(left, y - 1, width, 10, band, Thing.BAND)
        gui.write(line, left + width // 2, y, ink, align="centre")
        if arrow := dice.choice(("", "<", ">")):
            gui.write(arrow, left + (1 if arrow == "<" else width - 6), y, ink)


def draw_status_lines(gui: Gui, situation: Situation, dice: Dice) -> None:
    """Coordinates and frame rates in a corner."""
    gui = gui.zoomed(dice.pick({1: 0.6, 0.75: 0.15, 0.5: 0.15, 1.5: 0.1}))
    lines = [words.status(situation, dice) for _ in range(dice.pick({1: 0.5, 2: 0.3, 4: 0.2}))]
    band, ink = dice.choice((None, None, DEBUG_BAND, faded(BLACK, 0.4))), words.text_colour(dice, 0.8)
    top = dice.pick(
        {2: 0.65, dice.randint(20, gui.height // 2 + 20): 0.2, gui.height - len(lines) * LINE - 1: 0.25}
    )
    x, align = (2, "left") if dice.chance(0.7) else (gui.width - 2, "right")
    for row, line in enumerate(lines):
        gui.write(line, x, top + row * LINE, ink, align=align, band=band)


def draw_announcement(gui: Gui, situation: Situation, dice: Dice) -> None:
    """The held item's name or a message above the hotbar, or a title in the middle."""
    ink = faded(words.text_colour(dice), dice.pick({1: 0.7, dice.uniform(0.3, 1): 0.3}))
    if dice.chance(0.12):
        gui = gui.zoomed(dice.choice((2, 4)))
        gui.write(words.title(dice), gui.width // 2, gui.height // 2 - 10, ink, align="centre")
    else:
        text = dice.choice((words.title(dice), words.title(dice), words.coordinates(situation, dice)))
        gui.write(text, gui.width // 2, gui.height - dice.choice((45, 59, 59, 72)), ink, align="centre")


def draw_scoreboard(gui: Gui, situation: Situation, dice: Dice) -> None:
    lines = [dice.choice((words.nickname, words.title))(dice) for _ in range(dice.randint(3, 12))]
    width = round(max(map(gui.font.width, lines))) + 22
    left, top, scores = gui.width - width - 1, gui.height // 2 - len(lines) * 6, dice.chance(0.6)
    for row, line in enumerate(lines):
        y = top + row * LINE
        gui.fill(left, y - 1, width, LINE, faded(BLACK, 0.3 if row else 0.4), Thing.BAND)
        gui.write(line, left + 2, y, words.text_colour(dice, 0.5), shadow=False)
        if row and scores:
            gui.write(
                str(dice.randrange(99)), left + width, y, colour_of("#ff5555"), align="right", shadow=False
            )


def draw_far_name(gui: Gui, situation: Situation, dice: Dice) -> None:
    """The name of a player who is out of sight."""
    column, row = gui.canvas.width * dice.random(), gui.canvas.height * dice.uniform(0.2, 0.65)
    draw_name_tag(gui, column, row, gui.scale * dice.uniform(0.4, 1) / TAG_TEXEL, dice)


def draw_name_tag(gui: Gui, column: float, row: float, block_size: float, dice: Dice) -> None:
    """At a place in the frame where a block is `block_size` pixels wide."""
    tag = Gui(gui.canvas, block_size * TAG_TEXEL, gui.font)
    x, y, ink = column / tag.scale, row / tag.scale, words.text_colour(dice, 0.8)
    tag.write(words.nickname(dice), x, y, ink, align="centre", shadow=False, band=faded(BLACK, 0.25))
