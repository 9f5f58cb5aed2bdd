"""The Windows desktop, through ctypes. mss has made the process aware of scaling, so sizes are in pixels."""

import ctypes
import sys
from ctypes import byref, wintypes
from pathlib import Path

from .base import Box, Desktop, Window

assert sys.platform == "win32"

GW_HWNDNEXT, GWL_EXSTYLE, WS_EX_TRANSPARENT = 2, -20, 0x20
DWMWA_EXTENDED_FRAME_BOUNDS, DWMWA_CLOAKED = 9, 14
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
LONGEST_TEXT = 1024

# Our own handles on the libraries, so that the types set here do not reach mss or pyautogui.
user32, kernel32, dwmapi = map(ctypes.WinDLL, ("user32", "kernel32", "dwmapi"))
for _function in (user32.GetTopWindow, user32.GetWindow, user32.GetForegroundWindow, kernel32.OpenProcess):
    _function.restype = wintypes.HANDLE


class Win32Desktop(Desktop):
    def windows(self) -> list[Window]:
        found = []
        handle = user32.GetTopWindow(None)
        while handle:
            if _shows(wintypes.HWND(handle)):
                found.append(_describe(handle))
            handle = user32.GetWindow(wintypes.HWND(handle), GW_HWNDNEXT)
        return found

    def focused(self) -> int | None:
        return user32.GetForegroundWindow()


def _shows(window: wintypes.HWND) -> bool:
    """Cloaked windows are on another virtual desktop; transparent ones are drivers' empty overlays."""
    if not user32.IsWindowVisible(window) or user32.IsIconic(window):
        return False
    cloaked = wintypes.DWORD()
    dwmapi.DwmGetWindowAttribute(window, DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
    return not cloaked.value and not user32.GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT


def _describe(handle: int) -> Window:
    window, title = wintypes.HWND(handle), ctypes.create_unicode_buffer(LONGEST_TEXT)
    outer, inner, corner = wintypes.RECT(), wintypes.RECT(), wintypes.POINT()
    user32.GetWindowTextW(window, title, LONGEST_TEXT)
    user32.GetWindowRect(window, byref(outer))  # with invisible borders, if the next call fails
    dwmapi.DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, byref(outer), ctypes.sizeof(outer))
    user32.GetClientRect(window, byref(inner))
    user32.ClientToScreen(window, byref(corner))
    frame = Box(outer.left, outer.top, outer.right - outer.left, outer.bottom - outer.top)
    return Window(
        handle, _program(window), title.value, frame, Box(corner.x, corner.y, inner.right, inner.bottom)
    )


def _program(window: wintypes.HWND) -> str:
    process_id, length = wintypes.DWORD(), wintypes.DWORD(LONGEST_TEXT)
    path = ctypes.create_unicode_buffer(LONGEST_TEXT)
    user32.GetWindowThreadProcessId(window, byref(process_id))
    if process := kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, process_id):
        kernel32.QueryFullProcessImageNameW(wintypes.HANDLE(process), 0, path, byref(length))
        kernel32.CloseHandle(wintypes.HANDLE(process))
    return Path(path.value).stem
