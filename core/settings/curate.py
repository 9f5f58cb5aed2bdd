"""The [curate] section of pipeline.toml."""

from .base import Section


class CurateSettings(Section):
    pass
