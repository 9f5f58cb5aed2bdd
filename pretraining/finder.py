"""Trains the finder's two networks, and writes them into the package: python -m pretraining.finder

It first captures the backgrounds of finder.toml. Each stage continues where it stopped.
"""

from mcfill.core.process import tune_process

tune_process()

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mcfill.capture import capture
from mcfill.core.files import write_bytes
from mcfill.core.parallel import ordered_map
from mcfill.core.settings.toml import load_settings
from mcfill.core.terminal import TerminalProgress
from mcfill.edit.finder.conventions import with_boxes
from mcfill.edit.finder.network import WEIGHTS, LetterNet, ThingNet
from mcfill.model.devices import channels_last, pick_device
from mcfill.model.networks import Objective, Recipe
from mcfill.model.networks.edges import separable
from mcfill.model.training.learner import Learner
from mcfill.model.training.loop import take_step

from .finder_examples import IGNORED, make_examples, retinted, users_boxes

CONFIG = Path(__file__).with_name("finder.toml")
SHARDS, SHARD_FRAMES = 16, 1000
CHECKPOINT_STEPS = 100
EDGE_WEIGHT, EDGE_SPAN = 3, 11  # The span is in labels' pixels.
MIRRORED_SHARE = 0.15  # for left-handed players, and mods that move things


class Plan(NamedTuple):
    network: type[nn.Module]
    steps: int
    batch_size: int
    class_weights: tuple[float, ...]


PLANS = {
    "letters": Plan(LetterNet, steps=6000, batch_size=16, class_weights=(1, 1, 2)),
    "things": Plan(ThingNet, steps=10_000, batch_size=8, class_weights=(1, 3, 3, 3, 2)),
}


class Labelled(NamedTuple):
    image: Tensor  # Nx3xHxW in 0..1
    labels: Tensor  # NxHxW, or half that size


class Segmentation(Objective):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.network())
        self.class_weights = nn.Buffer(torch.tensor(plan.class_weights, dtype=torch.float32))

    def forward(self, batch: Labelled) -> dict[str, Tensor]:
        logits = self.network(batch.image)
        errors = F.cross_entropy(
            logits, batch.labels, self.class_weights, ignore_index=IGNORED, reduction="none"
        )
        return {"cross-entropy": (errors * favouring_edges(batch.labels)).mean()}


def favouring_edges(labels: Tensor) -> Tensor:
    """Weights for each pixel. A lone icon, or the rim of a hand, has few pixels and spoils a picture."""
    is_thing = (labels > 0).float()
    box = (1 / EDGE_SPAN,) * EDGE_SPAN
    around = separable(F.pad(is_thing[:, None], [EDGE_SPAN // 2] * 4, "replicate"), box, box)[:, 0]
    return 1 + EDGE_WEIGHT * (is_thing - around).abs()


def write_shard(folder: Path, backgrounds: list[Path], shard: int) -> None:
    numbers = range(shard * SHARD_FRAMES, (shard + 1) * SHARD_FRAMES)
    made = defaultdict(list)
    for whole, crops in ordered_map(lambda n: make_examples(backgrounds[n % len(backgrounds)], n), numbers):
        made["things"].append(whole)
        made["letters"] += crops
    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    for name, examples in made.items():
        for part, arrays in zip(("pictures", "labels"), zip(*examples, strict=True), strict=True):
            np.save(partial / f"{name}-{part}.npy", np.stack(arrays))
    partial.rename(folder)


def draw_batch(shards: list[tuple[np.ndarray, np.ndarray]], plan: Plan, step: int) -> Labelled:
    rng, examples = np.random.default_rng(step), []
    for pictures, maps in (shards[index] for index in rng.integers(len(shards), size=plan.batch_size)):
        at, way = rng.integers(len(pictures)), -1 if rng.random() < MIRRORED_SHARE else 1
        picture, labels = retinted(pictures[at, :, ::way], rng), maps[at, :, ::way]
        if plan.network is ThingNet:
            picture = with_boxes(picture, users_boxes(labels, rng))
        examples.append((picture, labels))
    pictures, maps = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return Labelled(pictures.float().div_(255).movedim(-1, 1), maps.long())


def train(name: str, folders: list[Path], checkpoint: Path) -> nn.Module:
    plan, device = PLANS[name], pick_device()
    shards = [
        tuple(np.load(folder / f"{name}-{part}.npy", mmap_mode="r") for part in ("pictures", "labels"))
        for folder in folders
    ]
    recipe = Recipe(
        batch_size=plan.batch_size,
        learning_rate=3e-3,
        muon=True,
        warm_up_steps=40,
        decay_share=0.6,
        average_steps=50,
        gradient_clip=1,
    )
    torch.manual_seed(0)
    objective = channels_last(Segmentation(plan).to(device))
    learner, first = Learner(objective, recipe, device), 0
    if checkpoint.exists():
        state = safetensors.torch.load(checkpoint.read_bytes())
        first = int(state.pop("steps"))
        learner.restore(state)
    for step in TerminalProgress().track(range(first, plan.steps), name, plan.steps - first, "steps"):
        learner.schedule(step, step / plan.steps, 1)
        batch = Labelled(*(part.to(device) for part in draw_batch(shards, plan, step)))
        take_step(learner, objective, batch)
        learner.update_ema(step)
        if (step + 1) % CHECKPOINT_STEPS == 0:
            save(checkpoint, learner.state() | {"steps": torch.tensor(step + 1)})
    return learner.ema


def save(path: Path, tensors: dict[str, Tensor]) -> None:
    write_bytes(path, safetensors.torch.save({name: one.cpu().contiguous() for name, one in tensors.items()}))


def main() -> None:
    root = load_settings(CONFIG).workdir
    backgrounds = sorted(file for folder in capture(config=CONFIG) for file in folder.glob("*/*.png"))
    np.random.default_rng(0).shuffle(backgrounds)
    folders = [root / "examples" / str(shard) for shard in range(SHARDS)]
    for shard, folder in TerminalProgress().track(enumerate(folders), "Drawing overlays", SHARDS):
        if not folder.exists():
            write_shard(folder, backgrounds, shard)
    networks = nn.ModuleDict({name: train(name, folders, root / f"{name}.safetensors") for name in PLANS})
    save(WEIGHTS, networks.half().state_dict())
    print(f"{WEIGHTS}: {WEIGHTS.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
