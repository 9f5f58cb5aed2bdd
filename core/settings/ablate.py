"""The [ablate] section of pipeline.toml."""

from .base import Section


class AblateSettings(Section):
    pass
