"""What a report is made of. All text is plain text, and files are named relative to the report's folder."""

from typing import Literal

from pydantic import BaseModel

CHAPTER_FORMAT = 1


class Cell(BaseModel):
    text: str
    detail: str = ""  # small print under the text, such as an interval
    tone: Literal["plain", "best", "good", "bad", "faint"] = "plain"
    shade: float = 0  # 0..1, for a heat map


class Table(BaseModel):
    title: str = ""
    columns: list[str]
    rows: list[list[Cell | str]]  # a row's first cell is its heading
    note: str = ""
    folded: bool = False  # shown only when its title is clicked


class Figure(BaseModel):
    title: str = ""
    file: str
    note: str = ""
    folded: bool = False


class Section(BaseModel):
    """One question. Its answer also stands at the top of the page."""

    question: str
    answer: list[str]  # a few sentences, the most important first
    blocks: list[Table | Figure | str] = []  # the evidence; a string is a paragraph
    files: list[str] = []  # CSV and JSON to link to

    def named_files(self) -> set[str]:
        return {*self.files, *(block.file for block in self.blocks if isinstance(block, Figure))}


class Chapter(BaseModel):
    """All that one command has to say. It is stored, so that other commands can build the page again."""

    format: int = CHAPTER_FORMAT
    command: str
    made: str
    basis: str  # what was measured, such as "596 images of landscapes/test at 128 px"
    sections: list[Section]

    def named_files(self) -> set[str]:
        return {file for section in self.sections for file in section.named_files()}
