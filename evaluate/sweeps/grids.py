"""A sweep's pictures: rows masked, predicted and actual, with one column for each step."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from ...core.images import Mask, Pixels, save_png
from ...core.progress import Progress
from ...core.sheets import PAPER, grid
from ..holes import blanked
from ..lineup import short
from ..report import Figure
from .common import Subjects

ROW_PIXELS = 1280  # the tiles of one row together, so that a laptop shows a sheet unscaled
SMALLEST_TILE = 64


def draw_grids(
    folder: Path, command: str, subjects: Subjects, steps: Mapping[str, Mask], progress: Progress
) -> list[Figure]:
    """One sheet of all biomes, then a full-size one for each. `steps` has each column's label and masks."""
    shown, fillers = subjects.shown, subjects.fillers
    row_labels = ["masked", *(f"predicted by\n{short(filler.name)}" for filler in fillers), "actual"]
    small_side = min(max(ROW_PIXELS // len(steps), SMALLEST_TILE), shown.size)
    figures = [
        Figure(title=biome, file=f"{command}/{n}.png", folded=True) for n, biome in enumerate(shown.biomes, 1)
    ]

    def draw(index: int) -> Image.Image:
        masks = np.stack([step[index] for step in steps.values()])
        actual = np.repeat(shown.images[index, None], len(steps), axis=0)
        rows = [blanked(actual, masks), *(filler.fill_batch(actual, masks) for filler in fillers), actual]
        sheet = partial(_in_bands, rows, row_labels, list(steps), shown.biomes[index])
        save_png(folder / figures[index].file, sheet(shown.size))
        return sheet(small_side)

    sheets = progress.track(map(draw, range(len(shown))), "Drawing the grids", len(shown))
    save_png(folder / f"{command}.png", _stacked(list(sheets)))
    note = "Each image is at full size below."
    return [Figure(title="Masked, predicted and actual", file=f"{command}.png", note=note), *figures]


def _in_bands(
    rows: Sequence[Pixels], row_labels: list[str], column_labels: list[str], title: str, tile_side: int
) -> Image.Image:
    """A grid whose columns go on in a new band when a row is full."""
    columns, bands = ROW_PIXELS // tile_side, []
    for start in range(0, len(column_labels), columns):
        band = slice(start, start + columns)
        tiles = [
            [Image.fromarray(tile).resize((tile_side, tile_side), Image.Resampling.BOX) for tile in row[band]]
            for row in rows
        ]
        bands.append(grid(tiles, row_labels, column_labels[band], title if start == 0 else ""))
    return _stacked(bands)


def _stacked(sheets: Sequence[Image.Image]) -> Image.Image:
    size = max(sheet.width for sheet in sheets), sum(sheet.height for sheet in sheets)
    whole, top = Image.new("RGB", size, PAPER), 0
    for sheet in sheets:
        whole.paste(sheet, (0, top))
        top += sheet.height
    return whole
