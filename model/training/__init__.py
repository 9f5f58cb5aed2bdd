"""One training loop for every model."""

from .loop import train
from .plan import Run, plan_runs

__all__ = ["Run", "plan_runs", "train"]
