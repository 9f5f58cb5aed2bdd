"""Training beside the same network in plain eager fp32: python -m benchmarks.speed train

Our side is the real loop, with its data, holes, logging and checkpoints; compiling is counted apart.
The plain side only takes steps, on one batch that is already on the device.
On a GPU the paper presets run, compiled. On a CPU the small ones do, and the paper ones on two pictures.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import torch

from mcfill.core.progress import SILENT
from mcfill.core.settings.train import TrainSettings
from mcfill.core.workdir import Workdir
from mcfill.model.devices import pick_device
from mcfill.model.masks import squares
from mcfill.model.networks import MODELS
from mcfill.model.networks.base import Batch
from mcfill.model.training import Run, plan_runs, train
from mcfill.model.training.ranks import Ranks

from .harness import Row, Timing, time_mcfill
from .plain import plain

GPU_TARGETS = {"autoencoder": 4, "two-stage": 4, "unet": None}
CPU_TARGET = 2
SECONDS = 8


def plain_seconds_per_image(run: Run, device: torch.device, seconds: float = SECONDS / 2) -> float:
    model, count, size = MODELS[run.model], run.recipe.batch_size, run.recipe.size
    objective = plain(model.objective(model.network(run.recipe), run.recipe, SILENT)).to(device)
    optimiser = torch.optim.Adam([weight for weight in objective.parameters() if weight.requires_grad], 1e-4)
    image = torch.rand(count, 3, size, size, device=device) * 2 - 1
    hole = squares(count, size, torch.Generator(device))[:, None].float()
    batch = Batch(image, hole, torch.randn_like(hole), torch.ones((), device=device))
    torch.backends.cudnn.benchmark = True

    def step() -> None:
        optimiser.zero_grad()
        sum(objective(batch).values()).backward()
        optimiser.step()

    def clock() -> float:
        if device.type == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter()

    step()
    start, steps = clock(), 0
    while time.perf_counter() - start < seconds:
        step()
        steps += 1
    return (clock() - start) / (steps * count)


def compare(settings: TrainSettings, workdir: Workdir, device: torch.device, target: float | None) -> Row:
    (run,) = plan_runs(settings, workdir, device)
    header = train(run, workdir, Ranks(device)).header
    work = f"train {run.model}, {run.preset}, batch {run.recipe.batch_size}: one picture"
    peer = Timing(plain_seconds_per_image(run, device))
    return Row(work, Timing(header.seconds / header.images), "eager fp32", peer, target)


def rows() -> Iterator[Row]:
    device = pick_device()
    if device.type == "cuda":
        cases = [
            (model, {"preset": "paper", "compile": "always"}, target) for model, target in GPU_TARGETS.items()
        ]
    else:
        presets = [{"preset": "small"}, {"preset": "paper", "batch_size": 2, "size": 128}]
        cases = [(model, preset, CPU_TARGET) for preset in presets for model in MODELS]
    with tempfile.TemporaryDirectory() as folder:
        time_mcfill("capture", "--seed", 3, "--count", 240, "--workdir", folder)
        time_mcfill("curate", "--workdir", folder)
        for model, options, target in cases:
            settings = TrainSettings(models=[model], minutes=SECONDS / 60, restart=True, **options)
            yield compare(settings, Workdir(Path(folder)), device, target)
