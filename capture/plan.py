"""Sharing a count of frames among biomes, splits and sites, before anything is rendered."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..core.errors import InputError
from ..core.progress import SILENT, Progress
from ..core.settings.capture import CaptureSettings
from ..core.splits import SHARES, lies_well_inside, split_of
from .biomes import choose_biomes
from .source import Allowed, Site, Source

VIEWS_PER_SITE, VIEWS_PER_SITE_IF_VARIED = 40, 8


class Visit(NamedTuple):
    """A site and its views. A view is the same frame in every plan, so a larger count only adds frames."""

    site: Site
    views: Sequence[int]


def frame_name(site: Site, view: int) -> str:
    return f"{site.name}_{view:03}"


def plan_visits(source: Source, settings: CaptureSettings, progress: Progress = SILENT) -> list[Visit]:
    """`settings.count` views, spread evenly over the biomes that the source has sites in."""
    wanted = choose_biomes(settings.biomes) or list(source.biomes)
    views_per_site = settings.views_per_site or (
        VIEWS_PER_SITE_IF_VARIED if settings.varied else VIEWS_PER_SITE
    )
    biomes = [biome for biome in wanted if next(source.sites(biome, _anywhere), None)]
    if not biomes:
        has = f" It has: {', '.join(source.biomes)}." if source.biomes else ""
        raise InputError(f"This world has no site to capture in {', '.join(wanted) or 'any biome'}.{has}")
    if missing := [biome for biome in wanted if biome not in biomes]:
        progress.note(f"This world has no site in {', '.join(missing)}, so the other biomes get more frames.")

    by_biome = [
        _plan_biome(source, biome, count, views_per_site)
        for biome, count in zip(biomes, share_out(settings.count, len(biomes)), strict=True)
        if count
    ]
    # Biomes take turns, so that an unfinished capture has some of each.
    visits = [visit for turn in itertools.zip_longest(*by_biome) for visit in turn if visit]
    if crowded := sorted({visit.site.biome for visit in visits if len(visit.views) > views_per_site}):
        progress.note(f"There are few sites in {', '.join(crowded)}, so each gives more views.")
    return visits


def _anywhere(x: int, z: int) -> bool:
    return True


def share_out(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def _plan_biome(source: Source, biome: str, count: int, views_per_site: int) -> list[Visit]:
    def find(frames: int, allowed: Allowed) -> list[Site]:
        return list(itertools.islice(source.sites(biome, allowed), math.ceil(frames / views_per_site)))

    def inside(split: str) -> Allowed:
        return functools.partial(lies_well_inside, split, source.seed)

    held_out: list[Visit] = []
    left = count
    for split in ("test", "val"):
        frames = min(max(round(SHARES[split] * count), 1), left - 1)
        if sites := find(frames, inside(split)):
            held_out += _visits(sites, frames)
            left -= frames
    if sites := find(left, inside("train")):
        return _visits(sites, left) + held_out
    # A save may have no land for training. Then all the biome's frames go to one other split.
    first = held_out[0].site if held_out else next(source.sites(biome, _anywhere))
    split = split_of(source.seed, first.x, first.z)
    return _visits(find(count, lambda x, z: split_of(source.seed, x, z) == split), count)


def _visits(sites: list[Site], frames: int) -> list[Visit]:
    return [
        Visit(site, range(views)) for site, views in zip(sites, share_out(frames, len(sites)), strict=True)
    ]
