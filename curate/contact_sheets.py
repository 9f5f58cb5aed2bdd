"""One sheet for each reason, showing what was dropped for it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ..core.images import open_image, save_png, to_rgb
from ..core.parallel import ordered_map
from ..core.sheets import GAP, PAPER, captioned, wrapped
from .checks import REASONS
from .selection import Candidate

TILE = (176, 99)
COLUMNS, ROWS = 6, 3
NAME_LENGTH = 22  # letters that fit under a tile


def draw_contact_sheets(candidates: Sequence[Candidate], folder: Path, workers: int) -> None:
    by_reason = defaultdict(list)
    for candidate in candidates:
        by_reason[candidate.reason].append(candidate)
    for reason, meaning in REASONS.items():
        path = folder / f"rejected-{reason}.png"
        if not (dropped := sorted(by_reason[reason], key=lambda c: -c.finding.margin)):
            path.unlink(missing_ok=True)
            continue
        columns = COLUMNS // 2 if dropped[0].original else COLUMNS
        picks = np.linspace(0, len(dropped) - 1, min(len(dropped), columns * ROWS)).round().astype(int)
        cards = list(ordered_map(_card, [dropped[pick] for pick in picks], workers))
        title = f"{meaning.capitalize()}: {len(cards)} of {len(dropped):,}, from borderline to clear"
        save_png(path, wrapped(cards, columns, title))


def _card(candidate: Candidate) -> Image.Image:
    check, score, threshold, _ = candidate.finding
    explained = check == candidate.reason and check != "duplicate"
    card = _tile(candidate, f"{score:.3g} against {threshold:.3g}" if explained else "dropped")
    if not candidate.original:
        return card
    pair = Image.new("RGB", (2 * card.width + 3 * GAP, card.height), PAPER)
    pair.paste(card)
    pair.paste(_tile(candidate.original, "its original"), (card.width, 0))
    return pair


def _tile(candidate: Candidate, note: str) -> Image.Image:
    picture = to_rgb(open_image(candidate.source.path))
    picture.thumbnail(TILE, Image.Resampling.BILINEAR, reducing_gap=1)
    name = " ".join(candidate.source.path.name.split())[-NAME_LENGTH:]
    return captioned(ImageOps.pad(picture, TILE, color=PAPER, centering=(0, 0)), f"{name}\n{note}")
