"""The Minecraft write-up's two experiments: one hole that grows, and holes that multiply."""

from .count import sweep_mask_count
from .size import sweep_mask_size

__all__ = ["sweep_mask_count", "sweep_mask_size"]
