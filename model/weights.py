"""Weights files: safetensors, with the model's name, recipe and history in the header."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from pydantic import BaseModel, TypeAdapter, ValidationError
from safetensors import SafetensorError, safe_open
from torch import Tensor

from ..core.errors import InputError
from ..core.files import check_format, existing, write_bytes
from .devices import channels_last
from .networks import MODELS
from .networks.base import Inpainter, Recipe

WEIGHTS_FORMAT = 1
PRETRAINED = Path(__file__).with_name("pretrained.safetensors")
FRAMES_TENSOR = "trained_on"
FINGERPRINT_DIGITS = 15  # of a frame's SHA-256, which fit an int64


class Header(BaseModel):
    model: str  # a key of MODELS
    preset: str
    recipe: dict[str, Any]
    seed: int
    init: str | None = None  # a digest of the weights file that it started from
    data: str  # a digest of the training frames
    frames: int
    steps: int = 0
    images: int = 0
    seconds: float = 0
    hardware: str = ""

    def parsed_recipe(self) -> Recipe:
        return TypeAdapter(type(MODELS[self.model].presets["paper"])).validate_python(self.recipe)


@dataclass(frozen=True)
class FrameSet:
    """The frames that a model has trained on. Ask it with a frame's SHA-256: `digest in frames`."""

    fingerprints: frozenset[int] = frozenset()

    def __contains__(self, sha256: str) -> bool:
        return int(sha256[:FINGERPRINT_DIGITS], 16) in self.fingerprints

    def joined(self, digests: Iterable[str]) -> "FrameSet":
        return FrameSet(self.fingerprints | {int(digest[:FINGERPRINT_DIGITS], 16) for digest in digests})


def save_tensors(path: Path, tensors: Mapping[str, Tensor], header: Header, **notes: str) -> None:
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    metadata = {"mcfill_format": str(WEIGHTS_FORMAT), "mcfill": header.model_dump_json(), **notes}
    write_bytes(path, safetensors.torch.save(plain, metadata))


def load_tensors(path: Path, way_out: str) -> tuple[dict[str, Tensor], Header, dict[str, str]]:
    """The tensors, header and notes that `save_tensors` wrote. `way_out` is advice for a damaged file."""
    try:
        with safe_open(existing(path), "pt") as file:
            metadata = file.metadata() or {}
            version = metadata.get("mcfill_format", "")
            check_format(path, int(version) if version.isdecimal() else None, WEIGHTS_FORMAT)
            header = Header.model_validate_json(metadata.get("mcfill", ""))
            # Cloned, since a tensor that maps the file would stop Windows from replacing it.
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, ValidationError, OSError):
        raise InputError(f"{path} is damaged, or is not an mcfill weights file. {way_out}") from None
    if header.model not in MODELS:
        raise InputError(f"{path} holds a '{header.model}' model, which this mcfill lacks. Upgrade mcfill.")
    return tensors, header, metadata


def save_network(path: Path, network: Inpainter, header: Header, frames: FrameSet) -> None:
    fingerprints = torch.from_numpy(np.array(sorted(frames.fingerprints), np.int64))
    save_tensors(path, {**network.state_dict(), FRAMES_TENSOR: fingerprints}, header)


def load_network(path: Path) -> tuple[Inpainter, Header]:
    """The network of a weights file: on the CPU, in float32, channels-last, ready to fill."""
    tensors, header, _ = load_tensors(path, "Train it again, or use another model.")
    weights = {name: tensor.float() for name, tensor in tensors.items() if name != FRAMES_TENSOR}
    try:
        network = MODELS[header.model].network(header.parsed_recipe())
        network.load_state_dict(weights)
    except (RuntimeError, ValueError):
        raise InputError(
            f"The weights in {path} do not fit the {header.model} model that it names."
        ) from None
    return channels_last(network).eval(), header


def trained_on(path: Path) -> FrameSet:
    """The frames behind a weights file, those of the model that it started from included."""
    tensors, _, _ = load_tensors(path, "Train it again, or use another model.")
    return FrameSet(frozenset(tensors[FRAMES_TENSOR].tolist()))
