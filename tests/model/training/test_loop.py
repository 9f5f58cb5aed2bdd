import json

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

from mcfill.core.dataset import read_split
from mcfill.core.errors import InputError
from mcfill.core.files import locked
from mcfill.model.training import cores, loop
from mcfill.model.training.batches import Batches
from mcfill.model.weights import trained_on


def spoil_step(monkeypatch, number, spoil):
    """Save at every step, and pass one step's batch through `spoil`."""
    at = Batches.at
    monkeypatch.setattr(loop, "_next_checkpoint", lambda now, cost: 0)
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


@pytest.mark.parametrize("model", ["autoencoder", "two-stage", "unet"])
def test_an_interrupted_run_ends_as_an_unbroken_one(workdir, fit, monkeypatch, model):
    settings = {"steps": 10, "augment": True, "batch_size": 4}  # past an epoch's end and a block's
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


def test_training_improves_the_fill(make_workdir, fit):
    workdir = make_workdir(frames=100)
    assert fit(workdir, steps=300, batch_size=4).score > fit(workdir, name="new", steps=1).score + 3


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
        ({"name": "pretrained"}, "another model"),
        ({"model": None, "name": "mine"}, "one model only"),
    ],
)
def test_mistakes_are_named(workdir, fit, settings, message):
    with pytest.raises(InputError, match=message):
        fit(workdir, **settings)
