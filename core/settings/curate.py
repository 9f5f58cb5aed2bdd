"""The [curate] section of pipeline.toml."""

from pathlib import Path

from pydantic import Field, field_validator

from ..errors import unknown_choice
from .base import Section, Several

CHECKS = ("flat", "dark", "menu", "sky", "blurred", "wall", "duplicates")
CHECK_GROUPS = {"all": CHECKS, "photos": ("flat", "dark", "duplicates"), "none": ()}


class CurateSettings(Section):
    folders: Several[Path] = Field(
        default=[], description="Folders of screenshots. With none, the workdir's captures are used."
    )
    checks: Several[str] = Field(
        default=list(CHECKS),
        description='The filters to apply, or "all", "photos" or "none". '
        "Unreadable files and identical copies are always dropped.",
    )
    min_contrast: float = Field(
        default=0.03, ge=0, description="Flat: the spread of a frame's colours over their mean is below this."
    )
    min_brightness: float = Field(
        default=27, ge=0, le=255, description="Dark: the brightest hundredth stays below this level (0-255)."
    )
    max_menu: float = Field(
        default=0.6, ge=0, description="Menu: grey borders longer than this many frame heights, or F3 text."
    )
    max_sky: float = Field(default=0.85, ge=0, le=1, description="Sky: more than this share of the frame.")
    min_sharpness: float = Field(
        default=0.45, ge=0, description="Blurred: edges are softer than this. Crisp frames score about 1."
    )
    min_openness: float = Field(
        default=0.28, ge=0, description="Wall: fine detail, sky and contrast add up to less than this."
    )
    hash_distance: int = Field(
        default=8, ge=0, le=12, description="Frames whose 64-bit pHashes are this close may be duplicates."
    )
    confirm_distance: int = Field(
        default=64, ge=0, le=256, description="They are duplicates if their 256-bit pHashes are this close."
    )
    val_share: float = Field(
        default=0.1, ge=0, lt=0.5, description="The share for validation, of frames that come with no split."
    )
    test_share: float = Field(
        default=0.1, ge=0, lt=0.5, description="The share for testing, of frames that come with no split."
    )
    workers: int = Field(
        default=0, ge=0, le=256, description="Processes that read frames. 0: one per core, up to 16."
    )

    @field_validator("checks")
    @classmethod
    def _expand_checks(cls, given: list[str]) -> list[str]:
        chosen = set()
        for name in " ".join(given).lower().replace(",", " ").split():
            if name not in CHECKS and name not in CHECK_GROUPS:
                raise unknown_choice("check", name, [*CHECKS, *CHECK_GROUPS])
            chosen.update(CHECK_GROUPS.get(name, [name]))
        return [check for check in CHECKS if check in chosen]
