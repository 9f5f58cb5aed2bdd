"""The pictures being worked on, the loaded models, and their latest fills."""

import uuid
from functools import lru_cache
from threading import Lock

from pydantic import BaseModel, Field

from ..core.errors import InputError, unknown_choice
from ..core.images import Mask
from ..core.settings import Settings
from ..model import BUILT_IN, load, trained_models
from ..model.editing.hud import find_hud
from ..model.editing.pictures import Picture
from ..model.fillers.base import Filler
from .shapes import Shape, paint

PICTURES_HELD = 4  # one for each browser tab; the page sends its picture again if it has been dropped
FILLS_HELD = 6  # for undo, and so that a download is the very fill on show
MODELS_HELD = 8


class Job(BaseModel, frozen=True):
    picture: str
    shapes: tuple[Shape, ...] = Field(default=(), max_length=2000)
    model: str = ""
    sharpness: float = 1.0
    variant: int = Field(default=0, lt=2**32)


class PictureGone(InputError):
    """The studio has been restarted, or has been given newer pictures."""


class Easel:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pictures: dict[str, Picture] = {}
        self._adding, self._loading = Lock(), Lock()
        self.hud = lru_cache(2)(self._find_hud)
        self._filled = lru_cache(FILLS_HELD)(self._fill)
        self._loaded = lru_cache(MODELS_HELD)(self._load)

    def add(self, picture: Picture) -> str:
        key = uuid.uuid4().hex
        with self._adding:
            self._pictures = dict([*self._pictures.items(), (key, picture)][-PICTURES_HELD:])
        return key

    def picture(self, key: str) -> Picture:
        if (picture := self._pictures.get(key)) is None:
            raise PictureGone("The studio no longer has this picture. Open it again.")
        return picture

    def models(self) -> list[str]:
        """First the one that `mcfill fill` would use."""
        names = [self._settings.fill.model, *BUILT_IN, *trained_models(self._settings.paths)]
        return list(dict.fromkeys(names))

    def filler(self, name: str) -> Filler:
        """Only by a listed name, since `load` would also take the path of any file."""
        if name not in self.models():
            raise unknown_choice("model", name, self.models())
        weights = self._settings.paths.weights(name)
        with self._loading:
            return self._loaded(name, weights.stat().st_mtime_ns if weights.is_file() else 0)

    def mask(self, job: Job) -> Mask:
        return paint(job.shapes, self.picture(job.picture).shape, lambda hand: self.hud(job.picture, hand))

    def fill(self, job: Job) -> tuple[Picture, Mask]:
        return self._filled(job, self.filler(job.model))

    def _fill(self, job: Job, filler: Filler) -> tuple[Picture, Mask]:
        mask = self.mask(job)
        return filler.fill_picture(self.picture(job.picture), mask, job.sharpness, job.variant), mask

    def _find_hud(self, key: str, hand: bool) -> Mask:
        return find_hud(self.picture(key).rgb(), hand)

    def _load(self, name: str, _saved_at: int) -> Filler:
        """The time is part of the cache's key, so that a model trained meanwhile is loaded afresh."""
        return load(name, self._settings.paths, self._settings.device)
