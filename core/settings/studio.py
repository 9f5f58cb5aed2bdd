"""The [studio] section of pipeline.toml."""

from .base import Section


class StudioSettings(Section):
    pass
