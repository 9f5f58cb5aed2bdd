"""No land of a save is seen from two splits."""

import json
from itertools import product

import numpy as np
import pytest

from mcfill.capture.pipeline import capture_worlds
from mcfill.capture.plan import plan_visits
from mcfill.capture.saves import Save, SaveSource
from mcfill.core.progress import Progress
from mcfill.core.settings.capture import CaptureSettings
from mcfill.core.splits import REGION, split_of
from mcfill.core.workdir import Workdir


def write_land(maker, folder, xs, zs):
    chunk = maker.compressed(maker.to_nbt(maker.chunk((1, 18))))
    for region_x in {x // 32 for x in xs}:
        maker.write_region(folder, {(x, z): chunk for x, z in product(xs, zs) if x // 32 == region_x})
    return folder


def capture(root, **settings):
    progress, notes = Progress(), []
    progress.note = notes.append
    wanted = CaptureSettings(count=2, size="16", distance=32, **settings)
    (folder,) = capture_worlds(wanted, Workdir(root / "out"), progress)
    rows = [json.loads(line) for line in (folder / "metadata.jsonl").read_text().splitlines()]
    return rows, " ".join(notes)


def columns_in_sight(source):
    """By split, every column that the renderer is given."""
    columns = {}
    for site, _ in plan_visits(source, CaptureSettings(count=40, views_per_site=4)):
        area = source.area(site.x, site.z, 288)
        found = (np.argwhere(area.finished) + area.origin[::2]).tolist()
        columns.setdefault(source.split_at(site.x, site.z), set()).update(map(tuple, found))
    return columns


@pytest.mark.parametrize(("xs", "zs"), [(range(-20, -8), range(3)), (range(3), range(-9, 0))])
def test_a_small_save_is_cut_in_two(maker, tmp_path, xs, zs):
    source = SaveSource(Save(write_land(maker, tmp_path, xs, zs)))
    columns = columns_in_sight(source)
    assert columns.keys() == {"train", "test"} and not columns["train"] & columns["test"]
    everywhere = columns["train"] | columns["test"]
    assert len(everywhere) == 256 * len(xs) * len(zs) and len(columns["train"]) > len(columns["test"])
    assert {(x, z) for x, z in everywhere if eval(source.test_land, {"x": x, "z": z})} == columns["test"]


def test_a_save_across_a_border_of_train_and_test_keeps_the_map_regions(maker, tmp_path):
    border = next(
        x
        for x in range(REGION // 2, 200 * REGION, REGION)
        if (split_of(None, x - 1, 0), split_of(None, x, 0)) == ("train", "test")
    )
    xs = range(border // 16 - 3, border // 16 + 6)
    source = SaveSource(Save(write_land(maker, tmp_path, xs, range(3))))
    columns = columns_in_sight(source)
    assert source.test_land is None
    assert max(columns["train"])[0] + 1 == min(columns["test"])[0] == border


def test_a_save_with_no_room_for_a_cut_stays_whole(maker, tmp_path):
    source = SaveSource(Save(write_land(maker, tmp_path, range(7), range(2))))
    assert columns_in_sight(source).keys() == {"train"}


def test_the_cut_is_announced_and_so_is_another_division_of_the_same_world(maker, tmp_path):
    world = write_land(maker, tmp_path / "world" / "region", range(8), range(3)).parent
    maker.write_dat(world / "level.dat", {"Data": {"RandomSeed": 5}})
    rows, notes = capture(tmp_path, world=world)
    assert {row["split"] for row in rows} == {"train", "test"}
    assert all((row["x"] >= 64) == (row["split"] == "test") for row in rows)
    assert "x >= 64 is for testing" in notes and "same world" not in notes

    assert "same world" not in capture(tmp_path, seed="6", biomes="forest")[1]
    assert "same world" in capture(tmp_path, seed="5", biomes="forest")[1]
