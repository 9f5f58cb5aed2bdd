"""The macOS desktop, through the PyObjC packages that pyautogui itself uses. Sizes are in points."""

import importlib
from typing import Any

from ....core.errors import InputError
from .base import Box, Desktop, Window

TITLE_BAR, ROUND_CORNER = 32, 16  # points; what lies behind a window shows at its corners
BACKDROPS = {"Dock", "Window Server"}  # they keep clear windows over the whole screen


class MacDesktop(Desktop):
    paste_modifier = "command"

    def __init__(self) -> None:
        self._quartz: Any = importlib.import_module("Quartz")
        self._appkit: Any = importlib.import_module("AppKit")
        # Without these, grabs show only the wallpaper and keys vanish, and neither raises an error.
        permissions = {
            "Screen Recording": self._quartz.CGPreflightScreenCaptureAccess,
            "Accessibility": self._quartz.CGPreflightPostEventAccess,
        }
        for name, is_granted in permissions.items():
            if not is_granted():
                raise InputError(
                    f"macOS has not given this terminal the {name} permission. Turn it on in "
                    f"System Settings > Privacy & Security > {name}, then restart the terminal."
                )

    def windows(self) -> list[Window]:
        return [_describe(info) for info in self._on_screen() if info["kCGWindowOwnerName"] not in BACKDROPS]

    def focused(self) -> int | None:
        """The active program's front window. Unlike its successor, this call needs no event loop."""
        active = self._appkit.NSWorkspace.sharedWorkspace().activeApplication()
        for info in self._on_screen():
            if active and info["kCGWindowOwnerPID"] == active["NSApplicationProcessIdentifier"]:
                return info["kCGWindowNumber"]
        return None

    def _on_screen(self) -> list[Any]:
        quartz = self._quartz
        listed = quartz.CGWindowListCopyWindowInfo(
            quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID
        )
        return [info for info in listed if info["kCGWindowAlpha"] > 0 and info.get("kCGWindowOwnerName")]


def _describe(info: Any) -> Window:
    frame = Box(*(int(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))
    inside = frame._replace(top=frame.top + TITLE_BAR, height=frame.height - TITLE_BAR - ROUND_CORNER)
    return Window(
        info["kCGWindowNumber"], info["kCGWindowOwnerName"], info.get("kCGWindowName", ""), frame, inside
    )
