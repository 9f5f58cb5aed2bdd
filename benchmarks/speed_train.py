"""Training beside the same network in plain eager fp32: python -m benchmarks.speed train

Our side is the whole command, with its data, holes, logging and checkpoints, timed from its first log line so
that compiling is counted apart. The plain side has the same optimisers, and only takes steps, on one batch
that is already on the device. On a CPU the paper presets take a quarter of an hour, and 12 GB.
"""

import itertools
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from mcfill.core.files import read_jsonl
from mcfill.core.progress import SILENT
from mcfill.core.workdir import Workdir
from mcfill.model.devices import pick_device
from mcfill.model.masks import squares
from mcfill.model.networks import MODELS
from mcfill.model.networks.base import Batch, Recipe
from mcfill.model.training.batches import STEPS_PER_BLOCK, Batches, hole_maker
from mcfill.model.training.frames import FrameStore, stored_side, training_and_validation
from mcfill.model.training.learner import Learner
from mcfill.model.training.ranks import Ranks

from .harness import Row, Timing, time_mcfill
from .plain import plain

GPU_TARGETS = {"autoencoder": 4, "two-stage": 4, "unet": None}
CPU_TARGET = 2
GPU_MINUTES, CPU_MINUTES = 0.2, {"small": 0.3, "paper": 1}
UNET_TRIAL = Timing(1 / 4200)  # a picture, for a network of 4.6M parameters on an H100
MOST_DATA_SHARE = 0.03
REPEAT_SECONDS = 8


def seconds_per_call(function: Callable[[], object], device: torch.device) -> float:
    def clock() -> float:
        if device.type == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter()

    function()
    start, calls = clock(), 0
    while time.perf_counter() - start < REPEAT_SECONDS:
        function()
        calls += 1
    return (clock() - start) / calls


def time_plain_picture(name: str, recipe: Recipe, device: torch.device) -> Timing:
    model, count, size = MODELS[name], recipe.batch_size, recipe.size
    objective = plain(model.objective(model.network(recipe), recipe, SILENT)).to(device)
    learner = Learner(objective, recipe, device)
    learner.schedule(0, 0)
    image = torch.rand(count, 3, size, size, device=device) * 2 - 1
    hole = squares(count, size, torch.Generator(device))[:, None].float()
    batch = Batch(image, hole, torch.randn_like(hole), torch.ones((), device=device))
    torch.backends.cudnn.benchmark = True

    def step() -> None:
        sum(objective(batch).values()).backward()
        learner.apply_gradients()

    return Timing(seconds_per_call(step, device) / count)


def time_our_picture(name: str, preset: str, workdir: Workdir, device: torch.device) -> Timing:
    minutes, compiling = (GPU_MINUTES, "always") if device.type == "cuda" else (CPU_MINUTES[preset], "never")
    options = {"model": name, "preset": preset, "minutes": minutes, "compile": compiling}
    flags = [f"--{key}={value}" for key, value in options.items()]
    command = time_mcfill("train", "--restart", "--workdir", workdir.root, *flags)
    log = workdir.weights(name).with_name("metrics.jsonl")
    first, *_, last = read_jsonl(log, "Run the benchmark again.")
    return Timing((last["seconds"] - first["seconds"]) / (last["images"] - first["images"]), command.peak_mb)


def time_making_a_picture(recipe: Recipe, workdir: Workdir, device: torch.device) -> Timing:
    frames, _ = training_and_validation(workdir)
    store = FrameStore(frames, stored_side(frames, recipe), workdir.cache, device, SILENT)
    batches = Batches(store, hole_maker(recipe, device), recipe, 0, Ranks(device))
    blocks = itertools.count(step=STEPS_PER_BLOCK)
    seconds = seconds_per_call(lambda: batches.at(next(blocks), 0), device)
    return Timing(seconds / (STEPS_PER_BLOCK * recipe.batch_size))


def rows() -> Iterator[Row]:
    device = pick_device()
    on_gpu = device.type == "cuda"
    targets = GPU_TARGETS if on_gpu else dict.fromkeys(MODELS, CPU_TARGET)
    with tempfile.TemporaryDirectory() as folder:
        workdir = Workdir(Path(folder))
        time_mcfill("capture", "--seed", 3, "--count", 240, "--workdir", folder)
        for preset, name in itertools.product(["paper"] if on_gpu else CPU_MINUTES, targets):
            recipe, ours = MODELS[name].presets[preset], time_our_picture(name, preset, workdir, device)
            work = f"train {name}, {preset}, batch {recipe.batch_size}: one picture"
            yield Row(work, ours, "eager fp32", time_plain_picture(name, recipe, device), targets[name])
            if (name, preset) == ("unet", "paper"):
                making = time_making_a_picture(recipe, workdir, device)
                yield Row("making that picture", making, "training on it", ours, 1 / MOST_DATA_SHARE)
                if on_gpu:
                    yield Row(work, ours, "the trial", UNET_TRIAL, 1)
