"""A run of a world as a GIF or a video. Pillow and PyAV are imported late: Pyodide has neither."""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ..common import checks
from ..common.pictures import Pixels
from ..world import MAX_SCALE, World
from .frames import frames, on_black
from .output import checked_output, draft_of
from .progress import Progress

SUFFIXES = ".gif", ".mp4", ".webm"
USUAL_SECONDS, SHORTEST_SECONDS, LONGEST_SECONDS = 6.0, 0.01, 3600
GIF_FPS, FASTEST_GIF_FPS, VIDEO_FPS, FASTEST_VIDEO_FPS = 20, 50, 30, 60
MAX_GIF_PIXELS = 1 << 30  # of all frames together, which wait on the disk
RUNNING_SHARE = 0.6  # of a GIF's progress bar; the rest is for compressing it


def record(
    world: World,
    file: str | os.PathLike[str],
    seconds: float = USUAL_SECONDS,
    *,
    fps: float | None = None,
    scale: int = 1,
    progress: bool = True,
) -> Path:
    """Run the world for `seconds`, hooks and all, and write that as a .gif, .mp4 or .webm."""
    if not isinstance(world, World):
        raise ValueError(f"world must be a World, not {world!r:.40}")
    recording = Recording(file, seconds, fps, scale)
    recording.make(world, shows_progress=checks.switch("progress", progress))
    return recording.path


class Recording:
    """Its settings are checked at once, before there need be a world."""

    def __init__(
        self, file: str | os.PathLike[str], seconds: float, fps: float | None, scale: int
    ) -> None:
        self.path = checked_output(file, SUFFIXES)
        self._is_gif = self.path.suffix.lower() == ".gif"
        usual = GIF_FPS if self._is_gif else VIDEO_FPS
        fastest = FASTEST_GIF_FPS if self._is_gif else FASTEST_VIDEO_FPS
        self._seconds = checks.number("seconds", seconds, SHORTEST_SECONDS, LONGEST_SECONDS)
        self._fps = checks.number("fps", usual if fps is None else fps, 1, fastest)
        self._scale = checks.whole("scale", scale, 1, MAX_SCALE)
        self._count = max(round(self._seconds * self._fps), 1)

    def make(self, world: World, start: float = 0, shows_progress: bool = True) -> None:
        write = self._write_gif if self._is_gif else self._write_video
        with Progress(shows_progress) as progress:
            with draft_of(self.path) as draft:
                write(draft, world, start, progress)
            progress.show(1)

    def _frames(
        self, world: World, start: float, tell: Callable[[float], None]
    ) -> Iterator[Pixels]:
        times = [start + number / self._fps for number in range(self._count)]
        return map(on_black, frames(world, times, start + self._seconds, self._scale, tell))

    def _write_gif(self, path: Path, world: World, start: float, progress: Progress) -> None:
        from .animation import Animation

        if self._count * world.width * world.height * self._scale**2 > MAX_GIF_PIXELS:
            advice = "make it shorter, lower fps or scale, or write a video"
            raise ValueError(f"{self._count} frames are too many for a GIF of this size: {advice}")
        with tempfile.TemporaryFile() as scratch, path.open("wb") as file:
            animation = Animation(self._fps, scratch)
            for frame in self._frames(world, start, lambda ran: progress.show(RUNNING_SHARE * ran)):
                animation.add(frame)
            file.writelines(
                animation.gif(lambda done: progress.show(1 - (1 - RUNNING_SHARE) * (1 - done)))
            )

    def _write_video(self, path: Path, world: World, start: float, progress: Progress) -> None:
        from .video import write_video

        size = world.width * self._scale, world.height * self._scale
        write_video(path, self._frames(world, start, progress.show), size, self._fps)
