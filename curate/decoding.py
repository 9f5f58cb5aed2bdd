"""A file's pixels, as core.images reads them. Decoding takes most of the time, so PNGs get a short cut."""

import contextlib
import struct

import kornia_rs
import numpy as np
from numpy.typing import NDArray

from ..core.images import MAX_PIXELS, decode_image, to_rgb

PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
PNG_HEADER = struct.Struct(">16xIIBB")  # width, height, bits a channel, colour type
COLOUR_TYPES = {2: "rgb", 6: "rgba"}
# Any other chunk may turn the picture, change its channels, or be refused by the usual loader alone.
PLAIN_CHUNKS = {b"IHDR", b"IDAT", b"IEND", b"sRGB", b"gAMA", b"cHRM", b"pHYs", b"sBIT", b"bKGD", b"tIME"}
TEXTS_THAT_TURN = (b"exif", b"Raw profile", b"XML:")  # keywords under which Pillow looks for an orientation


def decode_pixels(data: bytes, name: object) -> NDArray[np.uint8]:
    """HxWx3 or HxWx4, upright. `name` is for messages."""
    with contextlib.suppress(Exception):  # all that kornia raises; the usual loader then says what is wrong
        width, height, bits, colour_type = PNG_HEADER.unpack_from(data)
        is_plain = data.startswith(PNG_START) and bits == 8 and colour_type in COLOUR_TYPES
        if is_plain and width * height <= MAX_PIXELS and not _has_unusual_chunk(data):
            return kornia_rs.io.decode_image_png_u8(data, (height, width), COLOUR_TYPES[colour_type])
    return np.asarray(to_rgb(decode_image(data, name)))


def _has_unusual_chunk(data: bytes) -> bool:
    start = 8
    while start < len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        is_remark = kind == b"tEXt" and not data.startswith(TEXTS_THAT_TURN, start + 8)
        if kind not in PLAIN_CHUNKS and not is_remark:
            return True
        start += length + 12  # its length, kind and checksum take 4 bytes each
    return False
