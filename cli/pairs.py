"""The pairs command."""

from pathlib import Path
from typing import Annotated

import typer

from .options import ConfigOption, WorkdirOption, settings_from

app = typer.Typer()


@app.command(epilog="Example: mcfill pairs --data screenshots --holes strokes --out pairs")
def pairs(
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Images. Default: the data set.")
    ] = None,
    holes: Annotated[str | None, typer.Option(help="squares (the default), strokes or overlays.")] = None,
    overlays: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Cut-outs to lay over the images.")
    ] = None,
    overlay_box: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Put every overlay here, as for aligned faces.")
    ] = None,
    size: Annotated[int | None, typer.Option(help="Side of the pictures. Default: 256.")] = None,
    count: Annotated[int | None, typer.Option(help="The most images to use.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes where the holes are.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Default: out/pairs.")] = None,
    config: ConfigOption = None,
    workdir: WorkdirOption = None,
) -> None:
    """Write masked images with their ground truth, binary masks and a manifest, for other tools."""
    from ..evaluate.pairs import write_pairs
    from .display import TerminalProgress, show_result

    damage = {"holes": holes, "overlays": overlays, "overlay_box": overlay_box, "seed": seed}
    flags = {"data": data, "size": size, "count": count, "out": out, **damage}
    manifest, written = write_pairs(settings_from(config, workdir=workdir, pairs=flags), TerminalProgress())
    show_result(f"Manifest of {written:,} pair{'s' * (written > 1)}", manifest)
