"""The steps that put a world back. They are kept on disk, since the game may be out of reach at the end."""

from pathlib import Path

from ...core.files import check_format, read_json, write_json

FORMAT = 1


class UndoList:
    """A step is a command, or a key to press. A new one goes first, since changes are undone in reverse."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.steps: list[str] = []
        if path.exists():
            stored = read_json(path, "Delete it, and put the world's settings back yourself.")
            check_format(path, stored.get("format"), FORMAT)
            self.steps = [str(step) for step in stored.get("steps", [])]

    def add(self, step: str, last: bool = False) -> None:
        self._store([*self.steps, step] if last else [step, *self.steps])

    def drop_first(self) -> None:
        self._store(self.steps[1:])

    def clear(self) -> None:
        self._store([])

    def by_hand(self) -> str:
        """For the user to follow."""
        return "\n".join(
            f"  {step}" if is_command(step) else f"  press {step.upper()}" for step in self.steps
        )

    def _store(self, steps: list[str]) -> None:
        self.steps = steps
        if steps:
            write_json(self._path, {"format": FORMAT, "steps": steps})
        else:
            self._path.unlink(missing_ok=True)


def is_command(step: str) -> bool:
    return step.startswith("/")
