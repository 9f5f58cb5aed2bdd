"""The [train] section of pipeline.toml."""

from .base import Section


class TrainSettings(Section):
    pass
