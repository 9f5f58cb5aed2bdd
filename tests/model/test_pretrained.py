"""The shipped weights really fill."""

import cv2
import numpy as np
import pytest
from skimage import data

from mcfill.core.images import find_images, read_square
from mcfill.core.masks import box_mask
from mcfill.model import load
from mcfill.model.psnr import hole_psnr

HOLE = box_mask([(44, 40, 40, 48)], (128, 128))


def score_and_detail(filler, images):
    """The mean hole PSNR, and the fine detail in the hole as a share of the truth's."""
    fills = load(filler, device="cpu").fill_batch(images, np.stack([HOLE] * len(images)))
    ours, truth = (
        np.mean([np.abs(cv2.Laplacian(image, cv2.CV_32F))[46:82, 50:78] for image in batch])
        for batch in (fills, images)
    )
    return np.mean(
        [hole_psnr(image, fill, HOLE) for image, fill in zip(images, fills, strict=True)]
    ), ours / truth


def test_it_carries_a_horizon_and_bricks_through_a_hole(scene):
    horizons = np.stack([scene(256, 128, pixel=2, seed=seed)[4 * seed :][:128] for seed in range(3)])
    bricks = np.dstack([data.brick()[::2, ::2][:128, :128]] * 3)[None]
    for images in (horizons, bricks):
        (ours, detail), (telea, _) = (score_and_detail(filler, images) for filler in ("pretrained", "telea"))
        assert ours > telea + 1 and 0.4 < detail < 1.5


@pytest.mark.parametrize(
    ("filler", "lead", "least_detail"),
    [("pretrained", 1.5, 0.5), ("pretrained-autoencoder", 0.5, 0), ("pretrained-two-stage", 0, 0.4)],
)
def test_it_beats_patchmatch_on_real_screenshots(filler, lead, least_detail, shared):
    files = find_images(shared / "screenshots/landscapes/train")[::200]
    images = np.stack([read_square(file, 128) for file in files])
    (ours, detail), (theirs, _) = (score_and_detail(name, images) for name in (filler, "patchmatch"))
    assert ours > theirs + lead and detail > least_detail
