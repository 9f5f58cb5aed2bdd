"""Java Edition saves, from 1.8 to 26.x, as land for the renderer."""

from .save import Save
from .sites import SaveSource

__all__ = ["Save", "SaveSource"]
