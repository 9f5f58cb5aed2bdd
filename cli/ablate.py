"""The ablate command."""

from typing import Annotated

import typer

from .options import ConfigOption, DeviceOption, WorkdirOption, settings_from

app = typer.Typer()


@app.command(epilog="Example: mcfill ablate --study operators --steps 300 --seeds 3")
def ablate(
    study: Annotated[
        list[str] | None,
        typer.Option(
            help="operators, gaussians, critics, adversarial, kernel, filters or loss. Default: all."
        ),
    ] = None,
    preset: Annotated[str | None, typer.Option(help="small (the default) or paper.")] = None,
    steps: Annotated[int | None, typer.Option(help="Batches for each training. Default: 500.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Or this much time for each.")] = None,
    seeds: Annotated[int | None, typer.Option(help="How often each setting is trained. Default: 3.")] = None,
    count: Annotated[int | None, typer.Option(help="The most test frames to score.")] = None,
    device: DeviceOption = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    """Repeat the papers' experiments at an equal budget. Several of these commands share the work."""
    from ..evaluate.ablation import run_ablation
    from .curate import ensure_dataset
    from .display import TerminalProgress
    from .evaluate import show_answers, show_page

    budget = {"steps": steps, "minutes": minutes, "seeds": seeds}
    flags = {"studies": study, "preset": preset, "count": count, **budget}
    settings = settings_from(config, workdir=workdir, device=device, ablate=flags)
    ensure_dataset(settings)
    show_page(show_answers(run_ablation(settings, TerminalProgress())))
