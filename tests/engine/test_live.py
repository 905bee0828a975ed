"""Hooks, controls, charts and whole arrays, as a script under any Python has them."""

import csv
import io

import numpy as np
import pytest

from lab import state
from particle_playground import World
from particle_playground.live import plots


@pytest.fixture
def world():
    return World(24, 16, capacity=1)


def test_a_hook_runs_after_every_tick_until_it_is_cancelled(world):
    seen = []

    @world.every_tick
    def look():
        seen.append(world.tick)
        if world.tick == 3:
            look.cancel()

    world.step(5)
    look.cancel()
    assert seen == [1, 2, 3]


def test_timers_run_once_at_their_time_and_may_set_themselves_again(world):
    seen = []
    for seconds in (0.1, 0, 0.05):
        world.after(seconds, lambda: seen.append(world.tick))
    world.after(0.02, seen.clear).cancel()

    @world.after(0.2)
    def again():
        seen.append(-world.tick)
        world.after(0.2, again)

    world.step(40)
    assert seen == [1, 3, 6, -12, -24, -36]


def test_a_hook_that_raises_is_stopped_and_the_others_miss_nothing(world):
    seen = []
    world.every_tick(lambda: 1 / (world.tick - 2))
    world.every_tick(lambda: seen.append(world.tick))
    with pytest.raises(ZeroDivisionError):
        world.step(9)
    world.step(2)
    assert seen == [1, 2, 3, 4]
    assert len(world.live.hooks) == 1


def test_two_hooks_that_fail_in_one_tick_are_both_told_of(world):
    world.every_tick(lambda: 1 / 0)
    world.every_tick(lambda: [][0])
    with pytest.raises(IndexError) as caught:
        world.step()
    assert isinstance(caught.value.__context__, ZeroDivisionError)
    assert not world.live.is_running


def test_a_hook_may_step_the_world_without_calling_itself(world):
    world.every_tick(lambda: world.step(2))
    world.step(3)
    assert world.tick == 9


def test_a_cell_that_runs_again_replaces_its_hooks(world):
    cell = """
@world.every_tick
def note(): seen.append({!r})
world.every_tick(lambda: seen.append("a"))
world.every_tick(lambda: seen.append("b"))
world.every_tick(kept)
for n in "12": world.after(0, lambda n=n: seen.append(n))
"""
    seen = []
    names = {"world": world, "seen": seen, "kept": lambda: seen.append("k")}
    for word in ("old", "new"):
        exec(cell.format(word), names)
    world.step()
    assert seen == ["new", "a", "b", "k", "1", "2"]


def test_one_script_may_use_a_name_for_several_hooks(world):
    seen = []
    script = "@world.after({0})\ndef step(): seen.append({0})\n"
    exec(script.format(0.1) + script.format(0.2), {"world": world, "seen": seen})
    world.step(20)
    assert seen == [0.1, 0.2]


def test_a_sliders_start_is_on_a_notch(world):
    assert world.slider("g", 0.5, 60, value=9.81).step == pytest.approx(0.01)
    assert type(world.slider("Rows", np.int64(1), np.int64(9)).value) is int


def test_nothing_of_a_script_is_saved(world):
    before = world.save(), world.to_link()
    world.every_tick(lambda: None)
    world.slider("Gap")
    world.plot("Level", 1)
    assert (world.save(), world.to_link()) == before
    assert not World.load(before[0]).live.is_running


def test_a_slider_counts_in_whole_numbers_if_its_ends_do_and_tells_of_a_change(world):
    heard = []
    gap = world.slider("Gap", 2, 12, value=4, on_change=lambda: heard.append(gap.value))
    for value in (7.0, 7, 99):
        world.live.controls.work("Gap", value)
    assert heard == [7, 12]
    assert list(range(gap.value))
    assert [world.slider("Share", *ends).step for ends in ((0, 1), (0.5, 4), (0, 500.0))] == [
        0.01,
        0.1,
        10,
    ]


def test_a_button_runs_its_function_and_replaces_one_of_its_name(world):
    world.button("Drop", world.clear)

    @world.button("Drop")
    def drop():
        world.fill("sand", world.pointer.x, world.pointer.y, 1, 1)

    world.live.controls.work("Drop", None)
    world.pointer.x = 3
    drop.press()
    assert np.argwhere(world.mask("sand")).tolist() == [[8, 3], [8, 12]]


