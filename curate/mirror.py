"""Keep a folder's pictures in step with a list. They are named by content, so one that exists is right."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..core.files import atomic, remove_partial_files
from ..core.images import open_image, save_png, to_rgb
from ..core.parallel import ordered_map
from ..core.progress import Progress
from .selection import Candidate

NAME_DIGITS = 16
OWN_NAME = re.compile(rf"[0-9a-f]{{{NAME_DIGITS}}}\.(png|jpg|webp|bmp)")  # nothing else is ever removed
# Browsers, torchvision and Hugging Face all read these. Other formats are saved as PNG.
COPIED_AS = {
    ".png": ".png",
    ".jpg": ".jpg",
    ".jpeg": ".jpg",
    ".jfif": ".jpg",
    ".webp": ".webp",
    ".bmp": ".bmp",
}


def picture_name(candidate: Candidate) -> str:
    suffix = COPIED_AS.get(candidate.source.path.suffix.lower(), ".png")
    return candidate.measurement.sha256[:NAME_DIGITS] + suffix


def pictures_in(folder: Path) -> set[str]:
    """The pictures that `mirror` has put below `folder`, as relative paths with forward slashes."""
    found = set()
    for parent, _, names in os.walk(folder):
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        found.update(prefix + name for name in names if OWN_NAME.fullmatch(name))
    return found


def mirror(folder: Path, wanted: Mapping[str, Path], title: str, workers: int, progress: Progress) -> None:
    """Make `folder` hold a copy of each wanted file under its relative path, and none of earlier runs."""
    remove_partial_files(folder)
    present = pictures_in(folder)
    for name in present - wanted.keys():
        (folder / name).unlink()
    for parent, _, _ in os.walk(folder, topdown=False):
        if not any(Path(parent).iterdir()):  # torchvision refuses a label with no frames
            Path(parent).rmdir()
    if missing := [name for name in wanted if name not in present]:
        copies = ordered_map(lambda name: _copy(wanted[name], folder / name), missing, workers)
        for _ in progress.track(copies, title, len(missing), "frames"):
            pass


def _copy(origin: Path, target: Path) -> None:
    """A true copy: through a link, an edit of the data set would change the user's own file."""
    if origin.suffix.lower() in COPIED_AS:
        with atomic(target) as partial:
            shutil.copyfile(origin, partial)
    else:
        save_png(target, to_rgb(open_image(origin)))
