from dataclasses import asdict

import cv2
import numpy as np
import pytest
import torch

from mcfill.model import load
from mcfill.model.networks import MODELS
from mcfill.model.weights import FrameSet, Header, save_network


@pytest.fixture(scope="session")
def untrained(tmp_path_factory):
    """Gives the weights file of a small network that has learnt nothing."""
    folder = tmp_path_factory.mktemp("weights")

    def save(model, recipe=None):
        recipe = recipe or MODELS[model].presets["small"]
        torch.manual_seed(0)
        header = Header(model=model, preset="small", recipe=asdict(recipe), seed=0, data="", frames=0)
        save_network(
            folder / f"{model}.safetensors",
            MODELS[model].network(recipe),
            header,
            FrameSet().joined(["ab" * 32]),
        )
        return folder / f"{model}.safetensors"

    return save


@pytest.fixture(scope="session")
def unet(untrained):
    return load(untrained("unet"), device="cpu")


@pytest.fixture(scope="session")
def scene():
    """Gives a picture of plain sky over ground with crisp square pixels."""

    def draw(height, width, pixel=4, seed=0):
        shades = np.random.default_rng(seed).uniform(0.6, 1.2, (height // pixel + 1, width // pixel + 1, 1))
        ground = (shades * (90, 150, 60)).astype(np.uint8)
        image = cv2.resize(ground, None, fx=pixel, fy=pixel, interpolation=cv2.INTER_NEAREST)[:height, :width]
        image[: height // 4] = (130, 170, 255)
        return np.ascontiguousarray(image)

    return draw
