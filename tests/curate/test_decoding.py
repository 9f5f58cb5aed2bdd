import io

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from mcfill.curate import decoding

PIXELS = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)


def png_with_text(keyword, text):
    file, info = io.BytesIO(), PngImagePlugin.PngInfo()
    info.add_text(keyword, text)
    Image.fromarray(PIXELS).save(file, "PNG", pnginfo=info)
    return file.getvalue()


def test_a_remark_such_as_captures_carry_keeps_the_short_cut(monkeypatch):
    monkeypatch.setattr(decoding, "decode_image", lambda *_: pytest.fail("the slow loader ran"))
    assert np.array_equal(decoding.decode_pixels(png_with_text("mcfill", "{}"), "frame"), PIXELS)
