"""A script that goes on running, as the page meets it."""

import gc
import signal
import sys
import weakref

import pytest

from hand import Hand
from particle_playground.studio import live_script, session
from particle_playground.studio.controls import FLAT_OUT

DRIP = """
@world.every_tick
def drip():
    world.fill("stone", world.tick, 0, 1, 1)
"""
GAUGE = "world.every_tick(lambda: world.plot('Tick', world.tick))"


@pytest.fixture
def hand():
    return Hand(40, 20)


def play(hand, ticks):
    """Returns the paused frame that follows."""
    hand.ask("step", ticks)
    return hand.send()


def test_a_script_replaces_the_last_ones_hooks_and_run_adds_to_them(hand):
    hand.ask("script", DRIP)
    hand.ask("script", "seen = []\nworld.every_tick(lambda: seen.append(1))")
    hand.ask("run", "world.every_tick(lambda: seen.append(2))")
    play(hand, 2)
    assert (hand.world.count("stone"), hand.ask("run", "seen")) == (0, [1, 2, 1, 2])


def test_a_script_that_fails_leaves_nothing_running(hand):
    hand.ask("script", f"{DRIP}\nworld.slider('Gap')\n1 / 0")
    play(hand, 3)
    assert (hand.world.count("stone"), hand.values["hooked"]) == (0, False)


def test_a_hooks_failure_is_told_once_with_its_own_source_and_the_world_plays_on(hand):
    hand.ask("script", "@world.every_tick\ndef count():\n    print(6 // (3 - world.tick))")
    hand.ask("run", "def other():\n    pass\nworld.tick")
    said = play(hand, 5)["said"]
    assert (said["printed"], said["line"]) == ("3\n6\n", 3)
    assert 'File "<script>", line 3, in count\n    print(6 //' in said["traceback"]
    assert "hooks.py" not in said["traceback"]
    assert "said" not in play(hand, 5)
    assert hand.world.tick == 10


def test_run_never_takes_a_hook_away_and_no_failure_hides_another(hand):
    for ticks in (1, 3):
        hand.ask("run", f"world.after({ticks} / 60, lambda: 1 / 0)")
    assert play(hand, 5)["said"]["traceback"].count("ZeroDivisionError") == 2


def test_a_slip_in_a_hook_is_warned_of_once(hand):
    hand.ask("script", "@world.every_tick\ndef slip():\n    world.gravty = 1")
    assert play(hand, 5)["said"]["printed"].count("Line 3: Warning") == 1


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "world.step(10**9)",
        "while True:\n        try: [n for n in range(99999)]\n        except Exception: pass",
    ],
)
def test_a_hook_that_never_ends_is_stopped_with_the_whole_script(hand, monkeypatch, body):
    if sys.platform == "emscripten":
        from js import alarm
    else:

        def alarm(seconds):
            signal.setitimer(signal.ITIMER_REAL, seconds)

    monkeypatch.setattr(live_script, "PATIENCE_SECONDS", 0.2)
    world, hand.session = hand.world, session.Session(alarm)
    hand.session.studio.adopt(world)
    hand.ask("script", f"@world.every_tick\ndef stuck():\n    {body}\n{DRIP}")
    traceback = play(hand, 3)["said"]["traceback"]
    assert "in stuck" in traceback
    assert traceback.endswith("Stopped: this had not returned after 0.2 seconds")
    assert (hand.values["hooked"], hand.world.count("stone")) == (False, 0)


def test_the_pointer_follows_a_hand_and_a_quick_click_is_down_for_a_tick(hand):
    hand.choose(tool="point")
    hand.drag((1, 1))  # before the script
    watch = "lambda p=world.pointer: seen.append((int(p.x), int(p.y), p.down))"
    hand.ask("script", f"seen = []\nworld.every_tick({watch})")
    hand.send(("drag", 1, 5, 6))
    play(hand, 1)
    hand.drag((7, 8))
    play(hand, 2)
    hand.drag((9, 9), (900, -4), end=None)
    play(hand, 2)
    assert hand.ask("run", "seen") == [
        *([5, 6, False], [7, 8, True], [7, 8, False], [9, 9, True], [39, 0, True])
    ]
    assert not hand.world.cells.any()


