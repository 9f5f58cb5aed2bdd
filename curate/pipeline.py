"""Curation from end to end: find, measure, select, split, write."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ..core.dataset import MANIFEST, REBUILD, SPLITS, read_manifest
from ..core.errors import InputError
from ..core.files import locked, write_text
from ..core.progress import SILENT, Progress
from ..core.settings.curate import CurateSettings
from ..core.workdir import Workdir
from .cache import CACHE_NAME, measure_all
from .checks import REASONS
from .contact_sheets import draw_contact_sheets
from .decisions import read_decisions
from .measure import Measurement
from .mirror import pictures_in
from .selection import Candidate, select
from .sources import Source, find_sources
from .splitting import assign_splits
from .store import PICTURE_FOLDERS, check_ownership, write_dataset

STAMP = "dataset-stamp.txt"


@dataclass(frozen=True)
class Summary:
    kept: Counter[tuple[str, str]]  # by biome and split
    dropped: Counter[str]  # by reason


def curate(settings: CurateSettings, workdir: Workdir, progress: Progress = SILENT) -> Summary:
    """Build the workdir's data set from `settings.folders`, or with none from its captures."""
    folders = [folder.expanduser() for folder in settings.folders]
    sources = find_sources(folders, workdir, progress)
    remembered = settings.model_copy(update={"folders": [folder.resolve() for folder in folders]})
    return _build(sources, remembered, workdir, progress)


def refresh(settings: CurateSettings, workdir: Workdir, progress: Progress = SILENT) -> Summary | None:
    """Bring the data set up to date with its own sources and settings. None if it already was.

    `settings` count only when there is no data set yet.
    """
    remembered = remembered_settings(workdir)
    if remembered is None:
        return curate(settings, workdir, progress)
    for folder in remembered.folders or [workdir.captures]:
        if not folder.exists():
            progress.note(f"{folder} is no longer there, so the data set made from it stays as it is.")
            return None
    sources = find_sources(remembered.folders, workdir, progress)
    stamp = workdir.cache / STAMP
    if stamp.exists() and stamp.read_bytes() == _stamp(sources, read_decisions(workdir), workdir).encode():
        return None
    return _build(sources, remembered.model_copy(update={"workers": settings.workers}), workdir, progress)


def remembered_settings(workdir: Workdir) -> CurateSettings | None:
    """The folders, checks and thresholds that the data set was made with."""
    manifest = read_manifest(workdir)
    try:
        return None if manifest is None else CurateSettings.model_validate(manifest.get("settings"))
    except ValidationError:
        raise InputError(f"{workdir.dataset / MANIFEST} is damaged. {REBUILD}") from None


def _build(sources: list[Source], settings: CurateSettings, workdir: Workdir, progress: Progress) -> Summary:
    check_ownership(workdir)
    with locked(workdir.dataset):
        decisions = read_decisions(workdir)
        results = measure_all(sources, workdir.cache, settings.workers, progress)
        frames = [
            (s, result) for s, result in zip(sources, results, strict=True) if isinstance(result, Measurement)
        ]
        unreadable = {
            s.path: result for s, result in zip(sources, results, strict=True) if isinstance(result, str)
        }
        if not frames:
            raise InputError(f"None of the {len(sources):,} files can be used. {results[0]}")
        candidates = select(frames, decisions, settings)
        assign_splits([candidate for candidate in candidates if not candidate.reason], settings)
        write_dataset(workdir, candidates, unreadable, settings, progress)
        draw_contact_sheets(candidates, workdir, settings.workers)
        write_text(workdir.cache / STAMP, _stamp(sources, decisions, workdir))
    return _summarise(candidates, list(unreadable))


def _stamp(sources: Sequence[Source], decisions: dict[str, bool], workdir: Workdir) -> str:
    """Changes with anything that goes into the data set, and with any of its files that goes missing."""
    lists = [
        *workdir.dataset.glob("*.json*"),
        *(p for s in SPLITS for p in workdir.dataset.glob(f"{s}/*.jsonl")),
    ]
    state = [
        CACHE_NAME,
        [source[1:] for source in sources],
        sorted(decisions.items()),
        sorted(pictures_in(workdir.root, PICTURE_FOLDERS)),
        [(path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(lists)],
    ]
    return hashlib.sha256(ascii(state).encode()).hexdigest()


def _summarise(candidates: Sequence[Candidate], unreadable: Sequence[Path]) -> Summary:
    reasons = Counter(candidate.reason for candidate in candidates) + Counter(unreadable=len(unreadable))
    return Summary(
        kept=Counter(
            (candidate.source.label.biome, candidate.split) for candidate in candidates if candidate.split
        ),
        dropped=Counter({reason: reasons[reason] for reason in REASONS if reasons[reason]}),
    )
