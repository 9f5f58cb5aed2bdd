"""The pairs command."""

import typer

app = typer.Typer()  # main.py adds each @app.command() of this file to `mcfill`
