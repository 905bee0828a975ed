"""The frame clock, under a screen whose refreshes the test makes one at a time."""

import pytest

SCREEN = """
const waiting = [];
let now = 0;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.refresh = async (milliseconds) => {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
    await playground.save();  // the worker answers in order, so the frame is done
};
window.wantsFrames = () => waiting.length > 0;
"""
TICKS_IN = """async (intervals) => {
    const before = playground.stats.tick;
    for (const interval of intervals) await refresh(interval);
    return playground.stats.tick - before;
}"""


def test_the_world_keeps_time_on_any_screen_and_asks_nothing_of_it_when_paused(newcomer, site):
    visitor = newcomer()
    page = visitor.page
    page.add_init_script(SCREEN)
    page.goto(site)
    # A frame drops ticks that take too long, so on a busy machine they must cost next to nothing.
    visitor.run("world = World(16, 16, capacity=100, sleep=False); world.step(5)")
    page.evaluate(TICKS_IN, [16, 16])
    for hertz in (30, 60, 144):
        assert page.evaluate(TICKS_IN, [1000 / hertz] * hertz) == pytest.approx(60, abs=1)
    assert page.evaluate(TICKS_IN, [60_000] + [1000 / 60] * 5) <= 9
    page.evaluate("playground.pause()")
    assert page.evaluate(TICKS_IN, [16] * 5) == 0
    assert not page.evaluate("wantsFrames()")
