"""Time, frames and requests, as the page meets them."""

import numpy as np
import pytest

from hand import Hand
from particle_playground.render.renderer import View
from particle_playground.studio.clock import Clock
from particle_playground.studio.pace import Pace


@pytest.mark.parametrize("hertz", [24, 30, 60, 75, 144, 240])
@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_ten_seconds_are_the_same_ticks_on_any_screen(hertz, speed):
    clock = Clock()
    assert sum(clock.ticks(1 / hertz, speed) for _ in range(10 * hertz)) == 600 * speed


def test_a_jittery_60_hertz_is_one_tick_a_frame():
    clock = Clock()
    times = np.arange(600) / 60 + np.sin(np.arange(600) * 2.4) * 0.003
    assert {clock.ticks(elapsed) for elapsed in np.diff(times)} == {1}


def test_time_lost_to_a_hidden_tab_is_never_caught_up():
    clock = Clock()
    assert clock.ticks(600) == 3
    assert [clock.ticks(1 / 60) for _ in range(5)] == [1] * 5


def test_a_slow_device_sheds_glow_then_resolution_and_gets_them_back():
    pace, seen = Pace(), [View(scale=2)]
    for seconds in [0.04] * 200 + [0.002] * 600:
        pace.record(seconds)
        if (view := pace.afford(View(scale=2))) != seen[-1]:
            seen.append(view)
    steps = [(view.glow, view.scale) for view in seen]
    assert steps == [(True, 2), (False, 2), (False, 1), (False, 2), (True, 2)]


def test_a_hitch_now_and_then_sheds_nothing():
    pace = Pace()
    for frame in range(2000):
        pace.record(0.2 if frame % 10 == 0 else 0.01)
    assert pace.afford(View(scale=2)) == View(scale=2)


def test_a_settled_world_rests_keeps_time_and_wakes_at_a_touch():
    hand = Hand()
    hand.world.fill("stone", 0, 90, 160, 10)
    frames = [hand.send(seconds=1 / 60) for _ in range(200)]
    assert [frames[n]["resting"] for n in (60, 199)] == [False, True]
    assert hand.session.pixels is None
    assert not hand.send(("press", 1, 80, 10), seconds=0)["resting"]
    assert hand.session.pixels is not None


def test_a_refused_value_is_explained_and_the_real_one_sent_back():
    frame = Hand().send(("set", "gravity", float("nan")), ("set", "material", "cheese"))
    assert [notice.split()[0] for notice in frame["notices"]] == ["gravity", "material"]
    assert frame["values"]["material"] == "sand"
    assert np.isfinite(frame["values"]["gravity"])


def test_the_flat_world_waits_untouched_while_the_sky_is_shown():
    hand = Hand()
    hand.drag((80, 10))
    before, picture = hand.world.save(), hand.session.pixels.copy()
    hand.choose(space=True)
    hand.ask("step", 100)
    assert hand.send()["stats"]["particles"] > 100
    hand.choose(space=False)
    assert hand.world.save() == before
    assert np.array_equal(hand.session.pixels, picture)
