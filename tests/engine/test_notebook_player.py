"""The Python side of a notebook's view, asked as its front end asks, by a clock that is turned."""

import gc
import importlib
import io
import json
import re
import runpy
import sys
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

from particle_playground import World

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="a view is for CPython")


@pytest.fixture
def view():
    from ipywidgets import Widget

    from particle_playground.notebook import view

    yield view
    Widget.close_all()


@pytest.fixture
def show(view, monkeypatch):
    """Gives a function that asks a new view for a frame, some ticks' time after the last."""
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def show(world, **options):
        widget, replies = view(world, **options), []
        has = {"picture": 0, "palette": 0, "charts": []}
        widget.send = lambda reply, files: replies.append(
            json.loads(json.dumps(reply)) | {"files": files}
        )

        heard = 0

        def ask(*commands, ticks=0, first=None):
            nonlocal heard
            now[0] += ticks / 60
            request = {"asker": "one", "number": 1, "commands": commands, "has": has}
            widget._handle_custom_msg(request | {"first": heard if first is None else first}, [])
            reply = replies.pop()
            heard = reply["heard"]
            has["picture"] = reply["picture"]
            has["palette"] = (reply["palette"] or {"version": has["palette"]})["version"]
            has["charts"] = [chart["version"] for chart in reply["charts"]]
            return reply

        return ask

    return show


@pytest.fixture
def world():
    return World(60, 40, capacity=10)


def test_time_becomes_ticks_but_a_long_wait_is_not_made_up(show, world):
    ask = show(world)
    assert ask(ticks=5)["tick"] == 5
    assert ask(ticks=6000)["tick"] == 5 + 18
    assert ask(["play", False], ticks=5)["tick"] == 23
    assert ask(["play", True], ticks=600)["tick"] == 23


def test_two_views_of_a_world_share_its_time_and_pause_together(show, world):
    first, second = show(world), show(world)
    for _ in range(10):
        first(ticks=1)
        second()
    assert world.tick == 10
    first(["play", False])
    assert not second(ticks=5)["isPlaying"]
    assert world.tick == 10


def test_only_what_has_changed_is_sent_and_a_picture_that_settles_is_exact(show, world):
    from PIL import Image

    ask = show(world, scale=2)
    world.plot("Height", 1)
    first, again = ask(), ask(ticks=1)
    assert all([first["files"], first["palette"], first["charts"][0]["data"]])
    assert not any([again["files"], again["palette"], again["charts"][0]["data"]])
    world.fill("stone", 5, 5, 20, 20)
    moving, settled = (Image.open(io.BytesIO(ask(ticks=n)["files"][0])) for n in (1, 15))
    assert (moving.format, settled.format) == ("JPEG", "PNG")
    assert np.array_equal(settled, world.render(2))
    assert ask(ticks=15)["files"] == []


def test_the_brush_pours_while_it_is_held_and_spares_solids(show, world):
    world.fill("stone", 30, 0, 1, 40)
    ask = show(world)
    ask(["press", 30, 5, "sand", 3])
    first = world.count("sand")
    ask(ticks=15)
    ask(["release"])
    poured = world.count("sand")
    ask(ticks=15)
    assert 0 < first < poured == world.count("sand")
    assert world.count("stone") == 40


def test_commands_are_carried_out_once_and_in_order_however_requests_arrive(show, world):
    ask, press = show(world, play=False), ["press", 30, 5, "sand", 3]
    assert ask(["step"], press, ["release"], first=0)["heard"] == 3
    assert ask(["step"], press, first=0)["heard"] == 3  # it was overtaken
    assert (world.tick, world.pointer.down) == (1, False)
    assert ask(press, ["release"], ["step"], first=1)["tick"] == 2


def test_a_click_works_a_switch_and_paints_nothing(show, world):
    switch = world.place("switch", 30, 20)
    was_on = switch.on
    show(world)(["press", 30, 20, "sand", 3], ["release"])
    assert (switch.on, world.count("sand")) == (not was_on, 0)


def test_hooks_see_a_click_between_two_ticks_once(show, world):
    seen = []
    world.every_tick(lambda: seen.append(world.pointer.down))
    ask = show(world)
    ask(["press", 10, 20, None, 3], ["release"], ticks=3)
    assert seen == [True, False, False]
    ask(["play", False], ["press", -5, 20, None, 3], ["release"])
    assert (world.pointer.x, world.pointer.y, world.pointer.down) == (0, 20, False)


def test_each_failure_is_told_once_with_only_the_scripts_lines(show, world):
    world.every_tick(lambda: world.paint("snad", 1, 1))
    world.after(0.05, lambda: sys.exit("enough"))
    world.button("Divide", lambda: 1 / 0)
    ask = show(world)
    button, hook, timer = ask(["work", "Divide", None], ticks=4)["errors"]
    assert button.endswith("ZeroDivisionError: division by zero")
    assert re.search(r"ValueError: .*snad", hook)
    assert timer.endswith("SystemExit: enough")
    assert set(re.findall(r'File "(.*)"', button + hook + timer)) == {__file__}
    assert (ask(ticks=4)["errors"], world.tick) == ([], 8)


@pytest.mark.parametrize(
    "options",
    [{"world": None}, {"material": "snad"}, {"radius": -1}, {"scale": 5}, {"play": "yes"}],
)
def test_a_bad_argument_is_refused_by_name(view, world, options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must be"):
        view(**{"world": world} | options)


def test_a_closed_view_lets_go_of_its_world(view):
    world = World(8, 8, capacity=1)
    widget, left = view(world), weakref.ref(world)
    del world
    widget.close()
    gc.collect()
    assert left() is None


def test_without_anywidget_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    for name in [name for name in sys.modules if name.startswith("particle_playground.notebook")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ImportError, match=r'pip install "particle-playground\[notebook\]"'):
        importlib.import_module("particle_playground.notebook")


@pytest.mark.usefixtures("view")
def test_the_manuals_examples_run(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/notebooks.md").read_text("utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    Path("examples.py").write_text("\n".join(examples), "utf-8")
    assert len(runpy.run_path("examples.py")["world"].plots["Water"]["x"]) == 180
    assert Path("run.mp4").exists()
