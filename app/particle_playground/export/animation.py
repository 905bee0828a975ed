"""Animated GIFs. Pillow compresses them, so this is for CPython only."""

import struct
import zlib
from collections.abc import Callable, Iterator
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

COLORS = 255
UNCHANGED = COLORS  # the one index that is left means "as in the frame before"
SAMPLED_FRAMES = 12
UNSEEN_CHANGE = 5  # of 255: a pixel keeps its colour until a channel has moved farther than this
LONGEST_DELAY = 65_535  # in hundredths of a second, as a GIF counts
FULL_PALETTE, LEAVE_IN_PLACE = 0xF7, 1
LOOP_FOR_EVER, TRAILER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0", b";"


class Animation:
    """Frames wait in a scratch file until all are in and one palette can be chosen for them."""

    def __init__(self, frames_per_second: float, scratch: IO[bytes]) -> None:
        self._frames_per_second, self._scratch = frames_per_second, scratch
        self._offsets = [0]
        self._shown: NDArray[np.uint8] = np.zeros((0, 0, 3), np.uint8)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def add(self, pixels: NDArray[np.uint8]) -> None:
        """Flickering light alters most pixels a little; holding those still keeps a GIF small."""
        colors = pixels[..., :3]
        if len(self):
            red, green, blue = np.moveaxis(abs(colors.astype(np.int16) - self._shown), 2, 0)
            moved = np.maximum(np.maximum(red, green), blue) > UNSEEN_CHANGE
            self._shown[moved] = colors[moved]
        else:
            self._shown = colors.copy()
        self._scratch.write(zlib.compress(self._shown.tobytes(), 1))
        self._offsets.append(self._scratch.tell())

    def gif(self, tell: Callable[[float], None] = lambda share: None) -> Iterator[bytes]:
        """The file, a piece at a time: Pillow's own `save` would hold every frame in memory.

        `tell` is given the share of the frames that are done.
        """
        palette, (height, width, _) = self._palette(), self._shown.shape
        yield b"GIF89a" + struct.pack("<HHBxx", width, height, FULL_PALETTE)
        yield bytes(palette.getpalette() or []).ljust(3 * 256, b"\0") + LOOP_FOR_EVER
        before = np.full((height, width), UNCHANGED, np.uint8)
        for indices, delay in self._stills(palette, tell):
            yield from _difference(before, indices, delay)
            before = indices
        yield TRAILER

    def _stills(
        self, palette: Image.Image, tell: Callable[[float], None]
    ) -> Iterator[tuple[NDArray[np.uint8], int]]:
        """Each picture and its delay. Frames that are alike are one, while a delay can say so."""
        # Rounding the running total keeps it in time.
        ends = np.rint(np.arange(len(self) + 1) * 100 / self._frames_per_second).astype(int)
        first, *delays = np.diff(ends).tolist()
        held, held_for = self._indices(0, palette), first
        for number, delay in enumerate(delays, 1):
            tell(number / len(self))
            indices = self._indices(number, palette)
            if held_for + delay > LONGEST_DELAY or not np.array_equal(indices, held):
                yield held, held_for
                held, held_for = indices, 0
            held_for += delay
        yield held, held_for

    def _indices(self, number: int, palette: Image.Image) -> NDArray[np.uint8]:
        image = Image.fromarray(self._frame(number))
        return np.asarray(image.quantize(palette=palette, dither=Image.Dither.NONE))

    def _frame(self, number: int) -> NDArray[np.uint8]:
        start, end = self._offsets[number : number + 2]
        self._scratch.seek(start)
        data = zlib.decompress(self._scratch.read(end - start))
        return np.frombuffer(data, np.uint8).reshape(self._shown.shape)

    def _palette(self) -> Image.Image:
        """Counts are flattened by a square root, or the sky would leave no colours for a spark."""
        count = len(self)
        numbers = np.linspace(0, count - 1, min(count, SAMPLED_FRAMES)).astype(int).tolist()
        packed = [self._frame(n).reshape(-1, 3) @ np.array([1, 1 << 8, 1 << 16]) for n in numbers]
        colors, counts = np.unique(np.concatenate(packed), return_counts=True)
        sample = np.repeat(colors, np.sqrt(counts).astype(np.intp)).astype("<u4")
        image = Image.fromarray(sample.view(np.uint8).reshape(1, -1, 4)[..., :3])
        return image.quantize(COLORS, Image.Quantize.MEDIANCUT, kmeans=1000)


def _difference(before: NDArray[np.uint8], after: NDArray[np.uint8], delay: int) -> list[bytes]:
    """A GIF's frame, which draws only the box in which something has changed."""
    changed = before != after
    box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    patch = Image.fromarray(np.where(changed, after, np.uint8(UNCHANGED))).crop(box)
    return GifImagePlugin.getdata(
        patch, box[:2], duration=10 * delay, transparency=UNCHANGED, disposal=LEAVE_IN_PLACE
    )