def test_a_script_outlasts_the_undo_of_a_stroke_but_not_that_of_its_own_run(hand):
    hand.ask("script", f"{DRIP}\n{GAUGE}\nworld.button('Wipe', world.clear)")
    play(hand, 2)
    hand.drag((20, 10))
    hand.act("Undo")
    assert hand.session.pixels is not None
    play(hand, 2)
    assert (hand.world.count("sand"), hand.world.count("stone")) == (0, 4)
    assert hand.world.plots["Tick"]["Tick"].tolist() == [1, 2, 3, 4]
    hand.send(("work", "Wipe"))
    assert hand.world.count("stone") == 0
    hand.act("Undo")
    assert hand.world.count("stone") == 4
    frame = hand.act("Undo")
    play(hand, 2)
    assert (hand.world.count("stone"), frame["controls"], frame["charts"]) == (0, [], [])


def test_a_studio_that_is_dropped_frees_its_world_at_once():
    gc.disable()
    try:
        hand = Hand()
        hand.send(("press", 1, 5, 5), ("release", 1), ("press", 2, 9, 9))
        world = weakref.ref(hand.world)
        del hand
        assert world() is None
    finally:
        gc.enable()


def test_opening_a_scene_stops_the_script(hand):
    hand.ask("script", DRIP)
    hand.ask("load", hand.ask("save"))
    hand.act("Undo")
    play(hand, 2)
    assert (hand.world.count("stone"), hand.values["hooked"]) == (0, False)


def test_a_button_may_start_another_world(hand):
    script = "@world.button('New')\ndef new():\n    global world\n    world = World(9, 9)"
    hand.ask("script", script)
    assert hand.send(("work", "New"))["size"] == (9, 9)
    assert hand.act("Undo")["size"] == (40, 20)


def test_a_slider_is_not_echoed_and_its_function_hears_only_the_latest_value(hand):
    hand.ask("script", "gap = world.slider('Gap', 0, 9, on_change=lambda: print(gap.value))")
    assert [each["name"] for each in hand.send()["controls"]] == ["Gap"]
    frame = hand.send(*(("work", "Gap", value) for value in (1, 2, 3)))
    assert (frame["said"]["printed"], "controls" in frame) == ("3\n", False)
    hand.ask("run", "gap.value = 8")
    assert hand.send()["controls"][0]["value"] == 8


def test_only_charts_that_changed_are_sent_and_they_outlast_their_script(hand):
    hand.ask("script", f"world.plot('Still', [1, 2])\n{GAUGE}")
    assert [name for name, chart in play(hand, 1)["charts"] if chart] == ["Still", "Tick"]
    assert [name for name, chart in play(hand, 1)["charts"] if chart] == ["Tick"]
    assert "charts" not in hand.send()
    assert hand.ask("script", "world.plots['Tick']['Tick'].tolist()")["value"] == "[1.0, 2.0]"
    assert hand.ask("chart_csv", "Still").split() == ["x,Still", "0.0,1.0", "1.0,2.0"]
    hand.ask("script", GAUGE)
    ((name, chart),) = play(hand, 1)["charts"]
    assert (name, chart["latest"], len(chart["columns"][0])) == ("Tick", [3], 1)


def test_a_trial_that_fails_leaves_the_running_script_its_names(hand):
    hand.ask("script", "level = 1\nworld.every_tick(lambda: print(level))")
    hand.ask("begin_trial")
    hand.ask("run", "world = World(9, 9)")
    hand.ask("script", "level = 2\n1 / 0")
    hand.ask("end_trial", False)
    assert play(hand, 1)["said"]["printed"] == "1\n"


def test_a_still_world_does_not_rest_while_a_hook_waits(hand):
    hand.ask("script", "world.after(3, print)")
    frames = [hand.send(seconds=1 / 60) for _ in range(320)]
    assert [frames[n]["resting"] for n in (170, 319)] == [False, True]


def test_flat_out_a_frame_runs_the_ticks_that_fit_and_keeps_its_looks(hand, monkeypatch):
    class Watch:
        """A tick takes a millisecond, and nothing else takes any time."""

        def perf_counter():
            return hand.world.tick / 1000

    monkeypatch.setattr(session, "time", Watch)
    hand.ask("script", "world.every_tick(lambda: None)")
    hand.choose(speed=FLAT_OUT)
    assert {hand.send(seconds=1 / 60)["ticks"] for _ in range(40)} <= {30, 31}
    hand.drag((5, 5))
    hand.send(seconds=1 / 60)
    assert hand.session.pixels.shape == (40, 80, 4)
