"""The `mcfill` program: its commands, and how each way of ending becomes a message and an exit code."""

import atexit
import gc
import io
import signal
import sys
import threading
from typing import Annotated

import typer

from ..core.errors import InputError
from ..core.threads import sleep_sooner
from . import ablate, capture, curate, evaluate, fill, pairs, run, studio, train

BAD_INPUT, INTERRUPTED = 2, 130
PARTIAL_COLLECTIONS_PER_FULL_ONE = 100

_interrupted = threading.Event()

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown")
for commands in (run, capture, curate, train, fill, evaluate, pairs, ablate, studio):
    app.add_typer(commands.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"mcfill {version('mcfill')}")
        raise typer.Exit


@app.callback(epilog="Example: mcfill run --seed 42")
def mcfill(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Capture Minecraft biomes, curate the frames, and train networks that fill holes in them."""


@app.command(epilog="Example: mcfill settings > pipeline.toml")
def settings() -> None:
    """Print a pipeline.toml with every setting at its default."""
    from ..core.settings.toml import default_toml

    typer.echo(default_toml(), nl=False)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy console cannot show every file name
    signal.signal(signal.SIGINT, _interrupt)
    sleep_sooner()
    _collect_less_garbage()
    try:
        app()
    except Exception as error:
        if _interrupted.is_set():  # pydantic and numba turn an interrupt into errors of their own
            sys.exit(INTERRUPTED)
        if not isinstance(error, InputError | OSError):
            raise
        from .display import show_error

        show_error(_explain(error) if isinstance(error, OSError) else str(error))
        sys.exit(BAD_INPUT)


def _collect_less_garbage() -> None:
    """torch and numba bring a great many lasting objects. Searching them took a fifth of a short command."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, PARTIAL_COLLECTIONS_PER_FULL_ONE)
    atexit.register(gc.freeze)


def _interrupt(*_: object) -> None:
    _interrupted.set()
    raise KeyboardInterrupt


def _explain(error: OSError) -> str:
    place = f" ({error.filename2 or error.filename})" if error.filename else ""
    return (
        f"{error.strerror or error}{place}. Check the folder's permissions and free space, "
        "or choose another --workdir. The same command then continues where it stopped."
    )
