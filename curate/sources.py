"""Which files go in."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.dataset import METADATA
from ..core.errors import InputError
from ..core.files import existing
from ..core.images import find_images
from ..core.progress import Progress
from ..core.workdir import Workdir
from .decisions import review_folder
from .labels import SPLIT_FOLDERS, Label, folder_label, read_capture


class Source(NamedTuple):
    path: Path
    size: int  # in bytes
    signature: str  # changes whenever the file does
    label: Label


def find_sources(folders: Sequence[Path], workdir: Workdir, progress: Progress) -> list[Source]:
    """The images in `folders`, or with none the workdir's captures, in file order and each once."""
    if not folders and not workdir.captures.is_dir():
        raise InputError(
            f"There are no captures in {workdir.captures}. "
            "Run `mcfill capture --seed 42` first, or name a folder of screenshots: `mcfill curate FOLDER`."
        )
    roots = [existing(folder.expanduser()).resolve() for folder in folders or [workdir.captures]]
    sources: dict[Path, Source] = {}
    for root in roots:
        # As in `mcfill curate shots/train shots/test`. Alone, shots/train is a set to be split.
        top = (
            root.parent
            if root.is_file() or (len(roots) > 1 and root.name.casefold() in SPLIT_FOLDERS)
            else root
        )
        for source in _sources_in(root, top, _own_output(root, workdir), progress):
            sources.setdefault(source.path, source)
    if not sources:
        raise InputError(f"There are no images in {', '.join(map(str, roots))}. Name another folder.")
    return list(sources.values())


def _own_output(root: Path, workdir: Workdir) -> tuple[Path, ...]:
    """What mcfill writes below `root`, as with `mcfill curate .`, which must not feed back into it."""
    home = workdir.root.resolve()
    rewritten = [home / workdir.dataset.name, home / review_folder(workdir).name]
    if any(root.is_relative_to(folder) for folder in rewritten):
        raise InputError(f"{root} lies where curate writes its results. Choose another --workdir.")
    if root == home:
        return (*rewritten, home / workdir.models.name, home / workdir.report.name)
    return (home,) if home.is_relative_to(root) else ()


def _sources_in(root: Path, top: Path, left_out: tuple[Path, ...], progress: Progress) -> Iterator[Source]:
    capture_in = functools.lru_cache(maxsize=1)(read_capture)  # a world's biomes come one after another
    unlisted = []
    for folder, paths in itertools.groupby(find_images(root), key=lambda path: path.parent):
        if any(map(folder.is_relative_to, left_out)):
            continue
        capture, ordinary = capture_in(folder.parent), folder_label(folder, top)
        for path in paths:
            if label := capture.get(f"{folder.name}/{path.name}") if capture else ordinary:
                status = path.stat()
                signature = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path}"
                yield Source(path, status.st_size, signature, label)
            else:
                unlisted.append(path)
    if unlisted:
        progress.note(
            f"Left out {len(unlisted):,} files that their capture's {METADATA} does not list, such as "
            f"{unlisted[0]}. If that capture was cut short, run it again."
        )
