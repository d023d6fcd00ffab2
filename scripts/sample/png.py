"""A minimal PNG writer."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(colours: NDArray[np.int64]) -> bytes:
    """An 8-bit RGB image from a row x column array of 0xRRGGBB."""
    height, width = colours.shape
    pixels = ((colours[:, :, None] >> np.array([16, 8, 0])) & 0xFF).astype(np.uint8)
    unfiltered = b"".join(b"\0" + row.tobytes() for row in pixels)
    return (b"\x89PNG\r\n\x1a\n"
            + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + _chunk(b"IDAT", zlib.compress(unfiltered, 9)) + _chunk(b"IEND", b""))
