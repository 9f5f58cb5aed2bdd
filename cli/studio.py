"""The studio command."""

from typing import Annotated

import typer

from .options import ConfigOption, DeviceOption, WorkdirOption, settings_from

app = typer.Typer()


@app.command(epilog="Example: mcfill studio --port 9000 --no-browser")
def studio(
    port: Annotated[int | None, typer.Option(help="Default: 8642. 0 takes any free port.")] = None,
    browser: Annotated[
        bool | None, typer.Option("--browser/--no-browser", help="Open the page. Default: yes.")
    ] = None,
    device: DeviceOption = None,
    workdir: WorkdirOption = None,
    config: ConfigOption = None,
) -> None:
    """Paint holes, compare fills and review the data set, on a local web page."""
    import webbrowser
    from threading import Thread

    from ..studio import Studio
    from .display import say, show_result

    settings = settings_from(
        config, workdir=workdir, device=device, studio={"port": port, "browser": browser}
    )
    server = Studio(settings)
    show_result("Studio", server.address)
    say("Press Ctrl-C to stop.")
    if settings.studio.browser:  # on a thread, since some browsers are waited for until they close
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
