"""Rays hit what is there: checked against brute force."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from mcfill.capture.area import Area
from mcfill.capture.biomes import NO_BIOME
from mcfill.capture.blocks import AIR, BLOCKS, IS_WATER, block_id
from mcfill.capture.render import Camera, Look, Scene, scene, skipping
from mcfill.core.parallel import ordered_map


def random_camera(rng):
    x, y, z = rng.uniform((2, 4, 2), (46, 25, 46))
    return Camera(x, y, z, rng.uniform(-180, 180), rng.uniform(-30, 90), rng.uniform(20, 110))


def scatter(area, rng, ids, count):
    x, z, y = rng.integers((2, 2, 4), (46, 46, 20), (count, 3)).T
    area.blocks[x, z, y] = rng.choice(ids, count)
    return area


def directions(camera, width, height):
    """Unit rays by the game's convention: yaw 0 faces +z and turns right; pitch turns down."""
    rows, columns = np.mgrid[:height, :width] + 0.5
    focal = height / 2 / np.tan(np.radians(camera.fov) / 2)
    local = np.stack([width / 2 - columns, height / 2 - rows, np.full_like(rows, focal)], -1).reshape(-1, 3)
    rays = Rotation.from_euler("xy", (camera.pitch, -camera.yaw), degrees=True).apply(local)
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


@pytest.mark.parametrize("seed", range(6))
def test_layers_equal_testing_every_cube(field, seed):
    rng = np.random.default_rng(seed)
    area = scatter(field(), rng, [block_id("stone"), block_id("sand")], 1500)
    area.blocks[:, :, :4] = AIR
    area.biomes[:] = rng.integers(50, size=area.biomes.shape)
    camera = replace(random_camera(rng), x=24.3, y=22.1, z=20.7, pitch=rng.uniform(30, 90))
    frame = Scene(area).render(camera, Look(), (31, 20))

    x, z, y = np.nonzero(area.blocks)
    corners = np.stack([x - camera.x, y - camera.y, z - camera.z], -1)
    ends = np.stack([corners, corners + 1])[:, None] / directions(camera, 31, 20)[None, :, None]
    enter, leave = ends.min(0).max(-1), ends.max(0).min(-1)
    distances = np.where((enter > 0) & (enter < leave), enter, np.inf)
    nearest, hit = distances.argmin(1), np.isfinite(distances.min(1))

    assert hit.any()
    np.testing.assert_allclose(frame.depth.ravel(), distances.min(1), rtol=1e-5)
    assert np.array_equal(frame.block.ravel(), np.where(hit, area.blocks[x, z, y][nearest], AIR))
    assert np.array_equal(frame.biome.ravel(), np.where(hit, area.biomes[x, z][nearest], NO_BIOME))


def test_skipping_empty_space_changes_no_pixel(field, monkeypatch):
    rng = np.random.default_rng(0)
    area = scatter(field(), rng, np.arange(len(BLOCKS)), 2500)  # every kind of shape
    area.blocks[10:20, 10:20, 1:4] = block_id("water")
    area.blocks[22:30, 5:40, 1:3] = AIR  # a cave...
    area.blocks[22:30, 20:25, 3] = AIR  # ...and its mouth
    land, cameras = Scene(area), [random_camera(rng) for _ in range(40)]
    fast = [land.render(camera, Look(), (75, 50)) for camera in cameras]

    def all_slices(*arguments):
        return np.full_like(skipping.occupied_slices(*arguments), 2**skipping.SLICES - 1)

    monkeypatch.setattr(scene, "occupied_slices", all_slices)
    for camera, frame in zip(cameras, fast, strict=True):
        plain = land.render(camera, Look(), (75, 50))
        assert np.array_equal(frame.colour, plain.colour)
        assert np.array_equal(frame.block, plain.block)


def test_a_place_looks_the_same_from_any_area_and_thread(field):
    plants = [block_id(name) for name in ("short_grass", "oak_leaves", "sand")]
    area = scatter(field(biome="swamp"), np.random.default_rng(1), plants, 900)
    part = Area((6, 1, 3), area.blocks[6:, 3:, 1:], area.biomes[6:, 3:], area.ground[6:, 3:])
    camera, look = Camera(26.25, 12.5, 22.75, 0, 80, 40), Look()
    whole, shared = Scene(area).render(camera, look).colour, Scene(part)
    for frame in ordered_map(lambda _: shared.render(camera, look), range(4), workers=4):
        assert np.array_equal(frame.colour, whole)


@pytest.mark.parametrize(
    ("name", "state", "x", "z", "height"),
    [
        ("oak_slab", {}, 0.5, 0.5, 0.5),
        ("oak_slab", {"type": "top"}, 0.5, 0.5, 1),
        ("oak_stairs", {"facing": "east"}, 0.75, 0.5, 1),
        ("oak_stairs", {"facing": "east"}, 0.25, 0.5, 0.5),
        ("oak_stairs", {"facing": "north"}, 0.5, 0.25, 1),
        ("snow", {"layers": 3}, 0.5, 0.5, 0.375),
        ("water", {}, 0.5, 0.5, 8 / 9),
        ("oak_fence", {}, 0.5, 0.5, 1),
        ("oak_fence", {}, 0.9, 0.5, 15 / 16),  # a rail towards the stone
        ("oak_fence", {}, 0.1, 0.5, 0),  # and none towards the air
    ],
)
def test_shapes_have_the_games_heights(field, name, state, x, z, height):
    area = field()
    area.blocks[24, 24, 4], area.blocks[25, 24, 4] = block_id(name, **state), block_id("stone")
    frame = Scene(area).render(Camera(24 + x, 10, 24 + z, pitch=90), Look(), (1, 1))
    assert frame.depth[0, 0] == pytest.approx(6 - height)


@pytest.mark.parametrize("name", ["oak_leaves", "short_grass", "glass", "vine"])
def test_cut_outs_show_what_is_behind_them(field, name):
    area = field()
    area.blocks[24, 24, 4] = block = block_id(name, north=True)
    frame = Scene(area).render(Camera(24.5, 4.5, 22, fov=24), Look(), (64, 64))
    assert 0.04 < np.mean(frame.block == block) < 0.8


def test_any_camera_gives_a_frame(field):
    area = field()
    area.blocks[20:30, 20:30, 4:] = block_id("water")  # up to the area's very top
    land = Scene(area)
    assert IS_WATER[land.render(Camera(25, 30, 25, pitch=90), Look(), (1, 1)).block].all()
    assert np.isinf(land.render(Camera(3e7, 70, -3e7), Look(), (8, 8)).depth).all()
    for camera in (Camera(5, 1, 5), Camera(5, -9, 5, pitch=-90), Camera(24, 4, 24, 90), Camera(0, 4, 48, 45)):
        assert (land.render(camera, Look(antialias=2), (9, 7)).depth >= 0).all()


def test_an_empty_area_is_all_sky(field):
    area = field()
    area.blocks[:] = AIR
    assert (Scene(area).render(Camera(24, 6, 24), Look(), (8, 8)).biome == NO_BIOME).all()
