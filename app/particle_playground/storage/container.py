"""The outside of a scene file: a preamble, then a JSON header and named arrays, compressed."""

import json
import math
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common import checks
from . import edges
from .coding import Decoder, Encoder
from .phrases import PHRASES

FAST, USUAL = 1, 6  # levels of deflation
MAGIC, VERSION = b"\x89PPS\r\n\x1a\n", 2
PREAMBLE = struct.Struct("<8sHIII")  # magic, version, bytes of stream and header, stream's CRC
START = PREAMBLE.size + 4  # a CRC-32 follows, so that a damaged version is not taken for a new one
MAX_HEADER_BYTES, MAX_FILE_BYTES = 16 << 20, 256 << 20
STEP_BYTES = 64 << 10  # deflated at a time
CODED = b"\0"  # begins a stream of `coding`, as it does none of zlib
TYPES = {
    "u8": "u1",
    "i8": "i1",
    "u16": "<u2",
    "i16": "<i2",
    "i32": "<i4",
    "f32": "<f4",
    "f64": "<f8",
}
TYPE_NAMES = {np.dtype(code): name for name, code in TYPES.items()}

# The arrays that a file may hold: each one's type and shape.
Expected = dict[str, tuple[str, tuple[int, ...]]]
Named = Iterable[tuple[str, NDArray[Any]]]


def shuffled(array: NDArray[Any]) -> bytes:
    """Every item's first byte, then every second byte, and so on: like bytes deflate better."""
    items = np.ascontiguousarray(array).reshape(-1, 1).view(np.uint8)
    return items.T.tobytes()


def unshuffled(data: bytes, dtype: np.dtype[Any]) -> NDArray[Any]:
    rows = np.frombuffer(data, np.uint8).reshape(dtype.itemsize, -1)
    return np.stack(list(rows), axis=1).view(dtype).reshape(-1)


def pack(header: dict[str, Any], arrays: Named, level: int) -> Iterator[bytes]:
    """Yields no bytes after each short step of the work, and the file after the last.

    Arrays of nothing but zeros are left out. `level` is FAST or USUAL.
    """
    listed, parts = [], []
    for name, array in arrays:
        yield b""
        if array.view(np.uint8).any():
            listed.append(_entry(name, array))
            parts.append(shuffled(array))
    text = _text(header, listed)
    strategy = zlib.Z_RLE if level == FAST else zlib.Z_DEFAULT_STRATEGY
    deflater, pieces = zlib.compressobj(level, strategy=strategy), []
    for part in (text, *parts):  # each gets a block, and so a Huffman code, of its own
        for start in range(0, len(part), STEP_BYTES):
            yield b""
            pieces.append(deflater.compress(part[start : start + STEP_BYTES]))
        pieces.append(deflater.flush(zlib.Z_BLOCK))
    yield _sealed(b"".join([*pieces, deflater.flush()]), len(text))


def pack_tightly(header: dict[str, Any], arrays: Named, most_bytes: int) -> bytes | None:
    """The same in far fewer bytes, and far more slowly. None if it takes more than so many."""
    kept = {name: array for name, array in arrays if array.view(np.uint8).any()}
    text = _text(header, [_entry(*each) for each in kept.items()])
    encoder = Encoder(most_bytes - START - len(CODED))
    encoder.write(text)
    for name, array in kept.items():
        if _is_plane(name, array.dtype):
            encoder.write_plane(array)
        else:
            encoder.write(shuffled(array))
    stream = encoder.finish()
    return stream and _sealed(CODED + stream, len(text))


def _is_plane(name: str, dtype: np.dtype[Any]) -> bool:
    return name.startswith("cell.") and dtype.itemsize <= 2


def _entry(name: str, array: NDArray[Any]) -> list[object]:
    return [name, TYPE_NAMES[array.dtype], 0]


def _text(header: dict[str, Any], listed: list[list[object]]) -> bytes:
    return json.dumps(header | {"arrays": listed}, separators=(",", ":"), allow_nan=False).encode()


def _sealed(stream: bytes, header_bytes: int) -> bytes:
    preamble = PREAMBLE.pack(MAGIC, VERSION, len(stream), header_bytes, zlib.crc32(stream))
    return preamble + zlib.crc32(preamble).to_bytes(4, "little") + stream


def without_tail(data: bytes) -> bytes:
    """Up to where its preamble says that it ends."""
    return data[: START + PREAMBLE.unpack_from(data)[2]] if len(data) > START else data


