"""Animated GIFs. Pillow writes them, so this is for CPython only."""

import io
import zlib

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLORS = 255  # which leaves one to mean "as in the frame before"
SAMPLED_FRAMES = 12
UNSEEN_CHANGE = 5  # of 255: a pixel keeps its colour until a channel has moved farther than this


class Animation:
    """Frames wait, compressed, until all are in and one palette can be chosen for them."""

    def __init__(self, frames_per_second: float) -> None:
        self._frames_per_second = frames_per_second
        self._frames: list[bytes] = []
        self._shown: NDArray[np.uint8] = np.zeros((0, 0, 3), np.uint8)

    def add(self, pixels: NDArray[np.uint8]) -> None:
        """Flickering light alters most pixels a little; holding those still keeps a GIF small."""
        colors = pixels[..., :3]
        if self._frames:
            red, green, blue = np.moveaxis(abs(colors.astype(np.int16) - self._shown), 2, 0)
            moved = np.maximum(np.maximum(red, green), blue) > UNSEEN_CHANGE
            self._shown[moved] = colors[moved]
        else:
            self._shown = colors.copy()
        self._frames.append(zlib.compress(self._shown.tobytes(), 1))

    def gif(self) -> bytes:
        count, palette = len(self._frames), self._palette()
        first, *rest = (
            Image.fromarray(self._frame(n)).quantize(palette=palette, dither=Image.Dither.NONE)
            for n in range(count)
        )
        # A GIF counts in hundredths of a second; rounding the running total keeps it in time.
        ends = np.rint(np.arange(count + 1) * 100 / self._frames_per_second).astype(int) * 10
        file = io.BytesIO()
        first.save(
            file,
            "GIF",
            save_all=True,
            append_images=rest,
            duration=np.diff(ends).tolist(),
            loop=0,
            palette=bytes(palette.getpalette() or []),
            optimize=True,
        )
        return file.getvalue()

    def _frame(self, number: int) -> NDArray[np.uint8]:
        data = zlib.decompress(self._frames[number])
        return np.frombuffer(data, np.uint8).reshape(self._shown.shape)

    def _palette(self) -> Image.Image:
        """Counts are flattened by a square root, or the sky would leave no colours for a spark."""
        count = len(self._frames)
        numbers = np.linspace(0, count - 1, min(count, SAMPLED_FRAMES)).astype(int).tolist()
        packed = [self._frame(n).reshape(-1, 3) @ np.array([1, 1 << 8, 1 << 16]) for n in numbers]
        colors, counts = np.unique(np.concatenate(packed), return_counts=True)
        sample = np.repeat(colors, np.sqrt(counts).astype(np.intp)).astype("<u4")
        image = Image.fromarray(sample.view(np.uint8).reshape(1, -1, 4)[..., :3])
        return image.quantize(COLORS, Image.Quantize.MEDIANCUT, kmeans=1000)
