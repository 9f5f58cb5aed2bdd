"""Screenshots of the running game. Nothing here needs a display until a capture starts."""

from .request import Request
from .session import capture_live

__all__ = ["Request", "capture_live"]
