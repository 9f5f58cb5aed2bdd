"""Give each kept frame a split and a site, so that no place is in two splits."""

import os
from collections import defaultdict
from collections.abc import Sequence

from ..core.settings.curate import CurateSettings
from .selection import Candidate

RUN = 8  # with no site known, this many files in a row count as one
CUT_LEEWAY = 0.2  # a cut may move by this share of its split's size, to find a break in the names


def assign_splits(kept: Sequence[Candidate], settings: CurateSettings) -> None:
    """Captures and train/val/test folders bring their split. The rest are cut, per label, in file order."""
    groups: dict[tuple[str, str | None], list[Candidate]] = defaultdict(list)
    for candidate in kept:
        groups[candidate.source.label.biome, candidate.source.label.split].append(candidate)
    split_of_site: dict[str, str] = {}
    for (biome, given_split), group in groups.items():
        parts = {given_split: group} if given_split else _cut(group, settings)
        for split, members in parts.items():
            for index, candidate in enumerate(members):
                candidate.site = candidate.source.label.site or f"{split}/{biome}/{index // RUN}"
                candidate.split = split_of_site.setdefault(candidate.site, split)
    one_frame_a_label = len(groups) == len(kept) > 1 and not any(split for _, split in groups)
    if one_frame_a_label and settings.test_share:
        kept[-1].split = kept[-1].site = "test"


def _cut(group: list[Candidate], settings: CurateSettings) -> dict[str, list[Candidate]]:
    """Three unbroken stretches: screenshots taken one after another show the same place."""
    parts = {}
    rest = group
    for split, share in (("test", settings.test_share), ("val", settings.val_share)):
        size = min(max(round(share * len(group)), share > 0), len(rest) - 1)
        cut = _best_cut(rest, len(rest) - size, leeway=int(size * CUT_LEEWAY))
        rest, parts[split] = rest[:cut], rest[cut:]
    return parts | {"train": rest}


def _best_cut(group: list[Candidate], wanted: int, leeway: int) -> int:
    """Near `wanted`, where two neighbours' paths part soonest: a new folder, day or hour."""

    def likeness(cut: int) -> tuple[int, int]:
        paths = [str(candidate.source.path) for candidate in group[cut - 1 : cut + 1]]
        return len(os.path.commonprefix(paths)), abs(cut - wanted)  # noqa: RUF071

    return min(range(max(wanted - leeway, 1), wanted + leeway + 1), key=likeness)
