"""The pictures of docs/reproduction.md, after `make papers`: python -m benchmarks.papers"""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mcfill.core.dataset import read_split
from mcfill.core.files import read_jsonl
from mcfill.core.images import read_square
from mcfill.core.settings.toml import load_settings
from mcfill.core.sheets import grid
from mcfill.evaluate.holes import blanked, seeded_squares
from mcfill.model import load
from mcfill.model.training.frames import evenly_spaced

ROOT = Path(__file__).parents[1]
WORKDIR = load_settings(ROOT / "pretraining" / "papers.toml").paths
IMAGES = ROOT / "docs" / "images"
SIZE, SHOWN = 128, 7
FIRST_IMAGES = 2000  # The scores before so many would flatten the rest of a curve.


def history(model: str) -> list[dict]:
    """The rows of its metrics.jsonl, each with its losses beside its scores."""
    rows = read_jsonl(WORKDIR.models / model / "metrics.jsonl", "Run `make papers`.")
    return [row | row["losses"] for row in rows if row["images"] > FIRST_IMAGES]


def draw_curves() -> None:
    figure = Figure(figsize=(9, 5.4), dpi=100, layout="constrained")
    (bce, autoencoder_psnr), (critics, gan_psnr) = figure.subplots(2, 2, sharex="row")
    autoencoder, gan = history("autoencoder"), history("two-stage")

    def plot(axes: Axes, rows: list[dict], key: str, **style: object) -> None:
        points = [(row["images"] / 1000, row[key]) for row in rows if key in row]
        axes.plot(*zip(*points, strict=True), **style)

    plot(bce, autoencoder, "val_bce", marker=".", label="raw output")
    plot(bce, autoencoder, "val_bce_floor", linestyle="--", label="a perfect answer")
    for name in ("global", "local"):
        plot(critics, gan, f"{name} critic", linewidth=0.8, label=name)
    critics.axhline(np.log(2), color="grey", linestyle="--", label="guessing")
    for axes, rows in ((autoencoder_psnr, autoencoder), (gan_psnr, gan)):
        plot(axes, rows, "val_hole_psnr", marker=".")

    bce.set(title="Autoencoder: validation BCE")
    autoencoder_psnr.set(title="Autoencoder: validation hole PSNR", ylabel="dB")
    critics.set(title="GAN: the discriminators' losses", xlabel="thousands of pictures")
    gan_psnr.set(title="GAN: validation hole PSNR", xlabel="thousands of pictures", ylabel="dB")
    bce.legend()
    critics.legend(ncols=3, fontsize="small")
    figure.savefig(IMAGES / "papers-curves.png")


def draw_grid() -> None:
    frames = evenly_spaced(read_split(WORKDIR, "test"), SHOWN)
    images = np.stack([read_square(frame.path, SIZE) for frame in frames])
    holes = seeded_squares([frame.path.name for frame in frames], SIZE, 0)
    autoencoder, gan = (
        load(f"pretrained-{name}").stages(images, holes) for name in ("autoencoder", "two-stage")
    )
    rows = {
        "masked": blanked(images, holes),
        "autoencoder,\nraw": autoencoder["raw"],
        "autoencoder,\npasted": autoencoder["fill"],
        "GAN,\ncoarse stage": gan["coarse"],
        "GAN": gan["fill"],
        "actual": images,
    }
    grid([list(row) for row in rows.values()], list(rows)).save(IMAGES / "papers-grid.jpg", quality=92)


if __name__ == "__main__":
    draw_curves()
    draw_grid()
