"""The curate command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import ConfigOption, WorkdirOption, settings_from

if TYPE_CHECKING:
    from ..core.settings import Settings
    from ..curate import Summary

app = typer.Typer()


@app.command(epilog="Example: mcfill curate ~/.minecraft/screenshots")
def curate(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(help="Screenshots. Sub-folders are labels. Default: the workdir's captures."),
    ] = None,
    checks: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="Any of flat, dark, menu, sky, blurred, wall and duplicates; or all, photos or none.",
        ),
    ] = None,
    workers: Annotated[int | None, typer.Option(help="Processes. Default: one per core.")] = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    """Drop useless and repeated frames, and split the rest into a data set."""
    flags = {"folders": folders, "checks": checks, "workers": workers}
    run_curate(settings_from(config, workdir=workdir, curate=flags))


def run_curate(settings: "Settings") -> None:
    from .. import curate as curation
    from .display import TerminalProgress

    _show(curation.curate(settings.curate, settings.paths, TerminalProgress()), settings)


def ensure_dataset(settings: "Settings") -> None:
    """Curate if there is no data set, or if its own sources have changed."""
    from ..curate import refresh
    from .display import TerminalProgress

    if summary := refresh(settings.curate, settings.paths, TerminalProgress()):
        _show(summary, settings)


def _show(summary: "Summary", settings: "Settings") -> None:
    from ..core.dataset import SPLITS
    from ..curate.checks import REASONS
    from ..curate.decisions import review_folder
    from .display import say, show_result, show_table

    kept, dropped = summary.kept, summary.dropped
    if kept:
        biomes = sorted({biome for biome, _ in kept})
        show_table(
            ["Kept", *SPLITS], [[biome, *(kept[biome, split] for split in SPLITS)] for biome in biomes]
        )
    if dropped:
        show_table(["Dropped", "frames"], [[REASONS[reason], count] for reason, count in dropped.items()])
    say(f"Kept {kept.total():,} of {kept.total() + dropped.total():,} frames.")
    for split in ("train", "test"):
        if kept and not any(kept[biome, split] for biome, _ in kept):
            say(
                f"The {split} split is empty, since one place is never in two splits. "
                f"Add frames of other land: another seed or save, or a folder named {split}."
            )
    if dropped.total() > kept.total():
        say("For pictures that are not of Minecraft, try `--checks photos` or `--checks none`.")
    if dropped:
        show_result("What was dropped (`mcfill studio` can overrule it)", review_folder(settings.paths))
    show_result("Data set", settings.paths.dataset)
