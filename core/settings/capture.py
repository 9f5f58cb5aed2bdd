"""The [capture] section of pipeline.toml."""

from .base import Section


class CaptureSettings(Section):
    pass
