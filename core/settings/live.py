"""The [live] section of pipeline.toml."""

from .base import Section


class LiveSettings(Section):
    pass
