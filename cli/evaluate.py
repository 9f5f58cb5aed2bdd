"""The evaluate command and the two sweeps."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import ConfigOption, DeviceOption, WorkdirOption, settings_from

if TYPE_CHECKING:
    from ..core.settings import Settings
    from ..evaluate.report import Published

TERMINAL_COLUMNS = 6  # the page has the rest

app = typer.Typer()

ModelsOption = Annotated[
    list[str] | None,
    typer.Option("--model", metavar="M", help="A model's name or file. Repeat it for several."),
]
DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="FOLDER", help="Images to score. Default: the test split.")
]
ImagesOption = Annotated[
    list[Path] | None,
    typer.Option("--image", metavar="FILE", help="An image of your own. Repeat it for several."),
]
SizeOption = Annotated[int | None, typer.Option("--size", help="Side of each central square. Default: 128.")]
CountOption = Annotated[int | None, typer.Option("--count", metavar="N", help="The most images to score.")]


@app.command(
    "sweep-mask-count",
    help="Add 1 to 20 holes, and see whether the error follows their number or their overlaps.",
    epilog="Example: mcfill sweep-mask-count --image shot.png --model pretrained",
)
@app.command(
    "sweep-mask-size",
    help="Grow one hole from 5 to 100 px, and find the largest that each model handles.",
    epilog="Example: mcfill sweep-mask-size --model autoencoder --model pretrained",
)
def sweep(
    context: typer.Context,
    models: ModelsOption = None,
    images: ImagesOption = None,
    data: DataOption = None,
    size: SizeOption = None,
    count: CountOption = None,
    device: DeviceOption = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    run = run_size_sweep if context.info_name == "sweep-mask-size" else run_count_sweep
    flags = {"models": models, "images": images, "data": data, "size": size, "count": count}
    show_page(run(settings_from(config, workdir=workdir, device=device, sweep=flags)))


@app.command(epilog="Example: mcfill evaluate --data screenshots --model pretrained --model patchmatch")
def evaluate(
    models: ModelsOption = None,
    data: DataOption = None,
    holes: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Your own holes, in the columns file, x, y and side.")
    ] = None,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            "--metric",
            metavar="NAME",
            help="lpips, dino, fid, detector or biome, which download weights once. Default: all of them. "
            "hole_psnr, psnr, ssim, mae and bce are always measured; name one to download nothing.",
        ),
    ] = None,
    masks: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Your own masks, for the table by mask area.")
    ] = None,
    bin_images: Annotated[
        int | None, typer.Option(metavar="N", help="Images in each bin of that table. 0 leaves it out.")
    ] = None,
    fine_tune: Annotated[
        bool | None, typer.Option("--fine-tune/--frozen", help="Whether the detector trains its trunk too.")
    ] = None,
    size: SizeOption = None,
    count: CountOption = None,
    device: DeviceOption = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    """Compare fillers on the same holes, with every measure, and write the report."""
    flags = {"models": models, "data": data, "holes": holes, "metrics": metrics, "masks": masks}
    flags |= {"bin_images": bin_images, "fine_tune": fine_tune, "size": size, "count": count}
    show_page(run_evaluate(settings_from(config, workdir=workdir, device=device, evaluate=flags)))


def run_size_sweep(settings: "Settings") -> Path:
    """Like the next two, this prints its answers, and returns the path of the report's page."""
    from ..evaluate.sweeps import sweep_mask_size
    from .display import TerminalProgress, show_result

    page = show_answers(sweep_mask_size(settings, TerminalProgress()))
    show_result("Grids", page.with_name("sweep-mask-size.png"))
    return page


def run_count_sweep(settings: "Settings") -> Path:
    from ..evaluate.sweeps import sweep_mask_count
    from .display import TerminalProgress, show_result

    page = show_answers(sweep_mask_count(settings, TerminalProgress()))
    show_result("Grids", page.with_name("sweep-mask-count.png"))
    return page


def run_evaluate(settings: "Settings") -> Path:
    from ..evaluate.comparison import compare_fillers
    from .display import TerminalProgress, show_result, show_table

    published = compare_fillers(settings, TerminalProgress())
    show_table(*published.sections[0].first_table().plain(TERMINAL_COLUMNS))
    show_result("Scores", show_answers(published).with_name("scores.json"))
    return published.page


def show_answers(published: "Published") -> Path:
    from .display import say

    for section in published.sections:
        say(f"\n{section.question}\n  {section.answer[0]}")
    return published.page


def show_page(page: Path) -> None:
    from .display import show_result

    show_result("Report", page)
