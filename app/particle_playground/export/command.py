"""`particle-playground render`: a scene as a picture, a strip of moments, a GIF or a video."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .. import scenes
from ..common import checks
from ..render.png import png
from ..scenes.opening import opening
from ..storage.container import MAX_FILE_BYTES
from ..world import MAX_SCALE, World
from .frames import frames
from .output import checked_output, draft_of
from .progress import Progress
from .recording import (
    GIF_FPS,
    LONGEST_SECONDS,
    SHORTEST_SECONDS,
    SUFFIXES,
    USUAL_SECONDS,
    VIDEO_FPS,
    Recording,
)
from .script import run_script

OPENING_SIZE = 640, 360
MAX_MOMENTS, GAP_PIXELS = 32, 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "scene",
        metavar="SCENE",
        help="opening, a gallery scene's name, a scene file or a .py script",
    )
    add(
        "-o", "--output", metavar="FILE", type=Path, required=True, help=".png, .gif, .mp4 or .webm"
    )
    add("--start", metavar="SECONDS", type=float, default=0, help="time to run first (default 0)")
    add("--length", metavar="SECONDS", type=float, help=f"to record (default {USUAL_SECONDS:g})")
    add("--fps", type=float, help=f"frames a second (default {GIF_FPS} in a GIF, else {VIDEO_FPS})")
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
    output = checked_output(output, (".png", *SUFFIXES))
    start = checks.number("start", start, 0, LONGEST_SECONDS)
    checks.whole("scale", scale, 1, MAX_SCALE)
    if output.suffix.lower() == ".png":
        if length is not None or fps is not None:
            raise ValueError(
                "length and fps are for a GIF or a video; a .png takes start or moments"
            )
        strip = _strip(scene, start, [0] if moments is None else moments, scale)
        with draft_of(output) as draft:
            draft.write_bytes(strip)
    else:
        if moments is not None:
            raise ValueError("moments are for a .png; a GIF or a video takes start, length and fps")
        length = USUAL_SECONDS if length is None else length
        length = checks.number("length", length, SHORTEST_SECONDS, LONGEST_SECONDS)
        Recording(output, length, fps, scale).make(_open(scene), start)


def _strip(scene: str | Path, start: float, moments: Sequence[float], scale: int) -> bytes:
    checks.whole("the number of moments", len(moments), 1, MAX_MOMENTS)
    times = sorted(start + checks.number("a moment", at, 0, LONGEST_SECONDS) for at in moments)
    gap = (0, 0), (GAP_PIXELS, 0), (0, 0)
    with Progress() as progress:
        pictures = frames(_open(scene), times, times[-1], scale, progress.show)
        return png(np.hstack([np.pad(each, gap) for each in pictures])[:, GAP_PIXELS:])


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
