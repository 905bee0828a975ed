"""`particle-playground render`: a scene as a picture, a strip of moments or an animation."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import scenes
from ..common import checks
from ..common.units import TICKS_PER_SECOND
from ..render.png import png
from ..scenes.opening import opening
from ..storage.container import MAX_FILE_BYTES
from ..world import MAX_SCALE, World
from .script import run_script

OPENING_SIZE = 640, 360
LONGEST_SECONDS, FASTEST_FPS, MAX_MOMENTS = 3600, 50, 32
MAX_GIF_PIXELS = 1 << 30  # of all frames together, which wait on the disk
USUAL_SECONDS, USUAL_FPS = 6.0, 20.0
GAP_PIXELS, BAR_LETTERS, STRIDE_TICKS = 4, 30, 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scene", metavar="SCENE", help="a gallery scene's name, a scene file or a .py script")
    add("-o", "--output", metavar="FILE", type=Path, required=True, help="a .gif or a .png")
    add("--start", metavar="SECONDS", type=float, default=0, help="time to run first (default 0)")
    add("--length", metavar="SECONDS", type=float, help=f"of a GIF (default {USUAL_SECONDS:g})")
    add("--fps", type=float, help=f"a GIF's frames a second (default {USUAL_FPS:g})")
    add("--scale", type=int, default=1, help=f"pixels a cell, 1 to {MAX_SCALE} (default 1)")
    add(
        "--moments",
        metavar="SECONDS",
        type=float,
        nargs="+",
        help="times after the start, shown side by side in a PNG",
    )


def run(arguments: argparse.Namespace) -> None:
    names = ("start", "length", "fps", "scale", "moments")
    render_scene(arguments.scene, arguments.output, **{n: getattr(arguments, n) for n in names})


def render_scene(
    scene: str | Path,
    output: str | Path,
    *,
    start: float = 0,
    length: float | None = None,
    fps: float | None = None,
    scale: int = 1,
    moments: Sequence[float] | None = None,
) -> None:
    """Times are in seconds. Everything is checked before the first tick is run."""
    output = Path(output)
    suffix = checks.choice("the output's suffix", output.suffix, (".gif", ".png"))
    start = checks.number("start", start, 0, LONGEST_SECONDS)
    checks.whole("scale", scale, 1, MAX_SCALE)
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"output must be a file in a folder that exists, not {output}")
    if suffix == ".png":
        if length is not None or fps is not None:
            raise ValueError("length and fps are for a .gif; a .png takes start or moments")
        output.write_bytes(_strip(scene, start, [0] if moments is None else moments, scale))
    else:
        if moments is not None:
            raise ValueError("moments are for a .png; a .gif takes start, length and fps")
        length, fps = USUAL_SECONDS if length is None else length, USUAL_FPS if fps is None else fps
        with tempfile.TemporaryFile() as whole:  # so that Ctrl-C leaves an older output as it was
            whole.writelines(_gif(scene, start, length, fps, scale))
            whole.seek(0)
            with output.open("wb") as file:
                shutil.copyfileobj(whole, file)


def _strip(scene: str | Path, start: float, moments: Sequence[float], scale: int) -> bytes:
    checks.whole("the number of moments", len(moments), 1, MAX_MOMENTS)
    times = sorted(start + checks.number("a moment", at, 0, LONGEST_SECONDS) for at in moments)
    gap = (0, 0), (GAP_PIXELS, 0), (0, 0)
    frames = [np.pad(frame, gap) for frame in _frames(_open(scene), times, scale)]
    return png(np.hstack(frames)[:, GAP_PIXELS:])


def _gif(scene: str | Path, start: float, length: float, fps: float, scale: int) -> Iterator[bytes]:
    from .animation import Animation  # only a GIF needs Pillow

    length = checks.number("length", length, 0.01, LONGEST_SECONDS)
    fps = checks.number("fps", fps, 1, FASTEST_FPS)
    world, count = _open(scene), max(round(length * fps), 1)
    if count * world.width * world.height * scale**2 > MAX_GIF_PIXELS:
        raise ValueError(f"{count} frames are too many at this size: lower length, fps or scale")
    with tempfile.TemporaryFile() as scratch:
        animation = Animation(fps, scratch)
        for frame in _frames(world, [start + n / fps for n in range(count)], scale):
            animation.add(frame)
        yield from animation.gif()


def _open(scene: str | Path) -> World:
    path, names = Path(scene), ["opening", *scenes.gallery()]
    if isinstance(scene, str) and scene.lower() in names:
        return opening(*OPENING_SIZE) if scene.lower() == "opening" else scenes.open_scene(scene)
    if not path.is_file():
        raise ValueError(f"scene must be a file or one of {', '.join(names)}, not {str(scene)!r}")
    if path.suffix.lower() == ".py":
        return run_script(path)
    with path.open("rb") as file:
        return World.load(file.read(MAX_FILE_BYTES + 1))


def _frames(world: World, times: list[float], scale: int) -> Iterator[NDArray[np.uint8]]:
    world.render(scale)  # which refuses a scale that is too large for this world
    ticks, done = [round(seconds * TICKS_PER_SECOND) for seconds in times], 0
    progress = _Progress(ticks[-1])
    for due in ticks:
        while done < due:
            stride = min(due - done, STRIDE_TICKS)
            world.step(stride)
            done += stride
            progress.show(done)
        yield world.render(scale)


class _Progress:
    """A bar on stderr, redrawn only when it has grown."""

    def __init__(self, total: int) -> None:
        self._total, self._letters = total, -1

    def show(self, done: int) -> None:
        letters = BAR_LETTERS * done // self._total
        if letters > self._letters:
            self._letters = letters
            bar = f"\r[{'#' * letters:<{BAR_LETTERS}}] {100 * done // self._total:3}%"
            print(bar, end="\n" if done == self._total else "", file=sys.stderr, flush=True)
