"""A sweep's pictures: rows masked, predicted and actual, with one column for each step."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from ...core.images import Mask, Pixels, save_png
from ...core.parallel import ordered_map
from ...core.progress import Progress
from ...core.sheets import PAPER, grid
from ..holes import blanked
from ..report import Figure
from .common import Subjects

ROW_PIXELS = 1280  # the tiles of one row together, so that a laptop shows a sheet unscaled


def draw_grids(
    folder: Path, command: str, subjects: Subjects, steps: Mapping[str, Mask], progress: Progress
) -> list[Figure]:
    """One sheet of all biomes, then a full-size one for each. `steps` has each column's label and masks."""
    shown, labels = subjects.shown, list(steps)
    masks = np.stack(list(steps.values()), axis=1)  # images x steps x H x W
    sheets, figures = [], []
    for index in progress.track(range(len(shown)), "Drawing the grids", len(shown)):
        actual = np.repeat(shown.images[index, None], len(labels), axis=0)
        rows = {
            "masked": blanked(actual, masks[index]),
            **{
                f"predicted by\n{each.name}": each.fill_batch(actual, masks[index])
                for each in subjects.fillers
            },
            "actual": actual,
        }
        sheets.append((rows, shown.biomes[index]))
        figures.append(Figure(title=shown.biomes[index], file=f"{command}/{index + 1}.png", folded=True))

    def draw(index: int) -> Image.Image:
        rows, title = sheets[index]
        save_png(folder / figures[index].file, _in_bands(rows, labels, title, shown.size))
        return _in_bands(rows, labels, title, min(max(ROW_PIXELS // len(labels), 64), shown.size))

    save_png(folder / f"{command}.png", _stacked(list(ordered_map(draw, range(len(shown))))))
    note = "Each image is at full size below."
    return [Figure(title="Masked, predicted and actual", file=f"{command}.png", note=note), *figures]


def _in_bands(rows: Mapping[str, Pixels], labels: Sequence[str], title: str, tile_side: int) -> Image.Image:
    """A grid whose columns go on in a new band when a row is full."""
    columns, bands = ROW_PIXELS // tile_side, []
    for start in range(0, len(labels), columns):
        band = slice(start, start + columns)
        tiles = [
            [Image.fromarray(tile).resize((tile_side, tile_side), Image.Resampling.BOX) for tile in row[band]]
            for row in rows.values()
        ]
        bands.append(grid(tiles, list(rows), labels[band], title if start == 0 else ""))
    return _stacked(bands)


def _stacked(sheets: Sequence[Image.Image]) -> Image.Image:
    size = max(sheet.width for sheet in sheets), sum(sheet.height for sheet in sheets)
    whole, top = Image.new("RGB", size, PAPER), 0
    for sheet in sheets:
        whole.paste(sheet, (0, top))
        top += sheet.height
    return whole
