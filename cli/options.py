"""Options that several commands share, and the settings that they lead to."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ..core.settings import Settings

ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Settings file. Default: ./pipeline.toml.")
]
WorkdirOption = Annotated[
    Path | None, typer.Option("--workdir", metavar="DIR", help="Folder for all results. Default: out.")
]
DeviceOption = Annotated[str | None, typer.Option("--device", help="auto, cpu, cuda, cuda:1 or mps.")]


def settings_from(config: Path | None, **flags: Any) -> "Settings":
    """The file's settings under the flags, as in settings_from(config, workdir=w, train={"steps": n})."""
    from ..core.settings.toml import load_settings  # pydantic would slow `--help` down

    return load_settings(config, **flags)
