"""The trainable models. Each is one file with its network, losses and presets, and one line here."""

from ...core.errors import unknown_choice
from . import autoencoder, deepfill, edgeconnect, two_stage, unet
from .base import Model

MODELS: dict[str, Model] = {
    "autoencoder": autoencoder.MODEL,
    "two-stage": two_stage.MODEL,
    "deepfill": deepfill.MODEL,
    "edgeconnect": edgeconnect.MODEL,
    "unet": unet.MODEL,
}


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise unknown_choice("model", name, MODELS)
    return MODELS[name]
