"""Fillers: networks, how they train, and how they are used. `load("pretrained").fill(image, mask)`."""

from ..core.threads import sleep_sooner
from .fillers import BUILT_IN, load, trained_models, weights_file

__all__ = ["BUILT_IN", "load", "trained_models", "weights_file"]

sleep_sooner()
