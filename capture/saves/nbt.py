"""Reads NBT, the game's binary tree format, into dicts, lists, numbers, strings and numpy arrays."""

import struct
from typing import Any

import numpy as np

MAX_DEPTH = 256  # nested containers in real chunks reach about 30
MAX_TAGS = 500_000  # a chunk of untouched land has about 2,000

END, STRING, LIST, COMPOUND = 0, 8, 9, 10
NUMBERS = {tag: struct.Struct(">" + code) for tag, code in enumerate("bhiqfd", start=1)}
ARRAYS = {7: np.dtype("u1"), 11: np.dtype(">i4"), 12: np.dtype(">u8")}
TEXT_LENGTH, COUNT = struct.Struct(">H"), struct.Struct(">I")

Compound = dict[str, Any]


class Damaged(Exception):
    """Data that cannot be read. The message says what is wrong with it."""


class PastLimit(Damaged):
    """Data that would take more time or memory than anything that the game writes."""


def parse(data: bytes) -> Compound:
    """The root compound. Arrays are read-only views of `data`."""
    if data[:1] != bytes([COMPOUND]):
        raise Damaged("it is not NBT")
    reader = _Reader(data, position=1)
    try:
        reader.text()  # the root's name
        return reader.compound(depth=1)
    except (struct.error, IndexError):
        raise Damaged("its NBT is cut short") from None


class _Reader:
    def __init__(self, data: bytes, position: int) -> None:
        self.data, self.position = data, position
        self.tags_left = MAX_TAGS

    def value(self, tag: int, depth: int) -> Any:
        self.tags_left -= 1
        if self.tags_left < 0:
            raise PastLimit(f"its NBT has more than {MAX_TAGS:,} tags")
        if tag == STRING:
            return self.text()
        if tag in NUMBERS:
            return self.number(NUMBERS[tag])
        if tag in ARRAYS:
            return self.array(ARRAYS[tag])
        if depth >= MAX_DEPTH:
            raise PastLimit(f"its NBT is nested more than {MAX_DEPTH} deep")
        if tag == COMPOUND:
            return self.compound(depth + 1)
        if tag == LIST:
            item_tag = self.number(NUMBERS[1])
            return [self.value(item_tag, depth + 1) for _ in range(self.number(COUNT))]
        raise Damaged(f"its NBT has a tag of unknown type {tag}")

    def compound(self, depth: int) -> Compound:
        entries = {}
        while True:
            tag = self.data[self.position]
            self.position += 1
            if tag == END:
                return entries
            name = self.text()
            entries[name] = self.value(tag, depth)

    def number(self, layout: struct.Struct) -> Any:
        (number,) = layout.unpack_from(self.data, self.position)
        self.position += layout.size
        return number

    def text(self) -> str:
        """Java's UTF-8 differs from ours only for emoji and NUL, which no block or biome is named with."""
        start = self.position + TEXT_LENGTH.size
        self.position = start + TEXT_LENGTH.unpack_from(self.data, self.position)[0]
        return self.data[start : self.position].decode(errors="replace")

    def array(self, dtype: np.dtype) -> np.ndarray:
        count = self.number(COUNT)
        start, self.position = self.position, self.position + count * dtype.itemsize
        if self.position > len(self.data):
            raise Damaged("its NBT is cut short")
        return np.frombuffer(self.data, dtype, count, start)
