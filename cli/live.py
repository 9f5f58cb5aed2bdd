"""The part of the capture command that drives the running game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..core.settings import Settings

PANEL = "From the running game"

LiveOption = Annotated[
    bool | None, typer.Option("--live", help="Take screenshots of the running game.", rich_help_panel=PANEL)
]
GameOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="minecraft (the default) or luanti.", rich_help_panel=PANEL)
]
GameDirOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The game's folder, if it is not found.", rich_help_panel=PANEL),
]
RegionOption = Annotated[
    str | None,
    typer.Option(metavar="X,Y,W,H", help="Take only this part of the screen.", rich_help_panel=PANEL),
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Only print the plan and the commands.", rich_help_panel=PANEL)
]


def run_live(settings: "Settings", dry_run: bool = False) -> None:
    from ..capture.live import Request, capture_live
    from .display import TerminalProgress, say, show_result

    if dry_run:
        say("\n".join(Request(settings).rehearsal()))
    else:
        show_result("Frames", capture_live(settings, TerminalProgress()))
