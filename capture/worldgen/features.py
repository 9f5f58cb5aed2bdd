"""Everything but trees that grows or stands in the wild: plants, ice, boulders and reefs."""

import math
from random import Random

from .shapes import SIDES, Maker, Shape, disc, square

CORALS = ("tube", "brain", "bubble", "fire", "horn")


def single(*blocks: str) -> Maker:
    """One block, any of these."""
    return lambda random: Shape({(0, 0, 0): random.choice(blocks)})


def tall(plant: str) -> Maker:
    return lambda _: Shape({(0, 0, 0): f"{plant}[half=lower]", (0, 1, 0): f"{plant}[half=upper]"})


def stalk(block: str, shortest: int, tallest: int, tip: tuple[str, ...] = ()) -> Maker:
    """A stack of one block, more often short than tall, and then the blocks of `tip`."""

    def make(random: Random) -> Shape:
        stack = [block] * random.randint(shortest, random.randint(shortest, tallest)) + list(tip)
        return Shape({(0, y, 0): piece for y, piece in enumerate(stack)})

    return make


def bed(block: str, smallest: int, largest: int) -> Maker:
    """A round patch of other ground."""
    return lambda random: Shape(soil=dict.fromkeys(disc(random.randint(smallest, largest)), block))


def boulder(random: Random) -> Shape:
    rock = Shape()
    for _ in range(3):
        x, y, z = (random.randint(-1, 0) for _ in "xyz")
        for dy in (-1, 0, 1):
            for dx, dz in disc(random.choice((1, 1.5)) - abs(dy) / 2):
                rock.add("mossy_cobblestone", x + dx, y + dy, z + dz)
    return rock


def ice_spike(random: Random, stem: int = 0) -> Shape:
    """A cone on a short neck; or, on a long `stem`, a spearhead."""
    spike, height = Shape(), random.randint(7, 10)
    radius, base = height // 4 + random.randint(0, 1), stem + random.randint(-1, 2)
    if stem:
        radius = max(radius, 2)
    for y in range(height):
        reach = radius * (1 - y / height)
        edge = math.ceil(reach)
        for x, z in square(edge):
            inside = math.hypot(abs(x) - 0.25, abs(z) - 0.25) <= reach or x == z == 0
            if inside and (edge not in (abs(x), abs(z)) or random.random() < 0.75):
                spike.fill("packed_ice", [x], [base + y, base - y] if edge > 1 else [base + y], [z])
    for x, z in disc(random.choice((1, 1.5)) if radius > 1 else 0):
        spike.fill("packed_ice", [x], range(base), [z])
        spike.footings[x, z] = "packed_ice"
    return spike


def tall_ice_spike(random: Random) -> Shape:
    return ice_spike(random, stem=random.randint(10, 39))


def iceberg(random: Random) -> Shape:
    """A lumpy dome over the water line and a shallower one under it."""
    berg, height = Shape(), random.randint(3, 17)
    width = min(max(height + random.randint(-4, 6), 3), 11)
    ice, snowy = "blue_ice" if random.random() < 0.08 else "packed_ice", random.random() < 0.3
    stretch = random.uniform(0.6, 1)
    for x, z in square(width):
        bulk = 1 - (math.hypot(x / stretch, z) / width) ** 1.5 - random.uniform(0, 0.15)
        if bulk > 0:
            top = int(height * bulk)
            berg.fill(ice, [x], range(-2 - top // 2, top), [z])
            if snowy and top > height / 2:
                berg.fill("snow_block", [x], (top - 1, top), [z])
    return berg


def reef(random: Random) -> Shape:
    """Arms of coral that wander up and out from one foot."""
    coral, kind = Shape(), random.choice(CORALS)
    for dx, dz in random.sample(list(SIDES.values()), random.randint(2, 4)):
        x = y = z = 0
        for _ in range(random.randint(3, 7)):
            coral.blocks[x, y, z] = f"{kind}_coral_block"
            x, y, z = (x + dx, y, z + dz) if random.random() < 0.4 else (x, y + 1, z)
        coral.add(f"{random.choice(CORALS)}_coral", x, y, z)
    return coral
