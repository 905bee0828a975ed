"""PNGs, and the `render` command."""

import argparse
import io
import struct
import sys
import tracemalloc
import zlib

import numpy as np
import pytest

from particle_playground import storage
from particle_playground.export import command
from particle_playground.render.png import png
from saved_worlds import busy

needs_pillow = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no Pillow")


def frames_of(file):
    from PIL import Image, ImageSequence

    with Image.open(file) as image:
        return [
            (np.array(frame.convert("RGB")), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]


def render(*words):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    command.run(parser.parse_args([str(word) for word in words]))


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "busy.playground"
    path.write_bytes(storage.save(busy().simulation))
    return path


def test_a_png_holds_its_pixels():
    data = png(np.arange(24, dtype=np.uint8).reshape(2, 3, 4))
    assert struct.unpack(">II", data[16:24]) == (3, 2)
    assert zlib.decompress(data[41:-16]) == bytes([0, *range(12), 0, *range(12, 24)])
    with pytest.raises(ValueError, match="pixels must be"):
        png(np.zeros((2, 3)))


@needs_pillow
@pytest.mark.parametrize("channels", [3, 4])
def test_pillow_reads_a_png(channels):
    pixels = busy().render(2)[..., :channels]
    assert (frames_of(io.BytesIO(png(pixels)))[0][0] == pixels[..., :3]).all()


@needs_pillow
def test_a_strip_shows_the_chosen_moments(saved, tmp_path, capsys):
    render(saved, "-o", tmp_path / "out.PNG", "--start", 0.5, "--moments", 0, 1, "--scale", 2)
    ((strip, _),) = frames_of(tmp_path / "out.PNG")
    assert strip.shape == (160, 484, 3)
    world = busy()
    for ticks, part in ((30, strip[:, :240]), (60, strip[:, -240:])):
        world.step(ticks)
        assert abs(part.astype(int) - world.render(2)[..., :3]).mean() < 0.5
    printed = capsys.readouterr()
    assert printed.err.endswith("100%\n")
    assert not printed.out


@needs_pillow
def test_a_gif_keeps_time_and_colour(saved, tmp_path):
    render(saved, "-o", tmp_path / "out.gif", "--length", 1, "--fps", 30)
    frames, world = frames_of(tmp_path / "out.gif"), busy()
    assert (len(frames), sum(duration for _, duration in frames)) == (30, 1000)
    for frame, _ in frames:
        assert abs(frame.astype(int) - world.render()[..., :3]).mean() < 5
        world.step(2)


@needs_pillow
def test_a_script_and_a_name_are_scenes_too(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text("from particle_playground import World\nworld = World(30, 20)")
    for scene, shape in ((script, (20, 30, 3)), ("Opening", (360, 640, 3))):
        render(scene, "-o", tmp_path / "out.gif", "--length", 0.1)
        assert frames_of(tmp_path / "out.gif")[0][0].shape == shape


@needs_pillow
@pytest.mark.parametrize(
    ("scene", "output", "options", "cause"),
    [
        ("nowhere", "out.png", {}, "one of opening"),
        (__file__.replace("test_export.py", "fixtures/version-1.link"), "out.png", {}, "not a"),
        ("opening", "out.jpg", {}, "suffix"),
        ("opening", "missing/out.png", {}, "folder"),
        ("opening", "out.gif", {"fps": 0}, "fps"),
        ("opening", "out.gif", {"length": 3600}, "too many"),
        ("opening", "out.gif", {"moments": [1]}, "moments"),
        ("opening", "out.png", {"length": 1}, "length"),
        ("opening", "out.png", {"start": -1}, "start"),
        ("opening", "out.png", {"scale": 9}, "scale"),
    ],
)
def test_bad_options_are_refused_and_write_nothing(tmp_path, scene, output, options, cause):
    with pytest.raises(ValueError, match=cause):
        command.render_scene(scene, tmp_path / output, **options)
    assert not list(tmp_path.iterdir())


def gif_of(frames, fps, folder):
    from particle_playground.export.animation import Animation

    with (folder / "scratch").open("w+b") as scratch, (folder / "out.gif").open("wb") as file:
        animation = Animation(fps, scratch)
        for frame in frames:
            animation.add(frame)
        file.writelines(animation.gif())
    return folder / "out.gif"


@needs_pillow
def test_a_still_longer_than_a_gif_can_delay_keeps_its_length(tmp_path):
    still = np.full((2, 3, 4), 200, np.uint8)
    frames = frames_of(gif_of([still] * 700, 1, tmp_path))
    assert [duration for _, duration in frames] == [655_000, 45_000]
    assert all((frame == 200).all() for frame, _ in frames)


@needs_pillow
def test_a_longer_gif_needs_no_more_memory(tmp_path):
    chance, peaks = np.random.default_rng(1), []
    for count in (20, 20, 200):  # the first pays for Pillow's imports
        frames = (chance.integers(0, 2, (64, 64, 4), np.uint8) * 255 for _ in range(count))
        tracemalloc.start()
        gif = gif_of(frames, 20, tmp_path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert len(frames_of(gif)) == 200
    assert peaks[2] - peaks[1] < 10 * 64 * 64
