import json
import shutil

import numpy as np
import pytest
import torch
from huggingface_hub import ModelCard
from PIL import Image
from safetensors.torch import load_file
from scipy.special import entr

from mcfill.core.dataset import read_split
from mcfill.core.errors import InputError
from mcfill.core.files import locked
from mcfill.core.images import read_square
from mcfill.core.model_names import TRAINABLE
from mcfill.core.workdir import Workdir
from mcfill.curate import curate
from mcfill.model import train
from mcfill.model.speed import cores
from mcfill.model.training import clock
from mcfill.model.training.batches import Batches
from mcfill.model.training.learner import Learner
from mcfill.model.weights import trained_on

LEARNING_STEPS = {"autoencoder": 100, "two-stage": 30, "deepfill": 30, "edgeconnect": 40, "unet": 100}


def spoil_step(monkeypatch, number, spoil):
    """Save at every step, and pass one step's batch through `spoil`."""
    at = Batches.at
    monkeypatch.setattr(clock, "next_checkpoint", lambda now, cost: 0)
    monkeypatch.setattr(
        Batches,
        "at",
        lambda self, step, done: (spoil if step == number else lambda b: b)(at(self, step, done)),
    )


def interrupt(batch):
    raise KeyboardInterrupt


def assert_same_weights(first, second):
    first, second = load_file(first), load_file(second)
    assert first.keys() == second.keys()
    assert all(torch.equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize(
    ("model", "preset"),
    [("autoencoder", "small"), ("two-stage", "small"), ("two-stage", "medium"), ("unet", "small")],
)
def test_an_interrupted_run_ends_as_an_unbroken_one(workdir, fit, monkeypatch, model, preset):
    settings = {"preset": preset, "steps": 10, "augment": True, "batch_size": 4}  # past an epoch and a block
    fit(workdir, model, name="whole", **settings)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        spoil_step(patch, 3, interrupt)
        fit(workdir, model, name="broken", **settings)
    assert fit(workdir, model, name="broken", **settings).header.steps == 10
    for file in ("model.safetensors", "resume.safetensors"):
        assert_same_weights(workdir.models / "whole" / file, workdir.models / "broken" / file)


@pytest.mark.parametrize(("budget", "expected"), [({"minutes": 9}, [2, 4, 1]), ({"steps": 9}, [4, 4, 4])])
def test_only_a_timed_run_follows_the_free_cores(workdir, fit, monkeypatch, budget, expected):
    counts, available, used = [4], iter([2.6, 3.9, 0.4]), []
    monkeypatch.setattr(torch, "get_num_threads", lambda: counts[-1])
    monkeypatch.setattr(torch, "set_num_threads", counts.append)
    monkeypatch.setattr(cores, "_cores_to_be_had", lambda: next(available))
    spoil_step(monkeypatch, 2, interrupt)
    at = Batches.at
    monkeypatch.setattr(Batches, "at", lambda *arguments: used.append(counts[-1]) or at(*arguments))
    with pytest.raises(KeyboardInterrupt):
        fit(workdir, **budget)
    assert used == expected and counts[-1] == 4


def test_a_larger_budget_continues_and_the_same_one_changes_nothing(workdir, fit):
    fit(workdir, name="whole", steps=9)
    fit(workdir, name="parts", steps=4)
    for _ in range(2):
        assert fit(workdir, name="parts", steps=9).header.images == 18
        assert_same_weights(workdir.weights("whole"), workdir.weights("parts"))


def test_a_finished_model_is_left_alone_unless_its_weights_are_damaged(workdir, fit):
    fit(workdir, steps=2)
    weights = workdir.weights("autoencoder")
    whole, written_at = weights.read_bytes(), weights.stat().st_mtime_ns
    fit(workdir, steps=2)
    assert weights.stat().st_mtime_ns == written_at

    weights.write_bytes(whole[:100])
    fit(workdir, steps=2)
    assert weights.stat().st_size == len(whole)


@pytest.mark.parametrize("model", TRAINABLE)
def test_every_model_learns(model, make_workdir, fit, random_vgg):
    workdir = make_workdir(frames=40, variety=0.1)
    untrained = fit(workdir, model, name="new", steps=1).score
    assert fit(workdir, model, steps=LEARNING_STEPS[model], batch_size=4).score > untrained + 2


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
@pytest.mark.parametrize("model", TRAINABLE)
def test_every_model_learns_on_a_gpu(model, make_workdir, random_vgg):
    shared = {
        "workdir": make_workdir(frames=40, variety=0.1).root,
        "device": "cuda",
        "preset": "small",
        "size": 32,
    }
    untrained = train(model, name="new", steps=1, **shared)["new"]
    assert train(model, steps=300, **shared)[model].val_hole_psnr > untrained.val_hole_psnr + 2


def test_a_larger_budget_does_not_turn_the_schedule_back(workdir, fit, monkeypatch):
    rates, shares, at, apply = [], [], Batches.at, Learner.apply_gradients
    monkeypatch.setattr(Batches, "at", lambda self, step, done: shares.append(done) or at(self, step, done))
    monkeypatch.setattr(
        Learner,
        "apply_gradients",
        lambda self: rates.append(self.optimisers["adam"].param_groups[0]["lr"]) or apply(self),
    )
    fit(workdir, "unet", steps=22)
    fit(workdir, "unet", steps=50)
    assert shares == sorted(shares)
    assert max(np.divide(rates[22:], rates[21:-1])) < 1.06 and rates[35] > 1.5 * rates[21]


def test_a_run_outlives_its_cache(workdir, fit, monkeypatch):
    spoil_step(monkeypatch, 1, lambda batch: shutil.rmtree(workdir.cache) or batch)
    assert fit(workdir, steps=10).header.steps == 10


def test_frames_that_it_trains_on_give_no_validation_score(make_workdir, fit, tmp_path):
    workdir = make_workdir(frames=6)
    shutil.rmtree(tmp_path / "shots")
    for index, frame in enumerate(read_split(workdir, "train")):
        (tmp_path / "few/train").mkdir(parents=True, exist_ok=True)
        shutil.copy(frame.path, tmp_path / f"few/train/{index}.png")
    curate(tmp_path / "few", checks="none", workdir=tmp_path / "other", progress=False)
    last = fit(Workdir(tmp_path / "other"), steps=1)
    assert (last.header.frames, last.score) == (6, None)


def test_a_failed_compile_falls_back_to_eager_mode(workdir, fit, monkeypatch):
    def fail(batch):
        raise RuntimeError("No working C++ compiler found")

    monkeypatch.setattr(torch, "compile", lambda *_, **__: fail)
    fit(workdir, name="fallen", steps=3, compile="always")
    fit(workdir, name="eager", steps=3)
    assert_same_weights(workdir.weights("fallen"), workdir.weights("eager"))


def test_the_autoencoders_raw_loss_stands_beside_its_floor(workdir, fit):
    last = fit(workdir, steps=2).history[-1]
    truth = np.stack([read_square(frame.path, 32) for frame in read_split(workdir, "val")]) / 255
    assert last["val_bce_floor"] == pytest.approx((entr(truth) + entr(1 - truth)).mean(), rel=1e-4)
    assert last["val_bce"] > last["val_bce_floor"]


def test_the_card_loads_on_the_hub_and_stays_once_edited(workdir, fit):
    fit(workdir, steps=1)
    path = workdir.models / "autoencoder/README.md"
    card = ModelCard.load(path)
    assert card.data.pipeline_tag == "image-to-image" and '"filters": 16' in card.text
    path.write_text(edited := path.read_text().replace("tags:", "license: mit\ntags:"))
    fit(workdir, steps=2)
    assert path.read_text() == edited


def test_epochs_count_passes_over_the_frames(workdir, fit):
    header = fit(workdir, epochs=2).header
    assert header.images == 2 * header.frames == 28


def test_a_non_finite_loss_stops_the_run_and_keeps_good_weights(workdir, fit, monkeypatch):
    fit(workdir, name="good", steps=3)
    spoil_step(monkeypatch, 3, lambda batch: batch._replace(image=batch.image * torch.nan))
    with pytest.raises(InputError, match="last good weights"):
        fit(workdir, steps=8)
    assert_same_weights(workdir.weights("good"), workdir.weights("autoencoder"))


def test_new_settings_neither_resume_nor_overwrite(workdir, fit):
    fit(workdir, steps=2)
    before = workdir.weights("autoencoder").read_bytes()
    with pytest.raises(InputError, match="kernel_size was 7, now 5"):
        fit(workdir, steps=4, kernel_size=5)
    assert workdir.weights("autoencoder").read_bytes() == before

    assert fit(workdir, steps=1, kernel_size=5, restart=True).header.steps == 1
    assert (workdir.models / ".replaced/autoencoder-1/model.safetensors").read_bytes() == before


def test_new_frames_set_a_quick_model_aside_but_not_a_costly_one(make_workdir, fit, monkeypatch):
    fit(make_workdir(), steps=2)
    workdir = make_workdir(frames=16)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="other frames"):
        patch.setattr("mcfill.model.training.folder.CHEAP_SECONDS", 0)
        fit(workdir, steps=2)
    assert fit(workdir, steps=2).header.frames == 16
    assert (workdir.models / ".replaced/autoencoder-1/model.safetensors").exists()


