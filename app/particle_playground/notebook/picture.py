"""A world's picture, compressed only when a front end lacks it."""

import io
import time

import numpy as np
from PIL import Image

from ..common import checks
from ..world import MAX_SCALE, World

USUAL_PIXELS = 960  # along the longer side, at most, unless the world has more cells
STILL_AFTER_SECONDS = 0.2


class Picture:
    """A JPEG while it moves, which is several times quicker and smaller; then an exact PNG."""

    def __init__(self, world: World, scale: int | None) -> None:
        usual = min(max(USUAL_PIXELS // max(world.size), 1), MAX_SCALE)
        self._world = world
        self._scale = checks.whole("scale", usual if scale is None else scale, 1, MAX_SCALE)
        self._pixels = world.render(self._scale)
        self._changed_at, self._is_exact = time.monotonic(), True
        self.version = 1

    @property
    def is_still(self) -> bool:
        return time.monotonic() - self._changed_at > STILL_AFTER_SECONDS

    def refresh(self, may_move: bool) -> None:
        pixels = self._world.render(self._scale)
        has_changed = not np.array_equal(pixels, self._pixels)
        if has_changed:
            self._pixels, self._changed_at = pixels, time.monotonic()
        is_exact = self.is_still or not may_move
        if has_changed or is_exact > self._is_exact:
            self._is_exact = is_exact
            self.version += 1

    def file(self) -> bytes:
        image, file = Image.fromarray(self._pixels), io.BytesIO()
        if self._is_exact:
            image.save(file, "PNG", compress_level=1)
        else:
            image.convert("RGB").save(file, "JPEG", quality=92, subsampling=0)
        return file.getvalue()
