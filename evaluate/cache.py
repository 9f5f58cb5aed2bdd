"""Costly results, kept under a digest of what they came from, so that a command run again is quick."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.files import atomic

RELEASE = version("mcfill")  # another release may compute other results


@dataclass(frozen=True)
class Cache:
    folder: Path | None  # None keeps nothing

    def array(
        self, inputs: tuple[str | NDArray[Any], ...], compute: Callable[[], NDArray[Any]]
    ) -> NDArray[Any]:
        """The result of `compute`, which must depend on nothing but `inputs`."""
        if self.folder is None:
            return compute()
        path = self.folder / f"evaluate-{RELEASE}" / f"{digest(*inputs)}.npy"
        try:
            return np.load(path)
        except (FileNotFoundError, ValueError, EOFError):  # not there, or cut short by a power failure
            result = compute()
        with atomic(path) as partial, partial.open("wb") as file:
            np.save(file, result)
        return result


NO_CACHE = Cache(None)


def digest(*inputs: str | NDArray[Any]) -> str:
    hashed = hashlib.sha256(
        ascii([part if isinstance(part, str) else part.shape for part in inputs]).encode()
    )
    for part in inputs:
        if not isinstance(part, str):
            hashed.update(np.ascontiguousarray(part).data)
    return hashed.hexdigest()[:32]
