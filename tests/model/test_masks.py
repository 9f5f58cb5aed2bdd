import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from mcfill.model.masks import MAKERS, border, squares


def seeded(seed=0):
    return torch.Generator().manual_seed(seed)


@given(
    st.sampled_from(list(MAKERS)), st.integers(1, 9), st.sampled_from([32, 48, 128]), st.integers(0, 2**32)
)
def test_every_picture_gets_a_hole_that_follows_from_the_seed(kind, count, size, seed):
    holes = MAKERS[kind](count, size, seeded(seed))
    assert holes.shape == (count, size, size) and holes.dtype == torch.bool
    assert holes.flatten(1).any(1).all() and not holes.flatten(1).all(1).any()
    assert torch.equal(holes, MAKERS[kind](count, size, seeded(seed)))


def test_squares_have_sides_of_16_to_64_and_reach_every_edge():
    holes = squares(1000, 128, seeded(), most=1)
    heights, widths = holes.any(2).sum(1), holes.any(1).sum(1)
    assert torch.equal(heights, widths) and torch.equal(holes.sum((1, 2)), heights**2)
    assert (heights.min(), heights.max()) == (16, 64)
    covered = holes.any(0)
    assert covered[0].any() and covered[-1].any() and covered[:, 0].any() and covered[:, -1].any()


@pytest.mark.parametrize("size", [32, 128])
def test_border_holes_touch_an_edge(size):
    assert all(hole[[0, -1]].any() or hole[:, [0, -1]].any() for hole in border(100, size, seeded()))
