"""The report: each command hands in sections, and one page shows them all."""

from .page import open_report, publish
from .parts import Cell, Figure, Section, Table

__all__ = ["Cell", "Figure", "Section", "Table", "open_report", "publish"]