def check_preamble(data: bytes, what: str) -> int:
    """Returns the size of the header. `what` is the visitor's word for the data."""
    if not data:
        raise ValueError(f"the {what} is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ValueError(f"this is not a Particle Playground {what}")
    if len(data) < START:
        raise ValueError(f"the {what} is truncated: it has only {len(data)} bytes")
    _, version, stream_bytes, header_bytes, stream_checksum = PREAMBLE.unpack_from(data)
    checksum = int.from_bytes(data[PREAMBLE.size : START], "little")
    if checksum != zlib.crc32(data[: PREAMBLE.size]) or version == 0:
        raise ValueError(f"the {what} is damaged: its preamble fails its check")
    if version > VERSION:
        raise ValueError(
            f"the {what} is from a newer release: it has version {version}, "
            f"and this release reads up to {VERSION}"
        )
    whole = START + stream_bytes
    if whole > MAX_FILE_BYTES or header_bytes > MAX_HEADER_BYTES:
        raise ValueError(f"the {what} is too large: it says that it is larger than any scene")
    if len(data) < whole:
        raise ValueError(f"the {what} is truncated: it has {len(data)} of its {whole} bytes")
    if len(data) > whole:
        raise ValueError(f"the {what} is damaged: {len(data) - whole} bytes follow its end")
    if stream_checksum != zlib.crc32(memoryview(data)[START:]):
        raise ValueError(f"the {what} is damaged: its content fails its check")
    return int(header_bytes)


class Inflater:
    def __init__(self, stream: bytes) -> None:
        self._inflater, self._left = zlib.decompressobj(zdict=PHRASES), stream

    def read(self, count: int) -> bytes:
        data = self._inflate(count) if count else b""  # to zlib, a limit of 0 means none
        if len(data) < count:
            raise ValueError("it holds less than its header says")
        return data

    def is_at_end(self) -> bool:
        return not self._inflate(1) and self._inflater.eof and not self._inflater.unused_data

    def _inflate(self, most: int) -> bytes:
        try:
            data = self._inflater.decompress(self._left, most)
        except zlib.error:
            raise ValueError("its compressed data fails its check") from None
        self._left = self._inflater.unconsumed_tail
        return data


class Reader:
    """Unpacks no more than it is asked for, so the header is judged before the arrays cost."""

    def __init__(self, data: bytes, header_bytes: int) -> None:
        stream = data[START:]
        self._source = Decoder(stream[1:]) if stream.startswith(CODED) else Inflater(stream)
        text = self._source.read(header_bytes)
        try:
            self.header = json.loads(checks.shallow(text.decode()))
        except ValueError:
            raise ValueError("its header is not JSON") from None

    def arrays(self, listed: list[Any], expected: Expected) -> dict[str, NDArray[Any]]:
        """All the expected arrays, with zeros for those that are not listed."""
        missing = dict(expected)
        for entry in listed:
            is_entry = isinstance(entry, list) and len(entry) >= 3 and entry[3:] in ([], ["edges"])
            name, kind, runs = entry[:3] if is_entry else [None] * 3
            if not isinstance(name, str) or name not in missing or kind != missing[name][0]:
                raise ValueError(f"the array {entry!r:.40} is unknown, or is listed twice")
            checks.whole("an array's runs", runs, 0, math.prod(missing.pop(name)[1]))
        found = {name: np.zeros(shape, TYPES[kind]) for name, (kind, shape) in missing.items()}
        for name, kind, count, *as_edges in listed:
            shape, dtype = expected[name][1], np.dtype(TYPES[kind])
            if isinstance(self._source, Decoder) and _is_plane(name, dtype):
                found[name] = self._source.read_plane(shape, dtype)
            else:
                found[name] = (self._outlined if as_edges else self._array)(kind, shape, count)
        if not self._source.is_at_end():
            raise ValueError("it does not end where its header says")
        return found

    def _array(self, kind: str, shape: tuple[int, ...], runs: int) -> NDArray[Any]:
        count = math.prod(shape)
        values = self._items(kind, runs or count)
        if runs:
            lengths = self._items("i32", runs)
            if lengths.min() < 1 or lengths.sum(dtype=np.int64) != count:
                raise ValueError("an array's runs do not add up to its size")
            values = np.repeat(values, lengths)
        return values.reshape(shape)

    def _outlined(self, kind: str, shape: tuple[int, ...], count: int) -> NDArray[Any]:
        if len(shape) != 2 or not count:
            raise ValueError("only a plane of cells has edges, and it has at least one")
        values, gaps, lengths = (self._items(each, count) for each in (kind, "i32", "i32"))
        cells = int(lengths.sum(dtype=np.int64))
        if lengths.min() < 1 or cells > math.prod(shape):
            raise ValueError("an array's edges do not fit its size")
        steps = self._items("i8", cells - count)
        return edges.fill(edges.Edges(values, gaps, lengths, steps), *shape)

    def _items(self, kind: str, count: int) -> NDArray[Any]:
        dtype = np.dtype(TYPES[kind])
        return unshuffled(self._source.read(count * dtype.itemsize), dtype)
