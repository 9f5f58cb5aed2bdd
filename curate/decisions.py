"""A reviewer's decisions: a small text file that names frames by their content, and outranks the checks."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..core.errors import InputError
from ..core.files import check_format, locked, write_text
from ..core.workdir import Workdir

DECISIONS_FORMAT = 1
HEADER = "# mcfill review decisions, format "
LINE = re.compile(r"(?:(keep|drop)\s+([0-9a-f]{64}))?")
WORDS = {True: "keep", False: "drop"}


def review_folder(workdir: Workdir) -> Path:
    return workdir.root / "review"


def decisions_path(workdir: Workdir) -> Path:
    return review_folder(workdir) / "decisions.txt"


def read_decisions(workdir: Workdir) -> dict[str, bool]:
    """Whether to keep each decided frame, by its SHA-256."""
    return {sha256: keep for _, sha256, keep in _read_lines(decisions_path(workdir)) if sha256}


def decide(workdir: Workdir, changes: Mapping[str, bool | None]) -> None:
    """Record decisions, where None leaves a frame to the checks again. The user's comments stay."""
    path = decisions_path(workdir)
    with locked(path.parent):
        lines = [line for line, sha256, _ in _read_lines(path) if sha256 not in changes]
        if not (lines and lines[0].startswith(HEADER)):
            lines.insert(0, f"{HEADER}{DECISIONS_FORMAT}")
        lines += [f"{WORDS[keep]} {sha256}" for sha256, keep in changes.items() if keep is not None]
        write_text(path, "\n".join(lines) + "\n")


def _read_lines(path: Path) -> Iterator[tuple[str, str | None, bool]]:
    """Each line, with the SHA-256 that it decides on, if any, and whether to keep that frame."""
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    if version := re.match(HEADER + r"(\d{1,9})", text):
        check_format(path, int(version[1]), DECISIONS_FORMAT)
    for number, line in enumerate(text.splitlines(), 1):
        if not (match := LINE.fullmatch(line.partition("#")[0].strip().lower())):
            raise InputError(
                f"Line {number} of {path} should be 'keep' or 'drop' and a file's SHA-256, in UTF-8. "
                "Mend or remove that line."
            )
        yield line, match[2], match[1] == "keep"
