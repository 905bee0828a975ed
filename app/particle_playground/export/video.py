"""MP4 and WebM, encoded a frame at a time by PyAV, which is an optional extra."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import numpy as np

from ..common.pictures import Pixels

try:
    import av
    from av.video.reformatter import ColorRange, Colorspace
except ModuleNotFoundError as error:
    advice = 'A video needs PyAV: pip install "particle-playground[video]"'
    raise ModuleNotFoundError(advice, name=error.name) from None

# By suffix: the codec, its options, and the container's.
ENCODINGS = {
    ".mp4": ("libx264", {"crf": "16", "preset": "fast"}, {"movflags": "+faststart"}),
    ".webm": ("libvpx-vp9", {"crf": "20", "b": "0", "cpu-used": "4", "row-mt": "1"}, {}),
}
PIXEL_FORMAT = "yuv420p"  # the one that every player knows; it halves the colours' resolution
# Left unsaid, players guess from the size, and colours shift.
COLORS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "iec61966-2-1"}


def write_video(path: Path, pictures: Iterable[Pixels], size: tuple[int, int], fps: float) -> None:
    codec, options, packing = ENCODINGS[path.suffix.lower()]
    width, height = size
    with av.open(path, "w", container_options=packing) as container:
        stream = container.add_stream(
            codec, Fraction(fps).limit_denominator(1001), options | COLORS
        )
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = width + width % 2, height + height % 2
        stream.pix_fmt = PIXEL_FORMAT
        for pixels in pictures:
            even = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
            frame = av.VideoFrame.from_ndarray(even, "rgba").reformat(
                format=PIXEL_FORMAT,
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
            )
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
