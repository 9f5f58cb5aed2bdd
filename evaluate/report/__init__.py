"""The report: each command hands in sections, and one page shows them all."""

from .page import Published, open_report, publish
from .parts import Cell, Figure, Section, Table

__all__ = ["Cell", "Figure", "Published", "Section", "Table", "open_report", "publish"]
