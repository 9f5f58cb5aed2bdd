"""Where a player might stand, and which way they might look."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .area import Area
from .biomes import BIOME_IDS, WET
from .blocks import AIR, IS_SOLID, IS_WATER
from .render import Camera
from .source import SITE_RADIUS, Site

EYE_HEIGHT = 1.62
SWIMMING_EYE = 0.4  # above the top of the water's block
ROOM_TO_MOVE = 0.2  # from the middle of a block, before a player's body would touch the next
LEAST_SPOTS = 30  # a site with fewer columns of one kind than this uses any others


class Stances(NamedTuple):
    """Chances, which add up to 1."""

    ground: float
    top: float  # on whatever is highest there: a tree, a roof, or just the ground
    hover: float
    dive: float


USUAL_STANCES = Stances(ground=0.62, top=0.26, hover=0.12, dive=0)
VARIED_STANCES = Stances(ground=0.55, top=0.17, hover=0.22, dive=0.06)


class Viewpoints:
    """Draws cameras at one site. They see no farther than `reach` blocks from it, along x or z."""

    def __init__(self, area: Area, site: Site, reach: int, varied: bool) -> None:
        self.area, self.varied = area, varied
        west, _, north = area.origin
        near = np.zeros(area.ground.shape, bool)
        i, k = site.x - west, site.z - north
        near[max(i - SITE_RADIUS, 0) : i + SITE_RADIUS, max(k - SITE_RADIUS, 0) : k + SITE_RADIUS] = True
        near &= area.finished
        in_biome = near & (area.biomes == BIOME_IDS[site.biome])
        fitting = in_biome if site.biome.endswith(WET) else in_biome & _dry(area)
        self.spots = np.argwhere(
            next((spots for spots in (fitting, in_biome) if spots.sum() >= LEAST_SPOTS), near)
        )
        brink = _brink(area)
        self.brink = brink[abs(brink - (site.x, site.z)).max(axis=1) < reach]

    def draw(self, random: Generator, fov: float, aloft: bool = False) -> Camera | None:
        """A camera, or None if the spot drawn has no room for one. `aloft` makes it hover."""
        i, k = self.spots[random.integers(len(self.spots))].tolist()
        chances = VARIED_STANCES if self.varied else USUAL_STANCES
        stance = "hover" if aloft else Stances._fields[np.searchsorted(np.cumsum(chances), random.random())]
        eye = self._eye(random, i, k, stance)
        if eye is None:
            return None
        west, floor, north = self.area.origin
        x, z = np.array([west + i, north + k]) + 0.5 + random.uniform(-ROOM_TO_MOVE, ROOM_TO_MOVE, 2)
        pose = x, floor + eye, z, random.uniform(-180, 180), self._pitch(random, stance, fov)
        return Camera(*(round(float(value), 2) for value in pose), fov=fov)

    def clear_distance(self, camera: Camera, aspect: float) -> float:
        """How far the camera sees before its view would pass the edge of the finished land."""
        if not len(self.brink):
            return math.inf
        up, pitch = math.tan(math.radians(camera.fov) / 2), math.radians(abs(camera.pitch))
        half_angle = math.atan2(aspect * up, math.cos(pitch) - up * math.sin(pitch))
        dx, dz = (self.brink - (camera.x, camera.z)).T
        distances, yaw = np.hypot(dx, dz), math.radians(camera.yaw)
        ahead = dz * math.cos(yaw) - dx * math.sin(yaw)
        return float(distances[ahead + 1 >= distances * math.cos(half_angle)].min(initial=math.inf)) - 1

    def _eye(self, random: Generator, i: int, k: int, stance: str) -> float | None:
        """The eye's height above the area's floor."""
        column = np.append(self.area.blocks[i, k], [AIR] * 3)
        solid, wet = IS_SOLID[column], IS_WATER[column]
        feet = int(self.area.ground[i, k]) + 1 - self.area.origin[1]
        if stance == "dive" and wet[feet : feet + 3].all():
            eye = random.uniform(feet + 1, feet + np.argmin(wet[feet:]) - 0.3)
            return round(eye, 2)
        if stance in ("top", "hover"):
            feet = int(np.flatnonzero(solid | wet).max(initial=feet - 1)) + 1
        if stance == "hover":
            return feet + EYE_HEIGHT + math.exp(random.uniform(0, math.log(40 if self.varied else 14)))
        if wet[feet]:  # come up to the surface, and climb onto any ice
            feet += int(np.argmin((solid | wet)[feet:]))
        swimming = feet > 1 and wet[feet - 2 : feet].all()
        eye = feet + (SWIMMING_EYE if swimming else EYE_HEIGHT - wet[feet - 1])
        return eye if not solid[feet] and column[int(eye)] == AIR else None

    def _pitch(self, random: Generator, stance: str, fov: float) -> float:
        if stance == "hover":
            pitch = random.normal(20, 16) if self.varied else random.normal(12, 8)
        elif self.varied and (fov < 50 or random.random() < 0.4):  # a narrow view is any part of a wide one
            pitch = random.normal(8, 17)
        else:
            pitch = random.normal(1, 3)
        return min(max(pitch, -60), 85)


def varied_fov(random: Generator, usual: float) -> float:
    """Mostly the usual view; some as players set it; and narrow ones, like crops of a large screenshot."""
    roll = random.random()
    if roll < 0.5:
        return usual
    return round(
        random.uniform(60, 110) if roll < 0.62 else math.exp(random.uniform(math.log(12), math.log(45)))
    )


def _dry(area: Area) -> NDArray[np.bool_]:
    above_ground = np.clip(area.ground.astype(int) + 1 - area.origin[1], 0, area.blocks.shape[2] - 1)
    return ~IS_WATER[np.take_along_axis(area.blocks, above_ground[:, :, None], axis=2)[:, :, 0]]


def _brink(area: Area) -> NDArray[np.float64]:
    """The (x, z) of the columns that border finished ones, but are unfinished or outside the area."""
    land = np.pad(area.finished, 2)
    beside_land = land[:-2, 1:-1] | land[2:, 1:-1] | land[1:-1, :-2] | land[1:-1, 2:]
    return np.argwhere(beside_land & ~land[1:-1, 1:-1]) + area.origin[::2] - 0.5
