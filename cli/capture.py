"""The capture and map commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.errors import InputError
from .live import DryRunOption, GameDirOption, GameOption, LiveOption, RegionOption, run_live
from .options import ConfigOption, WorkdirOption, settings_from

if TYPE_CHECKING:
    from ..core.settings import Settings

app = typer.Typer()

SeedOption = Annotated[
    list[str] | None,
    typer.Option("--seed", metavar="SEED", help="A number or text, as in the game. Repeatable."),
]
CountOption = Annotated[int | None, typer.Option(help="Frames for each seed. Default: 1200.")]
BiomeOption = Annotated[
    list[str] | None,
    typer.Option(
        "--biome", metavar="NAME", help="A biome, or `all`. Repeatable. Default: six distinct ones."
    ),
]


@app.command(epilog="Example: mcfill capture --seed 42 --biome desert --biome 'extreme hills' --count 200")
def capture(
    seed: SeedOption = None,
    world: Annotated[
        Path | None, typer.Option(metavar="SAVE", help="A Java Edition save: its folder or a zip.")
    ] = None,
    count: CountOption = None,
    biome: BiomeOption = None,
    size: Annotated[str | None, typer.Option(metavar="N|WxH", help="In pixels. Default: 256.")] = None,
    time: Annotated[
        str | None, typer.Option(help="noon (the default), sunrise, sunset, night or random.")
    ] = None,
    fov: Annotated[float | None, typer.Option(help="Field of view in degrees. Default: 70.")] = None,
    distance: Annotated[int | None, typer.Option(help="Render distance in blocks. Default: 128.")] = None,
    antialias: Annotated[int | None, typer.Option(help="Rays along each side of a pixel, 1 to 4.")] = None,
    resource_pack: Annotated[
        Path | None, typer.Option(metavar="ZIP|DIR|JAR", help="Take the textures from here.")
    ] = None,
    varied: Annotated[
        bool | None, typer.Option(help="Vary the hour, view and look as players do, and add villages.")
    ] = None,
    layers: Annotated[
        list[str] | None, typer.Option(metavar="depth,biome,block", help="Also keep per-pixel ground truth.")
    ] = None,
    views_per_site: Annotated[int | None, typer.Option(help="Default: 40; fewer with --varied.")] = None,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Do only one part of the work.")] = None,
    workers: Annotated[int | None, typer.Option(help="Threads. Default: one for each core.")] = None,
    live: LiveOption = None,
    game: GameOption = None,
    game_dir: GameDirOption = None,
    region: RegionOption = None,
    dry_run: DryRunOption = False,
    config: ConfigOption = None,
    workdir: WorkdirOption = None,
) -> None:
    """Take labelled frames of biomes from a seed, a save or the running game."""
    what = {"seed": seed, "world": world, "live": live, "count": count, "biomes": biome, "layers": layers}
    picture = {"size": size, "time": time, "fov": fov, "distance": distance, "antialias": antialias}
    style = {"resource_pack": resource_pack, "varied": varied}
    work = {"views_per_site": views_per_site, "shard": shard, "workers": workers}
    driving = {"game": game, "game_dir": game_dir, "region": region}
    settings = settings_from(config, workdir=workdir, capture=what | picture | style | work, live=driving)
    if (dry_run or any(driving.values())) and not settings.capture.live:
        raise InputError("--game, --game-dir, --region and --dry-run are for the running game. Add --live.")
    run_capture(settings, dry_run)


def run_capture(settings: "Settings", dry_run: bool = False) -> None:
    if settings.capture.live:
        return run_live(settings, dry_run)
    from ..capture.pipeline import capture_worlds
    from .display import TerminalProgress, show_result

    for folder in capture_worlds(settings.capture, settings.paths, TerminalProgress()):
        show_result("Frames", folder)


@app.command("map", epilog="Example: mcfill map --seed 42 --radius 2000")
def map_(
    seed: SeedOption = None,
    count: CountOption = None,
    biome: BiomeOption = None,
    radius: Annotated[
        int | None, typer.Option(min=100, max=1_000_000, help="In blocks. Default: enough for the sites.")
    ] = None,
    config: ConfigOption = None,
    workdir: WorkdirOption = None,
) -> None:
    """Draw a seed's biomes with the sites that `capture` would use, and print a /tp to each biome."""
    from ..capture.maps import save_map, teleports
    from ..capture.worldgen.sites import seed_sources
    from .display import say, show_result

    settings = settings_from(config, workdir=workdir, capture={"seed": seed, "count": count, "biomes": biome})
    for source in seed_sources(settings.capture):
        for name, command in teleports(source.world, settings.capture.biomes).items():
            say(f"{name:<26}{command}")
        show_result("Map", save_map(source, settings.capture, settings.paths, radius))
