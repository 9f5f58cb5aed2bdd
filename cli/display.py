"""Everything that the commands print. Text is never read as markup, since it may hold file names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import rich.progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..core.progress import Progress, Task

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(text: str) -> None:
    console.print(text, soft_wrap=True)


def show_error(text: str) -> None:
    errors.print(Text.assemble(("Error: ", "bold red"), text), soft_wrap=True)


def show_result(label: str, path: Path | str) -> None:
    """The closing line of a command: where its results are."""
    console.print(Text.assemble((f"{label}: ", "bold green"), str(path)), soft_wrap=True)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    table = Table(title=Text(title) if title else None, title_justify="left", box=None, header_style="bold")
    for index, column in enumerate(columns):
        table.add_column(Text(column), justify="right" if index else "left")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console.print(table)


class _RateColumn(rich.progress.ProgressColumn):
    def render(self, task: rich.progress.Task) -> Text:
        unit = task.fields["unit"]
        if not unit or not task.elapsed:
            return Text()
        unit = unit.removesuffix("s") if task.completed == 1 else unit
        return Text(f"{task.completed:,.0f} {unit}, {task.completed / task.elapsed:,.1f}/s")


class _Bar(Task):
    def __init__(self, bars: rich.progress.Progress, row: rich.progress.TaskID) -> None:
        self.bars, self.row = bars, row

    def advance(self, amount: float = 1, status: str = "") -> None:
        self.bars.update(self.row, advance=amount, status=status)


class TerminalProgress(Progress):
    """Draws each task as a bar. A task inside another shares its display, and goes when it is done."""

    def __init__(self) -> None:
        self.bars = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(bar_width=20),
            rich.progress.TaskProgressColumn(),
            _RateColumn(),
            rich.progress.TextColumn("{task.fields[status]}", markup=False),
            rich.progress.TimeRemainingColumn(elapsed_when_finished=True),
            console=console,
            refresh_per_second=4,
        )

    def note(self, text: str) -> None:
        say(text)

    @contextmanager
    def task(self, title: str, total: float | None = None, unit: str = "") -> Iterator[Task]:
        outermost = not self.bars.tasks
        row = self.bars.add_task(title, total=total, unit=unit, status="")
        self.bars.start()
        try:
            yield _Bar(self.bars, row)
        finally:
            if outermost:
                self.bars.stop()
            self.bars.remove_task(row)