def test_a_truncated_checkpoint_is_named_and_the_weights_stay(workdir, fit):
    fit(workdir, steps=2)
    before, resume = (
        workdir.weights("autoencoder").read_bytes(),
        workdir.models / "autoencoder/resume.safetensors",
    )
    resume.write_bytes(resume.read_bytes()[:-100])
    with pytest.raises(InputError, match=r"resume\.safetensors is damaged.*--restart"):
        fit(workdir, steps=4)
    assert workdir.weights("autoencoder").read_bytes() == before


def test_two_commands_cannot_train_one_model(workdir, fit):
    with locked(workdir.models, ".autoencoder.lock"), pytest.raises(InputError, match="Another mcfill"):
        fit(workdir, steps=1)


def test_fine_tuning_starts_from_the_weights_and_remembers_their_frames(make_workdir, fit):
    workdir = make_workdir()
    first = fit(workdir, steps=40)
    earlier, held_out = read_split(workdir, "train"), read_split(workdir, "val")
    for file in list((workdir.root.parent / "shots/train").rglob("*.png")):
        file.unlink()
    tuned = fit(make_workdir(frames=3), None, init="autoencoder", name="tuned", steps=1)

    assert tuned.score == pytest.approx(first.score, abs=0.2)
    seen = trained_on(workdir.weights("tuned"))
    assert all(frame.sha256 in seen for frame in earlier)
    assert not any(frame.sha256 in seen for frame in held_out)


