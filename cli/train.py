"""The train command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import ConfigOption, DeviceOption, WorkdirOption, settings_from

if TYPE_CHECKING:
    from ..core.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: mcfill train --model unet --minutes 2")
def train(
    model: Annotated[
        list[str] | None,
        typer.Option(help="autoencoder, two-stage, unet (these three by default), deepfill or edgeconnect."),
    ] = None,
    preset: Annotated[str | None, typer.Option(help="small or paper. Default: paper on a CUDA GPU.")] = None,
    minutes: Annotated[
        float | None, typer.Option(help="Time for each model. Default: 1 small, 5 paper.")
    ] = None,
    steps: Annotated[int | None, typer.Option(help="Train for this many batches instead.")] = None,
    epochs: Annotated[float | None, typer.Option(help="Or for this many passes over the frames.")] = None,
    init: Annotated[str | None, typer.Option(help="Fine-tune this model, such as pretrained.")] = None,
    name: Annotated[str | None, typer.Option(help="Save under this name, beside the model's others.")] = None,
    masks: Annotated[
        str | None, typer.Option(help="squares, boxes, strokes, border, mixed, or a folder of masks.")
    ] = None,
    size: Annotated[int | None, typer.Option(help="Side of the training pictures.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="Pictures in a step, on each GPU.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="The peak learning rate.")] = None,
    seed: Annotated[int | None, typer.Option(help="For the first weights, the order and the holes.")] = None,
    compile: Annotated[str | None, typer.Option(help="torch.compile: auto, always or never.")] = None,
    restart: Annotated[
        bool | None, typer.Option("--restart", help="Start afresh, and set the earlier model aside.")
    ] = None,
    device: DeviceOption = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    """Train networks to fill holes. Curates first if need be, and continues where it stopped."""
    flags = {
        "models": model,
        "preset": preset,
        "minutes": minutes,
        "steps": steps,
        "epochs": epochs,
        "init": init,
        "name": name,
        "masks": masks,
        "size": size,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "seed": seed,
        "compile": compile,
        "restart": restart,
    }
    run_train(settings_from(config, workdir=workdir, device=device, train=flags))


def run_train(settings: "Settings") -> None:
    from ..model import training
    from ..model.devices import pick_device
    from ..model.training.ranks import joined
    from .curate import ensure_dataset
    from .display import TerminalProgress, show_result, show_table

    with joined(pick_device(settings.device)) as ranks:
        runs = training.plan_runs(settings.train, settings.paths, ranks.device)
        if ranks.leads:
            ensure_dataset(settings)
        ranks.wait_for_leader()
        results = {run.name: training.train(run, settings.paths, ranks, TerminalProgress()) for run in runs}
    if ranks.leads:
        rows = [
            (
                name,
                f"{done.header.steps:,}",
                f"{done.header.images / done.header.seconds:,.0f}",
                f"{done.score:.2f} dB",
            )
            for name, done in results.items()
        ]
        show_table(("Model", "Steps", "Images/s", "Validation hole PSNR"), rows)
        show_result("Models", settings.paths.models)
