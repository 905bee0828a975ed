"""`record`, and the videos of `render`. What is written is decoded again."""

import sys
import tracemalloc

import numpy as np
import pytest

from particle_playground import World
from particle_playground.export import command, record

cpython = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no Pillow or PyAV")
every_format = pytest.mark.parametrize("suffix", [".gif", ".mp4", ".webm"])
videos = pytest.mark.parametrize("suffix", [".mp4", ".webm"])


def decoded(file):
    """Each frame's time in seconds, and its colours."""
    import av

    with av.open(file) as container:
        frames = list(container.decode(video=0))
        return [each.time for each in frames], [each.to_ndarray(format="rgb24") for each in frames]


def falling(width=96, height=64):
    world = World(width, height, seed=1, capacity=10)
    world.fill("water", 0, height - 12, width, 12)
    world.paint("sand", width / 2, 12, radius=10)
    return world


@cpython
@every_format
def test_a_recording_shows_the_run_and_leaves_the_world_at_its_end(tmp_path, suffix):
    world, twin = falling(), falling()
    path = record(world, str(tmp_path / f"run{suffix}"), seconds=0.8, fps=10, scale=2)
    times, frames = decoded(path)
    assert times == pytest.approx(np.arange(8) / 10)
    truths = []
    for _ in frames:
        truths.append(twin.render(2)[..., :3].astype(int))
        twin.step(6)
    for number, frame in enumerate(frames):
        errors = [abs(truth - frame).mean() for truth in truths]
        assert np.argmin(errors) == number
        assert min(errors) < 3
    assert world.save() == twin.save()
    assert list(tmp_path.iterdir()) == [path]


@cpython
@videos
def test_a_video_says_what_its_colours_mean_and_keeps_them(tmp_path, suffix):
    import av

    world = World(32, 32, capacity=1)
    world.fill("plant", 0, 0, 32, 32)
    truth = world.render()[..., :3].mean((0, 1))
    path = record(world, tmp_path / f"green{suffix}", 0.1)
    assert decoded(path)[1][0].mean((0, 1)) == pytest.approx(truth, abs=3)
    with av.open(path) as container:
        frame = next(container.decode(video=0))
        assert (frame.format.name, frame.colorspace) == ("yuv420p", 1)  # BT.709


@cpython
@every_format
@pytest.mark.parametrize(("width", "height"), [(33, 21), (1, 1)])
def test_odd_sizes_work(tmp_path, suffix, width, height):
    _, frames = decoded(record(falling(width, height), tmp_path / f"odd{suffix.upper()}", 0.2))
    extra = suffix != ".gif"
    assert frames[0].shape == (height + extra, width + extra, 3)


@cpython
def test_hooks_run_and_their_work_is_seen(tmp_path):
    world, ticks = World(32, 32, capacity=1), []
    world.every_tick(lambda: ticks.append(world.tick))
    world.after(0.5, lambda: world.fill("ice", 0, 0, 32, 32))
    _, frames = decoded(record(world, tmp_path / "run.mp4", 1))
    assert ticks == list(range(1, 61))
    assert [frame.mean() > 100 for frame in frames] == [False] * 15 + [True] * 15


@cpython
@every_format
def test_progress_is_one_growing_line_that_can_be_turned_off(tmp_path, capsys, suffix):
    record(falling(), tmp_path / f"run{suffix}", 1)
    printed = capsys.readouterr()
    shares = [int(bar.split()[-1].rstrip("%")) for bar in printed.err.split("\r")[1:]]
    assert shares == sorted(set(shares))
    assert len(shares) > 20
    assert (shares[-1], printed.err.count("\n"), printed.out) == (100, 1, "")
    record(falling(), tmp_path / f"run{suffix}", 0.1, progress=False)
    assert capsys.readouterr() == ("", "")


@cpython
@every_format
@pytest.mark.parametrize("mishap", [KeyboardInterrupt, ZeroDivisionError])
def test_a_run_cut_short_leaves_only_the_older_file(tmp_path, suffix, mishap):
    def fail():
        raise mishap

    older = tmp_path / f"older{suffix}"
    older.write_bytes(b"older")
    for path in (older, tmp_path / f"new{suffix}"):
        world = falling()
        world.after(2.5, fail)
        with pytest.raises(mishap):
            record(world, path)
    assert list(tmp_path.iterdir()) == [older]
    assert older.read_bytes() == b"older"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("run.avi", {}, r"\.gif, \.mp4, \.webm"),
        ("run.png", {}, "suffix"),
        ("missing/run.gif", {}, "folder"),
        ("run.gif", {"file": None}, "file's name"),
        ("run.gif", {"world": "volcano"}, "world must be a World"),
        ("run.mp4", {"seconds": 0}, "seconds"),
        ("run.mp4", {"seconds": float("nan")}, "seconds"),
        ("run.gif", {"fps": 60}, "fps"),
        ("run.webm", {"fps": 61}, "fps"),
        ("run.mp4", {"scale": 1.5}, "scale"),
        ("run.mp4", {"progress": "no"}, "progress"),
        pytest.param("run.gif", {"seconds": 3600, "scale": 4}, "too many", marks=cpython),
    ],
)
def test_a_bad_argument_is_refused_before_any_tick(tmp_path, name, options, cause):
    world = falling()
    with pytest.raises(ValueError, match=cause):
        record(**{"world": world, "file": tmp_path / name} | options)
    assert (world.tick, list(tmp_path.iterdir())) == (0, [])


def test_a_video_without_pyav_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "particle_playground.export.video", raising=False)
    world = falling()
    with pytest.raises(ImportError, match=r'pip install "particle-playground\[video\]"'):
        record(world, tmp_path / "run.mp4")
    assert (world.tick, list(tmp_path.iterdir())) == (0, [])


@cpython
def test_a_longer_video_keeps_no_more_frames_in_memory(tmp_path):
    peaks = []
    for seconds in (0.5, 0.5, 5):  # the first pays for imports
        world = World(96, 64, capacity=1)
        world.step()
        world.render()
        tracemalloc.start()
        path = record(world, tmp_path / "run.mp4", seconds)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert len(decoded(path)[1]) == 150
    assert peaks[2] - peaks[1] < 10 * world.render().nbytes


@cpython
@videos
def test_render_writes_a_video(tmp_path, suffix):
    scene, output, twin = tmp_path / "it.playground", tmp_path / f"it{suffix}", falling()
    scene.write_bytes(twin.save())
    command.render_scene(scene, output, start=0.5, length=0.5, fps=60, scale=2)
    times, frames = decoded(output)
    assert times == pytest.approx(np.arange(30) / 60, abs=0.001)
    twin.step(30)
    assert abs(frames[0].astype(int) - twin.render(2)[..., :3]).mean() < 3
