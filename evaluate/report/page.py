"""Keeps each command's latest chapter, and builds index.html from all of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import ValidationError

from ...core.errors import InputError
from ...core.files import check_format, locked, read_json, remove_partial_files, write_bytes, write_json
from ...core.workdir import Workdir
from .parts import CHAPTER_FORMAT, Chapter, Section

CHAPTERS = ".chapters"
ORDER = ("evaluate", "sweep-mask-size", "sweep-mask-count")  # other commands follow, by name


@dataclass(frozen=True)
class Published:
    page: Path
    sections: list[Section]  # those of the command that has just run


@contextmanager
def open_report(workdir: Workdir) -> Iterator[Path]:
    """The report's folder, for one command at a time to write to."""
    with locked(workdir.report):
        remove_partial_files(workdir.report)
        _stored_chapters(workdir.report)  # a damaged one should stop the command now, not after its work
        yield workdir.report


def publish(folder: Path, command: str, basis: str, sections: list[Section]) -> Published:
    """Put `sections` in the place of the command's earlier ones, and build the page again."""
    chapter = Chapter(
        command=command, made=f"{datetime.now():%Y-%m-%d %H:%M}", basis=basis, sections=sections
    )
    chapters = _stored_chapters(folder)
    if command in chapters:  # an old table must not lie beside new ones as if it belonged to them
        _remove(folder, chapters[command].named_files() - chapter.named_files())
    write_json(folder / CHAPTERS / f"{command}.json", chapter.model_dump())
    chapters[command] = chapter

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    in_order = [chapters[name] for name in dict.fromkeys([*ORDER, *sorted(chapters)]) if name in chapters]
    page = folder / "index.html"
    write_bytes(page, templates.get_template("page.html").render(chapters=in_order).encode(errors="replace"))
    return Published(page, sections)


def _stored_chapters(folder: Path) -> dict[str, Chapter]:
    chapters = {}
    for path in (folder / CHAPTERS).glob("[!.]*.json"):
        way_out = f"Delete it, and run `mcfill {path.stem}` again."
        stored = read_json(path, way_out)
        check_format(path, stored.get("format"), CHAPTER_FORMAT)
        try:
            chapters[path.stem] = Chapter.model_validate(stored)
        except ValidationError:
            raise InputError(f"{path} is damaged. {way_out}") from None
    return chapters


def _remove(folder: Path, files: set[str]) -> None:
    for path in ((folder / file).resolve() for file in files):
        if path.is_relative_to(folder.resolve()):
            path.unlink(missing_ok=True)
