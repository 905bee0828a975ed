"""Bytes and planes into a stream, and out of it again in the same order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernel import Machine
from .guesses import MARGIN, MATERIALS, Model, code_plane, code_text
from .mixing import is_spent, prepare
from .ranges import HELD_BYTES, begin, end
from .rehearsal import HEADERS


class _Coder:
    """A writer gets back what it gave, and a reader gets what was written in place of zeros."""

    def __init__(self, stream: bytes, is_reading: bool) -> None:
        self._model = model = Model(Machine())
        prepare(model)
        model.allocate("stream", len(stream))[:] = np.frombuffer(stream, np.uint8)
        model.room, model.is_reading = len(stream), is_reading
        model.machine.run(begin, model)
        model.is_rehearsing = True
        self._code_text(HEADERS)
        model.is_rehearsing = False

    def _code_text(self, text: bytes) -> bytes:
        model = self._model
        model.allocate("text", len(text))[:] = np.frombuffer(text, np.uint8)
        model.machine.run(code_text, model, len(text))
        return bytes(model.text)

    def _code_plane(self, plane: NDArray[Any]) -> NDArray[Any]:
        """All are of one shape, with items of one byte or two."""
        model, (height, width), unsigned = self._model, plane.shape, f"u{plane.itemsize}"
        if not model.planes:
            model.stride = width + 2 * MARGIN
            for name in ("plane", "materials"):
                model.allocate(name, MARGIN + height, model.stride)
        for name in ("calm_cells", "surprises"):
            model.allocate(name, MATERIALS)
        inside = np.asarray(model.plane).reshape(-1, model.stride)[MARGIN:, MARGIN:-MARGIN]
        inside[:] = plane.view(unsigned)
        model.machine.run(code_plane, model, height, 8 * plane.itemsize)
        if not model.planes:
            np.asarray(model.materials)[:] = model.plane
        model.planes += 1
        return inside.astype(unsigned).view(plane.dtype)


class Encoder(_Coder):
    def __init__(self, most_bytes: int) -> None:
        super().__init__(bytes(most_bytes), is_reading=False)

    def write(self, text: bytes) -> None:
        self._code_text(text)

    def write_plane(self, plane: NDArray[Any]) -> None:
        self._code_plane(plane)

    def finish(self) -> bytes | None:
        """None if it has run out of room."""
        model = self._model
        model.machine.run(end, model)
        return None if is_spent(model) or model.at > model.room else bytes(model.stream[: model.at])


class Decoder(_Coder):
    def __init__(self, stream: bytes) -> None:
        super().__init__(stream, is_reading=True)

    def read(self, count: int) -> bytes:
        text = self._code_text(bytes(count))
        self._check()
        return text

    def read_plane(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
        plane = self._code_plane(np.zeros(shape, dtype))
        self._check()
        return plane

    def is_at_end(self) -> bool:
        return self._model.at == self._model.room + HELD_BYTES - 1

    def _check(self) -> None:
        if is_spent(self._model):
            raise ValueError("it holds less than its header says")
