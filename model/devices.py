"""Which device the networks run on, and in which precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import torch

from ..core.errors import InputError, unknown_choice

Module = TypeVar("Module", bound=torch.nn.Module)


def pick_device(name: str = "auto") -> torch.device:
    """The device called `name`; "auto" is the best one that this machine has."""
    present = {"cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    if name == "auto":
        return torch.device(next(kind for kind, count in present.items() if count))
    kind, _, index = name.lower().partition(":")
    if kind not in present or not (index or "0").isdecimal():
        raise unknown_choice("device", name, ["auto", *present])
    if int(index or 0) >= present[kind]:
        raise InputError(f"This machine, or this build of torch, has no device '{name}'. Use --device auto.")
    return torch.device(name.lower())


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware itself computes in bfloat16. Emulating it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def autocast(device: torch.device) -> torch.autocast:
    """Convolutions and matrix products in bfloat16, where the hardware has it."""
    # A cached cast would be frozen into a CUDA graph.
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device), cache_enabled=False)


def use_threads(count: int) -> None:
    if count != torch.get_num_threads():  # setting it empties torch's cache of convolution kernels
        torch.set_num_threads(count)


def channels_last(module: Module) -> Module:
    """The memory layout in which convolutions are fastest, on CPUs and GPUs alike."""
    return module.to(memory_format=torch.channels_last)  # pyright: ignore[reportCallIssue]


@contextmanager
def explaining_memory(device: torch.device, message: str = "") -> Iterator[None]:
    """Turn running out of the device's memory into an error that names a way out."""
    try:
        yield
    except torch.OutOfMemoryError:
        usual = f"The device {device} ran out of memory. Close what else uses it, or use --device cpu."
        raise InputError(message or usual) from None


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    threads = torch.get_num_threads()
    return f"{threads} CPU thread{'s' * (threads > 1)}" if device.type == "cpu" else "the Apple GPU"
