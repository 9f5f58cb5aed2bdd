"""Which split a frame belongs to: a matter of its world's seed and its map region, and nothing else."""

import hashlib

SHARES = {"train": 0.8, "val": 0.1, "test": 0.1}

REGION = 2048  # blocks a side; region (0, 0) is centred on the world's origin
# How far inside its region a site must lie. A train site and a held-out one are then 576 blocks apart,
# more than twice what any camera sees. The held-out side bears most of it, since train needs more land.
MARGINS = {"train": 64, "val": 512, "test": 512}


def split_of(seed: int | str | None, x: float, z: float) -> str:
    """The split of a frame taken at (x, z). The region around the origin is always for training."""
    region = [int((coordinate + REGION // 2) // REGION) for coordinate in (x, z)]
    if region == [0, 0]:
        return "train"
    digest = hashlib.sha256(f"{seed} {region}".encode()).digest()
    roll = int.from_bytes(digest[:4]) / 2**32
    return "test" if roll < SHARES["test"] else "val" if roll < SHARES["test"] + SHARES["val"] else "train"


def lies_well_inside(split: str, seed: int | str | None, x: int, z: int) -> bool:
    """Whether a site is in `split`, and too far from any other split's sites to share land with them."""
    reaches = (-MARGINS[split], MARGINS[split])
    return all(split_of(seed, x + dx, z + dz) == split for dx in reaches for dz in reaches)
