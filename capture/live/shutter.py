"""Deciding when the game's picture is ready, and taking it."""

import time

import numpy as np
from PIL import Image, ImageOps

from ...core.errors import InputError
from ...core.images import Pixels
from ...core.settings.live import LiveSettings
from . import pictures
from .games import Game, Pose
from .window import POLL_SECONDS, GameWindow, wait_until

STILL_AFTER_A_TURN = 0.25  # as a share of the time that a new site must stand still
NOTICE_SECONDS = 6  # for the game's "HUD hidden" to go; its chat would stay for 10
EMPTY_SKY = Pose(0.5, 1000, 0.5, pitch=-20)  # above the clouds, with the noon sun out of view

NOT_FULLSCREEN = "If the game is in fullscreen, press F11: a screen grab cannot see it there."


class Shutter:
    def __init__(self, window: GameWindow, game: Game, settings: LiveSettings) -> None:
        self._window, self._game, self._settings = window, game, settings
        self._still_seconds = settings.still_seconds or game.still_seconds

    def check_not_black(self) -> None:
        self._window.measure()
        if pictures.is_black(self._sample()):
            raise InputError(f"The game's picture is black. {NOT_FULLSCREEN}")

    def overlay_shows(self) -> bool:
        """Its key is a toggle, so look: against the empty sky, any sharp edge is the HUD or the chat."""
        self._game.look(EMPTY_SKY)
        self._window.measure()
        wait_until(lambda: pictures.faces_sky(self._sample()), self._settings.frame_seconds)
        return wait_until(lambda: pictures.shows_text(self._sample()), self._still_seconds)

    def hide_overlay(self) -> None:
        self._window.press(self._game.overlay_key)
        if not wait_until(lambda: not pictures.shows_text(self._sample()), NOTICE_SECONDS):
            raise InputError(
                f"Something is still drawn over the game after {self._game.overlay_key.upper()}. Turn off "
                f"the debug screen and any overlay, or leave it out with --region. {NOT_FULLSCREEN}"
            )

    def take(self, pose: Pose, size: tuple[int, int], is_new_site: bool) -> Pixels | None:
        """The view from `pose`, cropped and resized; None if it does not load in time."""
        box, before = self._window.measure(), self._sample()
        self._game.look(pose)
        still_seconds = self._still_seconds * (1 if is_new_site else STILL_AFTER_A_TURN)
        self._window.measure()
        picture = self._when_ready(before, still_seconds)
        if self._window.measure() != box or picture is None:  # nothing was in front, before or after
            return None
        return np.asarray(ImageOps.fit(Image.fromarray(picture), size, Image.Resampling.LANCZOS))

    def _when_ready(self, before: pictures.Sample, still_seconds: float) -> Pixels | None:
        start = still_since = time.monotonic()
        anchor, lag = None, None
        while (now := time.monotonic()) < start + self._settings.frame_seconds:
            picture = self._window.grab()
            sample = pictures.sample(picture)
            if sample.shape != before.shape:  # the window was resized
                return None
            if pictures.view_changed(before, sample):
                lag = lag or now - start  # a game that is slow to show the turn is slow to show the land
                if anchor is None or not pictures.is_still(anchor, sample):
                    anchor, still_since = sample, now
                elif now - still_since >= max(still_seconds, lag) and pictures.has_land(sample):
                    return picture
            time.sleep(POLL_SECONDS)
        return None

    def _sample(self) -> pictures.Sample:
        return pictures.sample(self._window.grab())
