import io
from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image

from mcfill.core.dataset import read_split
from mcfill.core.images import read_square
from mcfill.core.progress import SILENT
from mcfill.model.masks import squares
from mcfill.model.networks import MODELS
from mcfill.model.tensors import from_pixels, to_pixels
from mcfill.model.training import augment
from mcfill.model.training.batches import Batches
from mcfill.model.training.frames import FrameStore
from mcfill.model.training.muon import MOMENTUM, WEIGHT_DECAY, Muon
from mcfill.model.training.ranks import Ranks

CPU = torch.device("cpu")
RECIPE = replace(MODELS["unet"].presets["small"], size=32, batch_size=1)


def test_muon_takes_the_steps_of_torchs_own():
    torch.manual_seed(0)
    shapes = [(24, 8, 3, 3), (24, 8, 3, 3), (48, 16), (24, 30), (90, 24), (16, 16)]
    ours = [torch.nn.Parameter(torch.randn(shape)) for shape in shapes]
    theirs = [torch.nn.Parameter(weight.detach().flatten(1).clone()) for weight in ours]
    start = [weight.detach().clone() for weight in theirs]
    reference = torch.optim.Muon(theirs, 0.01, WEIGHT_DECAY, MOMENTUM, adjust_lr_fn="match_rms_adamw")
    muon = Muon(ours, 0.01)
    for _ in range(3):
        for mine, other in zip(ours, theirs, strict=True):
            mine.grad = torch.randn_like(mine)
            other.grad = mine.grad.flatten(1).clone()
        muon.step()
        reference.step()
    for mine, other, first in zip(ours, theirs, start, strict=True):
        assert (mine.flatten(1) - other).norm() < 0.05 * (other - first).norm()


def test_jpeg_does_about_the_damage_of_libjpeg(monkeypatch):
    blocks = np.random.default_rng(0).integers(60, 200, (22, 22, 3), np.uint8)
    picture = blocks.repeat(3, 0).repeat(3, 1)[:64, :64].copy()
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=75)
    theirs = np.asarray(Image.open(file), float) - picture
    monkeypatch.setattr(augment, "JPEG_COARSENESS", (0.5, 0.5))
    ours = to_pixels(augment.jpeg(from_pixels(torch.from_numpy(picture)[None]), torch.Generator()))[
        0
    ].numpy() - picture.astype(float)
    assert ours.std() == pytest.approx(theirs.std(), rel=0.15)
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.7


def test_the_ranks_share_out_an_epoch(workdir):
    frames = read_split(workdir, "train")
    store = FrameStore(frames, 32, workdir.cache, CPU, SILENT)
    leader, other = (Batches(store, squares, RECIPE, 0, Ranks(CPU, rank, 2)) for rank in (0, 1))
    batches = [leader.at(step, 0) for step in range(8)] + [other.at(step, 0) for step in range(6)]
    seen = sorted(
        to_pixels(batch.image).numpy().tobytes() for batch in batches
    )  # flips leave these frames alike
    assert seen == sorted(read_square(frame.path, 32).tobytes() for frame in frames)


def test_large_batches_hold_as_many_pixels_as_usual_ones(workdir):
    store = FrameStore(read_split(workdir, "train"), 64, workdir.cache, CPU, SILENT)
    batches = Batches(
        store, squares, replace(RECIPE, batch_size=4, large_every=2, augment=True), 0, Ranks(CPU)
    )
    assert [batches.at(step, 0).image.shape for step in (7, 8)] == [(4, 3, 32, 32), (1, 3, 64, 64)]
