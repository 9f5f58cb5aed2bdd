"""The games that mcfill can drive."""

from .base import Change, Game, Pose
from .luanti import Luanti
from .minecraft import Minecraft

__all__ = ["GAMES", "Change", "Game", "Pose"]

GAMES: dict[str, type[Game]] = {"minecraft": Minecraft, "luanti": Luanti}
