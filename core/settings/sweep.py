"""The [sweep] section of pipeline.toml, and what it shares with [evaluate]."""

from pathlib import Path

from pydantic import Field

from .base import Section, Several


class ScoringSettings(Section):
    data: Path | None = Field(
        default=None,
        description="A folder of images to score, with a sub-folder for each biome. Default: the test split.",
        examples=["screenshots/test"],
    )
    size: int = Field(
        default=128, ge=32, le=1024, description="Each image's central square is resized to this side."
    )
    seed: int = Field(default=0, ge=0, description="Fixes where the holes are.")


class SweepSettings(ScoringSettings):
    models: Several[str] = Field(
        default=[], description="Names or weights files. Default: every trained model, and pretrained."
    )
    images: Several[Path] = Field(default=[], description="Image files to use in place of the test split.")
    count: int = Field(default=120, ge=1, description="The most images to score, spread over the biomes.")
    side_step: int = Field(default=5, ge=1, description="sweep-mask-size: the first side, and the step.")
    largest_side: int = Field(default=100, ge=1, description="sweep-mask-size: the last side.")
    usable_psnr: float = Field(
        default=18.0,
        gt=0,
        description="sweep-mask-size: a model handles a hole if its hole PSNR is this high.",
    )
    square_side: int = Field(default=25, ge=1, description="sweep-mask-count: the side of each square.")
    most_squares: int = Field(default=20, ge=2, le=100, description="sweep-mask-count: the last count.")

    alternatives = ({"data", "images"},)
