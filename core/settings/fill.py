"""The [fill] section of pipeline.toml."""

from .base import Section


class FillSettings(Section):
    pass
