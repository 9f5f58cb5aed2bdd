"""A reviewer's decisions: a small text file that names frames by their content, and outranks the checks."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError
from ..core.files import check_format, locked, write_text
from ..core.workdir import Workdir

DECISIONS_FORMAT = 1
HEADER = "# mcfill review decisions, format "
LINE = re.compile(r"(keep|drop)\s+([0-9a-f]{64})")


def review_folder(workdir: Workdir) -> Path:
    return workdir.root / "review"


def decisions_path(workdir: Workdir) -> Path:
    return review_folder(workdir) / "decisions.txt"


def read_decisions(workdir: Workdir) -> dict[str, bool]:
    """Whether to keep each decided frame, by its SHA-256."""
    path = decisions_path(workdir)
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    if version := re.match(HEADER + r"(\d{1,9})", text):
        check_format(path, int(version[1]), DECISIONS_FORMAT)
    decisions = {}
    for number, line in enumerate(text.splitlines(), 1):
        if statement := line.partition("#")[0].strip().lower():
            if not (match := LINE.fullmatch(statement)):
                raise InputError(
                    f"Line {number} of {path} should be 'keep' or 'drop' and a file's SHA-256, in UTF-8. "
                    "Mend or remove that line."
                )
            decisions[match[2]] = match[1] == "keep"
    return decisions


def decide(workdir: Workdir, changes: Mapping[str, bool | None]) -> dict[str, bool]:
    """Record decisions, where None leaves a frame to the checks again. Returns them all."""
    with locked(review_folder(workdir)):
        merged = read_decisions(workdir) | dict(changes)
        decisions = {sha256: keep for sha256, keep in merged.items() if keep is not None}
        lines = [f"{'keep' if keep else 'drop'} {sha256}\n" for sha256, keep in decisions.items()]
        write_text(decisions_path(workdir), f"{HEADER}{DECISIONS_FORMAT}\n" + "".join(lines))
    return decisions
