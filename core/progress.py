"""How library code tells of its progress without printing. The command line subclasses these to draw it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


class Task:
    """One running job with a bar."""

    def advance(self, amount: float = 1, status: str = "") -> None:
        """Count `amount` more as done. `status` is a short text beside the bar."""


class Progress:
    """Hears of progress and stays silent."""

    def note(self, text: str) -> None:
        """Something that the user should know."""

    @contextmanager
    def task(self, title: str, total: float | None = None, unit: str = "") -> Iterator[Task]:
        """A job of `total` steps. With a `unit`, such as "frames", its count and rate are shown."""
        yield Task()

    def track(self, items: Iterable[Item], title: str, total: int, unit: str = "") -> Iterator[Item]:
        """`items`, counted as a task."""
        with self.task(title, total, unit) as task:
            for item in items:
                yield item
                task.advance()


SILENT = Progress()
