"""Fillers: networks, how they train, and how they are used. `load("pretrained").fill(image, mask)`."""

from .fillers import BUILT_IN, load, trained_models, weights_file

__all__ = ["BUILT_IN", "load", "trained_models", "weights_file"]
