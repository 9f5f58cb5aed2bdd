"""Reads the chunks of an Anvil region file, r.X.Z.mca, which holds 32 x 32 of them."""

import struct
import zlib
from typing import IO

import lz4.block
import numpy as np
from numpy.typing import NDArray

from .nbt import Damaged, PastLimit

SIDE = 32  # chunks along a region's side
SECTOR = 4096  # bytes
HEADER_BYTES = 2 * SECTOR  # where each chunk lies, then when it was saved
MAX_CHUNK_BYTES = 32 << 20  # packed or unpacked; a chunk of untouched land unpacks to about 50 KB

GZIP, ZLIB, UNCOMPRESSED, LZ4 = 1, 2, 3, 4
IN_OWN_FILE = 128  # added to the compression when a chunk of over 1 MB lies in c.X.Z.mcc
CHUNK_HEADER = struct.Struct(">IB")  # length, compression

LZ4_HEADER = struct.Struct("<8sBII4x")  # magic, method, packed size, unpacked size, checksum
LZ4_MAGIC, LZ4_STORED, LZ4_METHOD_BITS = b"LZ4Block", 0x10, 0xF0


def chunk_offsets(header: bytes) -> NDArray[np.int64]:
    """[z, x]: the byte at which each chunk starts, or 0 if the region lacks it."""
    table = header[:SECTOR].ljust(SECTOR, b"\0")  # the game leaves empty region files about
    return (np.frombuffer(table, ">u4").astype(np.int64) >> 8).reshape(SIDE, SIDE) * SECTOR


def read_packed(file: IO[bytes], offset: int) -> tuple[int, bytes]:
    """The compression and the compressed bytes of the chunk at `offset`."""
    file.seek(offset)
    header = file.read(CHUNK_HEADER.size)
    if len(header) < CHUNK_HEADER.size:
        raise Damaged("it lies past the end of its region file")
    length, compression = CHUNK_HEADER.unpack(header)
    if not 0 < length <= MAX_CHUNK_BYTES:
        raise Damaged(f"its length is given as {length:,} bytes")
    return compression, file.read(length - 1)


def unpack(compression: int, packed: bytes) -> bytes:
    """Decompress, and stop at the size limit whatever the data claims."""
    if compression in (GZIP, ZLIB):
        data = _inflate(packed)
    elif compression == LZ4:
        data = _unpack_lz4(packed)
    elif compression == UNCOMPRESSED:
        data = packed
    else:
        raise Damaged(f"its compression, type {compression}, is not one of the game's")
    _check_size(len(data))
    return data


def _check_size(size: int) -> None:
    if size > MAX_CHUNK_BYTES:
        raise PastLimit(f"it unpacks to more than {MAX_CHUNK_BYTES >> 20} MB, which is the limit")


def _inflate(packed: bytes) -> bytes:
    inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)  # 32: either header, gzip's or zlib's
    try:
        data = inflater.decompress(packed, MAX_CHUNK_BYTES + 1)
    except zlib.error:
        raise Damaged("its compressed data is corrupt") from None
    if not inflater.eof and len(data) <= MAX_CHUNK_BYTES:
        raise Damaged("its compressed data is cut short")
    return data


def _unpack_lz4(packed: bytes) -> bytes:
    """The game writes lz4-java's stream of blocks, not the standard LZ4 frame. An empty block ends it."""
    data, position = bytearray(), 0
    try:
        while True:
            magic, method, packed_size, size = LZ4_HEADER.unpack_from(packed, position)
            if magic != LZ4_MAGIC:
                raise Damaged("its compressed data is corrupt")
            if size == 0:
                return bytes(data)
            _check_size(len(data) + size)
            start = position + LZ4_HEADER.size
            position = start + packed_size
            block = packed[start:position]
            data += block if method & LZ4_METHOD_BITS == LZ4_STORED else lz4.block.decompress(block, size)
    except (struct.error, lz4.block.LZ4BlockError):
        raise Damaged("its compressed data is corrupt") from None
