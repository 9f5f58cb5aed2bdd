"""The fate of each frame: kept or dropped, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.settings.curate import CurateSettings
from .checks import Finding, chosen_checks, judge
from .duplicates import find_duplicates, parse_hashes
from .labels import Label
from .measure import Measurement
from .sources import Source

WALL_DISTANCE = 3  # blocks; a rendered frame whose land is farther off shows no wall, however it looks
PRECEDENCE = {"test": 0, "val": 1}  # of copies in two splits, the one in the scarcer split stays


@dataclass(slots=True)
class Candidate:
    """A frame that could be read."""

    source: Source
    measurement: Measurement
    finding: Finding  # what the checks say
    decision: bool | None  # what a reviewer says
    original: "Candidate | None" = None  # the frame that this one copies
    split: str = ""
    site: str = ""
    picture: str = ""  # where its copy lies, from the workdir

    @property
    def reason(self) -> str | None:
        """Why it is dropped, or None if it is kept. Identical files share a decision, and one stays."""
        if self.decision is None or self.finding.check == "duplicate":
            return self.finding.check if self.finding.failed else None
        return None if self.decision else "review"


def select(
    frames: Sequence[tuple[Source, Measurement]], decisions: Mapping[str, bool], settings: CurateSettings
) -> list[Candidate]:
    checks = chosen_checks(settings)
    candidates = [
        Candidate(
            source, measured, judge(_scores(source.label, measured), checks), decisions.get(measured.sha256)
        )
        for source, measured in frames
    ]
    # Of several copies the largest stays, and of equals the first in file order.
    ranked = sorted(
        (candidate for candidate in candidates if candidate.decision or not candidate.finding.failed),
        key=lambda c: (
            PRECEDENCE.get(c.source.label.split or "", 2),
            -c.measurement.width * c.measurement.height,
        ),
    )
    _mark_identical(ranked)
    if "duplicates" in settings.checks:
        _mark_near([c for c in ranked if not c.finding.failed and c.decision is not False], settings)
    for candidate in ranked:  # an identical copy of a near copy points at the frame that stays
        if (twin := candidate.original) and twin.reason == "near_duplicate":
            candidate.finding, candidate.original = twin.finding, twin.original
    return candidates


def _scores(label: Label, measurement: Measurement) -> dict[str, float]:
    """The scores from the pixels, corrected by what the renderer knew."""
    if label.sky is None or label.distance is None:
        return measurement.scores
    scores = measurement.scores | {"sky": label.sky}
    del scores["menu"]
    if label.distance > WALL_DISTANCE:
        del scores["wall"]
    return scores


def _mark_identical(ranked: Sequence[Candidate]) -> None:
    first_with: dict[str, Candidate] = {}
    for candidate in ranked:
        first = first_with.setdefault(candidate.measurement.sha256, candidate)
        if first is not candidate:
            candidate.finding, candidate.original = Finding("duplicate", 0, 0), first


def _mark_near(ranked: Sequence[Candidate], settings: CurateSettings) -> None:
    hashes = parse_hashes([candidate.measurement.phash for candidate in ranked], 64).ravel()
    fine_hashes = parse_hashes([candidate.measurement.fine_phash for candidate in ranked], 256)
    limit = settings.confirm_distance
    duplicates = find_duplicates(hashes, fine_hashes, settings.hash_distance, limit, settings.workers)
    for row, (original, distance) in duplicates.items():
        ranked[row].finding = Finding("near_duplicate", distance, limit, margin=distance / (limit + 1) - 1)
        ranked[row].original = ranked[original]
