"""`--clean`, on overlays whose clean twin is known, and on players' own screenshots."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mcfill.capture import capture
from mcfill.capture.things import add_overlays
from mcfill.core import InputError
from mcfill.core.images import find_images, open_image, to_rgb
from mcfill.core.masks import box_mask, grown
from mcfill.core.pictures import Picture
from mcfill.edit import fill
from mcfill.edit.finder import KINDS, find_things, outline_in, strip_text
from mcfill.edit.finder.network import WEIGHTS
from mcfill.edit.removal import plan_removal

UNSEEN_SEEDS = [f"test {number}" for number in range(6)]  # Training draws its overlays from whole numbers.


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    return np.asarray(Image.open(path))


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size <= 4e6


def test_each_kind_is_found_closely(scene):
    shots = [add_overlays(scene(480, 854, seed=seed), name) for seed, name in enumerate(UNSEEN_SEEDS)]
    found = [find_things(shot.colour) for shot in shots]
    anything = np.stack([np.any(list(things.values()), axis=0) for things in found])
    labels = np.stack([shot.things for shot in shots])
    for value, kind in enumerate(KINDS, 1):
        assert anything[labels == value].mean() > 0.9
        assert np.stack([things[kind] for things in found])[labels == value].mean() > 0.8
    assert (anything & ~np.stack([grown(one > 0, 15) for one in labels])).mean() < 0.01


@pytest.mark.parametrize(
    ("band", "right"), [((80, 80, 80, 144), 84), ((0, 0, 0, 128), 119)], ids=["debug screen", "chat"]
)
def test_a_band_is_undone_and_its_letters_are_left_to_fill(band, right, scene):
    clean, layer = scene(240, 400, pixel=6), Image.new("RGBA", (134, 80))
    pen = ImageDraw.Draw(layer)
    pen.rectangle((10, 30, right, 59), band)
    pen.fontmode = "1"
    for top, line in zip((30, 40, 50), ("XYZ: 12 / 64", "Facing: east", "Light: 15, 0"), strict=True):
        pen.text((12, top - 1), line, (224, 224, 224), ImageFont.load_default_imagefont())
    layer = layer.resize((402, 240), Image.Resampling.NEAREST).crop((0, 0, 400, 240))
    shot = np.asarray(Image.alpha_composite(Image.fromarray(clean).convert("RGBA"), layer).convert("RGB"))
    alpha = np.asarray(layer)[..., 3]
    stripped, undone, hole = strip_text(shot, alpha > 0)
    assert hole[alpha == 255].all() and (undone | hole)[alpha > 0].all() and undone[alpha > 0].mean() > 0.25
    is_exact = np.abs(stripped.astype(int) - clean).max(axis=2) <= 2
    assert is_exact[undone].mean() > 0.98 and (stripped == shot)[~undone].all()


def test_clean_removes_all_three_and_says_exactly_what(scene):
    Path("shots").mkdir()
    shots = [add_overlays(scene(480, 854), name) for name in UNSEEN_SEEDS[:2]]
    for number, pixels in enumerate([*(shot.colour for shot in shots), scene(480, 854)]):
        Image.fromarray(pixels).save(f"shots/{number}.png")
    for _ in range(2):
        written = fill("shots", clean=True, save_mask=True, progress=False)
    assert len(find_images(Path("out/filled"))) == 7 and Path("out/filled/before-and-after.png").exists()
    for shot, path in zip(shots, written, strict=False):
        removed = read(path.with_stem(f"{path.stem}_mask")) > 0
        assert (read(path) == shot.colour)[~removed].all()
        errors = (one.astype(np.float32) - shot.clean for one in (shot.colour, read(path)))
        before, after = (np.abs(cv2.blur(error, (24, 24))).mean() for error in errors)  # The grain is random.
        assert after < before / 2
    assert (read(written[2]) == scene(480, 854)).all()


def test_what_is_not_removed_is_avoided(scene):
    shot = add_overlays(scene(480, 854), UNSEEN_SEEDS[0])
    picture, things = Picture.from_array(shot.colour), find_things(shot.colour)
    removal = plan_removal(picture, things, ["hand"], box_mask([(5, 5, 9, 9)], picture.shape))
    assert removal.hole[things["hand"]].all() and removal.hole[5:14, 5:14].all()
    assert (removal.avoid == things["hud"] | things["text"]).all() and not removal.undone.any()


def test_a_box_gives_the_outline_of_its_mob():
    settings = {"size": "640x360", "distance": 32, "mobs": True, "layers": "things", "progress": False}
    (folder,) = capture(seed=5, count=8, biomes="plains", **settings)
    overlaps = []
    for path in sorted(folder.glob("*/*.png")):
        mobs = np.load(folder / f".layers/things/{path.stem}.npz")["things"] > 0
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mobs.view(np.uint8))
        for label in (label for label in range(1, count) if stats[label, cv2.CC_STAT_AREA] > 1000):
            box = tuple(stats[label, :4].tolist())
            outline, whole = outline_in(read(path), box), box_mask([box], mobs.shape)
            outline = whole if outline is None else outline
            overlaps.append((outline[labels == label].mean(), outline[whole & ~grown(mobs, 8)].mean()))
    of_mobs, of_scene = np.median(overlaps, axis=0)
    assert len(overlaps) >= 3 and of_mobs > 0.97 and of_scene < 0.3


def test_a_box_with_no_mob_in_it_is_filled_whole(scene, capsys):
    Image.fromarray(scene(300, 500)).save("shot.png")
    fill("shot.png", things="200,150,60,90", save_mask=True)
    assert "no mob was made out" in capsys.readouterr().out
    assert ((read("out/filled/shot_mask.png") > 0) == box_mask([(200, 150, 60, 90)], (300, 500))).all()


def test_extending_keeps_the_picture_in_the_middle(scene):
    Image.fromarray(scene(90, 160)).save("shot.png")
    (path,) = fill("shot.png", extend="200x90", save_mask=True, progress=False)
    assert (read(path)[:, 20:180] == scene(90, 160)).all()
    assert ((read("out/filled/shot_mask.png") == 0) == box_mask([(20, 0, 160, 90)], (90, 200))).all()
    with pytest.raises(InputError, match="no shape"):
        fill("shot.png", extend="wide")


def test_real_screenshots_without_a_hud_have_no_things(shared):
    for path in find_images(shared / "screenshots" / "more_biomes")[::4]:
        things = find_things(np.asarray(to_rgb(open_image(path))))
        assert not any(mask.any() for mask in things.values()), path
