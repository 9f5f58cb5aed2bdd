"""Why the two-stage paper's adversarial weight is unsteady: python -m benchmarks.adversarial_weight

The GAN of `make papers` trains on under each setting, with its discriminators and the same batches.
"""

from dataclasses import replace

import numpy as np
import torch

from mcfill.core.process import tune_process
from mcfill.core.progress import SILENT
from mcfill.model import speed
from mcfill.model.devices import autocast, pick_device
from mcfill.model.masks import squares
from mcfill.model.networks.base import Batch
from mcfill.model.networks.two_stage import MODEL, TwoStageRecipe
from mcfill.model.tensors import mean_in
from mcfill.model.training.batches import Batches
from mcfill.model.training.folder import ModelFolder
from mcfill.model.training.frames import FrameStore, stored_side, training_and_validation
from mcfill.model.training.learner import Learner
from mcfill.model.training.loop import take_step
from mcfill.model.training.ranks import Ranks
from mcfill.model.weights import load_tensors

from .papers import WORKDIR

# The weight of each discriminator, and how many known pixels one in the hole counts as.
SETTINGS = {"shipped": (0.1, 10), "the paper's weight": (0.5, 10), "the paper's losses": (0.5, 1)}
STEPS, SETTLING_STEPS, STEPS_PER_READING = 240, 60, 6
WATCHED_BATCHES = 3


def pull_ratio(learner: Learner, batch: Batch) -> float:
    """The length of the adversarial terms' gradient on the generator, over that of the L1 and edge terms."""
    with autocast(batch.image.device):
        losses = learner.objective(batch)
    weights, lengths = list(learner.objective.network.parameters()), []
    for kinds in (("adversarial",), ("L1", "edges")):
        total = sum(loss for name, loss in losses.items() if name.endswith(kinds))
        lengths.append(torch.nn.utils.get_total_norm(torch.autograd.grad(total, weights, retain_graph=True)))
    return float(lengths[0] / lengths[1])


@torch.no_grad()
def looks(learner: Learner, batch: Batch) -> list[float]:
    """The hole PSNR, the fills' mean error in levels of 255, and their fine detail over the truth's.

    They are of the weights as they are now, and not of their average.
    """
    with autocast(batch.image.device):
        fill = learner.objective.network(batch.image, batch.hole)["fill"]
    error = (fill - batch.image) / 2
    ours, true = (mean_in(batch.hole[..., 1:], one.diff().abs()).mean() for one in (fill, batch.image))
    psnr = -10 * mean_in(batch.hole, error.square()).log10().mean()
    return [float(psnr), float(255 * mean_in(batch.hole, error).mean()), float(ours / true)]


def follow(recipe: TwoStageRecipe, batches: Batches, device: torch.device) -> np.ndarray:
    """Every few steps, a row of the pull ratio and the `looks` of fixed holes."""
    objective = MODEL.objective(MODEL.network(recipe), recipe, SILENT)
    learner = Learner(speed.for_training(objective, device), recipe, device)
    learner.restore(load_tensors(ModelFolder(WORKDIR.weights("two-stage")).resume, "Run `make papers`.")[0])
    watched = [batches.at(STEPS + number, 1) for number in range(WATCHED_BATCHES)]
    readings = []
    for step in range(STEPS):
        learner.schedule(step, 0, 1)
        take_step(learner, learner.objective, batches.at(step, 1))
        if step >= SETTLING_STEPS and step % STEPS_PER_READING == 0:
            seen = np.mean([looks(learner, batch) for batch in watched], axis=0)
            readings.append([pull_ratio(learner, batches.at(step + 1, 1)), *seen])
    return np.array(readings)


def main() -> None:
    device, shipped = pick_device(), replace(MODEL.presets["medium"], large_every=0)
    frames, _ = training_and_validation(WORKDIR)
    print("| Setting | Adversarial pull | Hole PSNR | Brightness error | Detail |\n|---|---|---|---|---|")
    with FrameStore(frames, stored_side(frames, shipped), WORKDIR.cache, device, SILENT) as store:
        for name, (weight, hole_weight) in SETTINGS.items():
            recipe = replace(shipped, adversarial_weight=weight, hole_weight=hole_weight)
            readings = follow(recipe, Batches(store, squares, recipe, 1, Ranks(device)), device)
            cells = (f"{column.mean():.2f} ± {column.std():.2f} |" for column in readings.T)
            print(f"| {name} |", *cells, flush=True)


if __name__ == "__main__":
    tune_process()
    main()
