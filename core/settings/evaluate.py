"""The [evaluate] section of pipeline.toml."""

from .base import Section


class EvaluateSettings(Section):
    pass
