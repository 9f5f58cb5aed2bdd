"""How the inner loops of world generation and rendering are compiled."""

import functools
import hashlib
from pathlib import Path
from typing import Any, cast

from numba import njit
from numba.extending import register_jitable

from ..core.compiling import Function, kept_on_disk

# Callers allocate every array, so compiled code needs none of numba's reference counting (_nrt).
# These two fast-math flags change no rounding, so every machine gives the same results.
OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"nnan", "nsz"},
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Called from Python: it releases the GIL, and is compiled once and kept on disk."""
    # Numba's cache notices changes only in a function's own file, so its name must cover the others.
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename).parent)}"
    return kept_on_disk(function, nogil=True, **OPTIONS)


def compiled(function: Function) -> Function:
    """Called only from compiled code."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """Called only from compiled code, into which it is always merged."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def shared(function: Function) -> Function:
    """Plain Python to Python, and `inlined` to compiled code."""
    return register_jitable(**OPTIONS, forceinline=True)(function)


@shared
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _compile(function: Function, **options: Any) -> Function:
    return cast(Function, njit(**OPTIONS, **options)(function))


@functools.cache
def _digest(folder: Path) -> str:
    """Of the source that a folder's kernels can take functions and constants from."""
    this = Path(__file__)
    sources = [this, *sorted(folder.glob("*.py")), *sorted(this.parent.glob("blocks/*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]
