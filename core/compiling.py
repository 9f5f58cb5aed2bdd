"""Compiling a numba kernel once for all runs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kept_on_disk(function: Function, **options: Any) -> Function:
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # neither the package's folder nor the home folder can be written to
        return cast(Function, njit(**options)(function))