def test_a_chart_is_read_back_as_arrays_and_as_csv(world):
    world.every_tick(lambda: world.plot("Fall", {"tick": world.tick}))
    world.step(2)
    world.plot("Fall", {'=a,"b"': 0.1, "tick": None})
    data = world.plots["Fall"]
    assert (data["x"] * 60).tolist() == [1, 2, 2]
    assert data["tick"][:2].tolist() == [1, 2]
    head, first, _, last = csv.reader(io.StringIO(world.plots.csv("Fall")))
    assert head == ["seconds", "tick", '\'=a,"b"']
    assert (float(first[0]), first[1:], last[1:]) == (1 / 60, ["1.0", ""], ["", "0.1"])


def test_arrays_replace_a_chart_and_a_number_among_them_is_a_level_line(world):
    world.plot("Bins", [9, 9, 9])
    world.plot("Bins", {"balls": np.array([1, 4]), "mean": 2.5}, x=[10, 20])
    assert world.plots.charts["Bins"].describe()["columns"] == [[10, 20], [1, 4], [2.5, 2.5]]
    world.plot("Bins", [])
    assert world.plots.charts["Bins"].describe()["columns"] == [[], []]


def test_each_line_may_have_its_style_and_a_scribble_is_shown_as_dots(world):
    def styles(**how):
        world.plot("Fit", {"measured": [1, 3, 2], "theory": 2, "bound": 4}, **how)
        return world.plots.charts["Fit"].describe()["styles"]

    assert styles(style=("Dots", "line"), x=[1, 3, 2]) == ["dots", "line", "line"]
    assert styles(x=[1, 3, 2]) == ["dots"] * 3


def test_a_long_chart_keeps_its_latest_points_and_is_shown_with_its_spikes(world, monkeypatch):
    monkeypatch.setattr(plots, "MAX_POINTS", 3000)
    for n in range(7000):
        world.plot("Noise", {5003: 9, 6001: -9}.get(n, 0), x=n)
    assert world.plots["Noise"]["x"].tolist() == list(range(4000, 7000))
    xs, ys = world.plots.charts["Noise"].describe()["columns"]
    assert len(xs) < 1000
    assert (xs[0], xs[-1], xs[ys.index(9)], xs[ys.index(-9)]) == (4000, 6999, 5003, 6001)


def test_a_stamp_is_the_same_as_a_fill_for_each_cell_and_is_clipped(world):
    mask = np.arange(200).reshape(10, 20) % 3 == 0
    filled = World(24, 16, capacity=1)
    for left, top in ((-3, -2), (15, 11), (99, 0), (-99, -99)):
        world.stamp("Sand", mask, left, top)
        for y, x in np.argwhere(mask):
            filled.fill("sand", left + x, top + y, 1, 1)
    assert world.count("sand") > 50
    assert state(world) == state(filled)


def test_cells_and_materials_copy_a_world_through_arrays(world):
    world.define("@material\ndef goo(cell): pass")
    world.stamp(["empty", "goo", "water"], [[0, 1, 2], [2, 2, 1]], 4, 4)
    cells = world.cells
    assert np.array(world.materials)[cells[4, 4:7]].tolist() == ["empty", "goo", "water"]
    world.stamp(world.materials, cells[:, ::-1])
    assert (world.cells == cells[:, ::-1]).all()
    assert not cells.flags.writeable


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("every_tick(world.clear())", "no brackets"),
        ("after(1, None)", "no brackets"),
        ("every_tick(lambda world: 0)", "no arguments.*'world'"),
        ("every_tick(lambda: (yield))", "yield"),
        ("after(-1, print)", "seconds"),
        ("slider('Gap', 3, 3)", "high"),
        ("slider('Gap', 0, 3, value=4)", "value"),
        ("slider('Gap', 0, 3, step=0)", "step"),
        ("button(print)", "name"),
        ("plot('Level', 'high')", "value"),
        ("plot('Level', {})", "one line"),
        ("plot('Level', [1, 2], x=[1, 2, 3])", "x has 3, Level has 2"),
        ("plot('Level', 1, x=float('nan'))", "finite"),
        ("plot('Level', 1, style='pie')", "style"),
        ("plot('Level', dict.fromkeys('abcdefghi', 1))", "at most 8 lines"),
        ("stamp('sand', [1, 0])", r"\[y, x\]"),
        ("stamp('sand', [[1, 0], [1]])", "rows"),
        ("stamp('sand', [[0.4, 1]])", "True and False"),
        ("stamp(['sand'], [[0, 1]])", "0 to 0"),
        ("stamp(['sand', 'snad'], [[0, 1]])", "snad"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_changes_nothing(world, slip, cause):
    with pytest.raises(ValueError, match=cause):
        exec(f"world.{slip}", {"world": world})
    assert (world.live.is_running, len(world.plots), world.count("sand")) == (False, 0, 0)
