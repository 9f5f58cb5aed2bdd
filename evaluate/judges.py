"""The measures that need pretrained networks: fetching their weights, and running them with a cache."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ..core.errors import InputError, unknown_choice
from ..core.images import Pixels
from ..core.progress import Progress
from ..model import vgg
from ..model.hub import fetch_weights
from .cache import Cache
from .intervals import Scores
from .metrics import METRICS
from .networks import dino, inception, lpips
from .networks.tensors import passes

Features = NDArray[np.float32]  # one vector for each image

NEEDS = {"lpips": vgg, "detector": vgg, "dino": dino, "biome": dino, "fid": inception}


def available_measures(asked: Sequence[str], progress: Progress) -> list[str]:
    """Fetch the weights of the measures asked for. With none asked for, take all whose weights can be had."""
    wanted = [name.lower().replace("-", "_") for name in asked] or list(NEEDS)
    for name in wanted:
        if name not in METRICS and name not in NEEDS:
            raise unknown_choice("metric", name, {*METRICS, *NEEDS})
    available = []
    for network in dict.fromkeys(NEEDS.values()):
        if measures := [name for name in NEEDS if name in wanted and NEEDS[name] is network]:
            try:
                fetch_weights(network.REPOSITORY, network.MEGABYTES, progress)
                available += measures
            except InputError as error:
                if asked:
                    raise
                progress.note(f"Going on without {' and '.join(measures)}. {error}")
    return available


class Judges:
    """Runs the networks behind `measures`. Each loads when it is first needed."""

    def __init__(
        self, measures: Sequence[str], device: torch.device, cache: Cache, progress: Progress
    ) -> None:
        self.measures, self.device, self.cache, self.progress = measures, device, cache, progress

    @cached_property
    def lpips(self) -> lpips.Lpips:
        return lpips.Lpips(self.device)

    @cached_property
    def dino(self) -> dino.Dino:
        return dino.Dino(fetch_weights(dino.REPOSITORY, dino.MEGABYTES), self.device)

    @cached_property
    def inception(self) -> inception.Inception:
        return inception.Inception(fetch_weights(inception.REPOSITORY, inception.MEGABYTES), self.device)

    def distances(self, metric: str, truths: Pixels, fills: Mapping[str, Pixels]) -> dict[str, Scores]:
        """Each filler's "lpips" or "dino" distances. A true image passes through the network only once."""
        network = getattr(self, metric)

        def measure(true_features: Callable[[], Any], filled: Pixels) -> Scores:
            return network.distance(true_features(), network.features(filled)).cpu().numpy().astype(float)

        parts = {name: [] for name in fills}
        with self.progress.task(METRICS[metric].title, len(truths), "images") as task:
            for batch in passes(truths):
                true_features = cache(partial(network.features, truths[batch]))  # needless if all is cached
                for name, filled in fills.items():
                    compute = partial(measure, true_features, filled[batch])
                    parts[name].append(self.cache.array((metric, truths[batch], filled[batch]), compute))
                task.advance(batch.stop - batch.start)
        return {name: np.concatenate(scores) for name, scores in parts.items()}

    def features(self, title: str, describe: Callable[[Pixels], Features], images: Pixels) -> Features:
        """`describe` of every image. `title` is shown, and tells it from other functions in the cache."""
        parts = []
        with self.progress.task(title, len(images), "images") as task:
            for batch in passes(images):
                parts.append(self.cache.array((title, images[batch]), partial(describe, images[batch])))
                task.advance(batch.stop - batch.start)
        return np.concatenate(parts)
