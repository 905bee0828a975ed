"""A PNG encoder that needs only zlib, and so runs in the browser too."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOR_TYPES = {3: 2, 4: 6}  # by the number of channels


def png(pixels: NDArray[np.uint8]) -> bytes:
    """Encode an array [y, x, channel] of RGB or RGBA."""
    is_bytes = isinstance(pixels, np.ndarray) and pixels.dtype == np.uint8
    if not (is_bytes and pixels.ndim == 3 and pixels.shape[2] in COLOR_TYPES and pixels.size):
        raise ValueError("pixels must be a uint8 array [y, x, 3 or 4] with at least one pixel")
    height, width, channels = pixels.shape
    # Each row opens with its filter, 0 for none: few flat colours deflate best as they are.
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", width, height, 8, COLOR_TYPES[channels], 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND")
    return SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
