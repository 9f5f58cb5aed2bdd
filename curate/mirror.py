"""Keep a folder's pictures in step with a list. They are named by content, so one that exists is right."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ..core.files import atomic, remove_partial_files
from ..core.images import open_image, save_png, to_rgb
from ..core.parallel import ordered_map
from ..core.progress import Progress

BATCH = 32
NAME_DIGITS = 16
# Nothing else is ever removed. Bare digits would not do: other collections name their pictures so.
OWN_NAME = re.compile(rf"mcfill-[0-9a-f]{{{NAME_DIGITS}}}\.(png|jpg|webp|bmp)")
# Browsers, torchvision and Hugging Face all read these. Other formats are saved as PNG.
COPIED_AS = {
    ".png": ".png",
    ".jpg": ".jpg",
    ".jpeg": ".jpg",
    ".jfif": ".jpg",
    ".webp": ".webp",
    ".bmp": ".bmp",
}


def picture_name(sha256: str, origin: Path) -> str:
    return f"mcfill-{sha256[:NAME_DIGITS]}" + COPIED_AS.get(origin.suffix.lower(), ".png")


def pictures_in(root: Path, folders: Sequence[str]) -> set[str]:
    """The pictures that `mirror` has put in those folders, as paths from `root` with forward slashes."""
    found = set()
    for parent, names in _walk(root, folders):
        prefix = parent.relative_to(root).as_posix()
        found.update(f"{prefix}/{name}" for name in names if OWN_NAME.fullmatch(name))
    return found


def mirror(
    root: Path, folders: Sequence[str], wanted: Mapping[str, Path], workers: int, progress: Progress
) -> None:
    """Make the folders hold a copy of each wanted file, at its path from `root`, and none of earlier runs."""
    present = pictures_in(root, folders)
    for picture in present - wanted.keys():
        (root / picture).unlink()
    for folder in folders:
        remove_partial_files(root / folder)
    for parent, _ in _walk(root, folders):
        if not any(parent.iterdir()):  # torchvision refuses a label with no frames
            parent.rmdir()
    missing = [picture for picture in wanted if picture not in present]

    def copy_batch(start: int) -> int:
        batch = missing[start : start + BATCH]
        for picture in batch:
            _copy(wanted[picture], root / picture)
        return len(batch)

    if missing:
        with progress.task("Copying", len(missing), "frames") as task:
            for copied in ordered_map(copy_batch, range(0, len(missing), BATCH), workers):
                task.advance(copied)


def _walk(root: Path, folders: Sequence[str]) -> Iterator[tuple[Path, list[str]]]:
    """Each folder with the names of its files, innermost first."""
    for folder in folders:
        for parent, _, names in os.walk(root / folder, topdown=False):
            yield Path(parent), names


def _copy(origin: Path, target: Path) -> None:
    """A true copy: through a link, an edit of the data set would change the user's own file."""
    if origin.suffix.lower() in COPIED_AS:
        with atomic(target) as partial:
            shutil.copyfile(origin, partial)
    else:
        save_png(target, to_rgb(open_image(origin)))
