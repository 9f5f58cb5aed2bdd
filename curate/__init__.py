"""Frames in, a data set out: quality checks, duplicates, splits and review."""

from .pipeline import Summary, curate, refresh

__all__ = ["Summary", "curate", "refresh"]
