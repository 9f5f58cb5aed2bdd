"""The [sweep] section of pipeline.toml."""

from .base import Section


class SweepSettings(Section):
    pass