def test_holes_can_come_from_a_folder(workdir, fit, tmp_path, monkeypatch):
    mask = np.zeros((64, 64), np.uint8)
    mask[:16] = 1
    (tmp_path / "masks").mkdir()
    Image.fromarray(mask).save(tmp_path / "masks/top.png")
    holes = []
    spoil_step(monkeypatch, 0, lambda batch: holes.append(batch.hole) or batch)
    fit(workdir, steps=1, masks=str(tmp_path / "masks"))
    assert holes[0][..., :8, :].all() and not holes[0][..., 8:, :].any()
    assert str(tmp_path).encode() not in workdir.weights("autoencoder").read_bytes()


def test_metrics_list_each_loss_and_the_score(workdir, fit):
    score = fit(workdir, "deepfill", steps=2, sketch=True).score
    last = json.loads((workdir.models / "deepfill/metrics.jsonl").read_text().splitlines()[-1])
    assert (last["step"], last["val_hole_psnr"]) == (2, score)
    assert set(last["losses"]) == {"coarse L1", "fill L1", "critic", "adversarial"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "unte"}, "Did you mean 'unet'"),
        ({"masks": "stroke"}, "Did you mean 'strokes'"),
        ({"steps": 1, "minutes": 1}, "only one of"),
        ({"model": "unet", "width": 8}, "width is a setting of two-stage, deepfill, edgeconnect, and not"),
        ({"name": "../up"}, "letters, digits"),
        ({"name": "pretrained"}, "another model"),
        ({"model": None, "name": "mine"}, "one model only"),
    ],
)
def test_mistakes_are_named(workdir, fit, settings, message):
    with pytest.raises(InputError, match=message):
        fit(workdir, **settings)
