"""The [pairs] section of pipeline.toml."""

from .base import Section


class PairsSettings(Section):
    pass
