from pathlib import Path

import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from mcfill.core.errors import InputError
from mcfill.model import weights_file
from mcfill.model.weights import load_network, trained_on

PRETRAINED = weights_file("pretrained")
SAMPLES = Path(__file__).with_name("format-1")  # never make these again: every later release must open them


@pytest.mark.parametrize(
    ("path", "colour"),
    [
        (SAMPLES / "autoencoder.safetensors", [0.0033, 0.0135, -0.06]),
        (SAMPLES / "two-stage.safetensors", [-0.0436, -0.2214, -0.2231]),
        (SAMPLES / "deepfill.safetensors", [0.2149, -0.082, 0.0726]),
        (SAMPLES / "edgeconnect.safetensors", [0.0644, 0.1481, -0.0044]),
        (PRETRAINED, [-0.1139, -0.6027, 0.3511]),  # the U-Net's sample; keep a copy here when it is replaced
    ],
    ids=lambda value: getattr(value, "stem", ""),
)
def test_weights_of_format_1_fill_as_they_did(path, colour):
    image, hole = torch.linspace(-40, 40, 3 * 32 * 32).view(1, 3, 32, 32).sin(), torch.zeros(1, 1, 32, 32)
    hole[..., 8:20, 10:24] = 1
    network, _ = load_network(path)
    assert network(image, hole)["fill"][0, :, 14, 16].tolist() == pytest.approx(colour, abs=1e-3)


def test_weights_of_format_1_know_their_frames():
    frames = trained_on(SAMPLES / "autoencoder.safetensors")
    assert "ab" * 32 in frames and "cd" * 32 not in frames


def test_the_shipped_weights_stay_small():
    assert PRETRAINED.stat().st_size <= 12e6
    for model in ("autoencoder", "two-stage"):
        assert weights_file(f"pretrained-{model}").stat().st_size <= 5e6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda metadata: metadata | {"mcfill_format": "2"}, "Upgrade mcfill"),
        (lambda metadata: {}, "another program.*mine.py:fill"),
        (lambda metadata: metadata | {"mcfill": "{"}, "damaged"),
        (
            lambda metadata: metadata | {"mcfill": metadata["mcfill"].replace("autoencoder", "unet")},
            "do not fit",
        ),
        (lambda metadata: metadata | {"mcfill": metadata["mcfill"].replace("autoencoder", "lama")}, "lacks"),
    ],
)
def test_foreign_weights_are_named(tmp_path, change, message):
    sample = SAMPLES / "autoencoder.safetensors"
    with safe_open(sample, "pt") as file:
        save_file(load_file(sample), tmp_path / "odd.safetensors", change(file.metadata()))
    with pytest.raises(InputError, match=rf"odd\.safetensors.*{message}"):
        load_network(tmp_path / "odd.safetensors")
