"""Rockets, the twelve shells, the show, and what embers do to the land."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from lab import state
from optics import PROBE, added, burst, embers, flagged, fly_until_burst
from particle_playground import World
from particle_playground.particles import show
from particle_playground.particles.pool import Flag
from particle_playground.particles.shells import SHELLS

RED, BLUE = "#ff2020", "#2040ff"


@pytest.mark.parametrize("height", [0, 10, 100, 280])
@pytest.mark.parametrize(("gravity", "drag"), [(160, 0.1), (600, 0), (0, 0), (-100, 0), (160, 5)])
def test_a_rocket_bursts_at_the_height_asked_for(height, gravity, drag):
    world = small(60, 300)
    world.gravity, world.drag = gravity, drag
    world.launch(30, 290, height=height)
    assert fly_until_burst(world) == pytest.approx(30 + (290 - height) * 1j, abs=0.5)


def test_a_rocket_slows_leaves_a_trail_and_is_blown_by_the_wind():
    world = small(200, 200)
    world.wind = 50
    world.launch(50, 199, height=150)
    world.step(10)
    early = flagged(world, Flag.ROCKET)[1][0]
    world.step(30)
    (place,), (speed,) = flagged(world, Flag.ROCKET)
    assert early.imag < speed.imag < 0
    assert (world.particles.y > place.imag + 5).sum() > 20
    assert fly_until_burst(world).real > 80


def test_a_rocket_bursts_under_a_roof_and_rises_out_of_water():
    world = small(60, 120)
    world.fill("stone", 0, 50, 60, 1)
    world.fill("water", 0, 100, 60, 20)
    world.launch(30, 118, height=100)
    assert fly_until_burst(world).imag == pytest.approx(51.5, abs=1)


@pytest.mark.parametrize("pattern", SHELLS)
@pytest.mark.parametrize(("height", "burns"), [(25, True), (278, False)])
def test_a_low_burst_starts_a_fire_and_a_full_one_burns_out_first(pattern, height, burns):
    world = World(200, 360, capacity=4000)
    world.fill("wood", 0, 350, 200, 10)
    world.launch(100, 349, height, pattern)
    for _ in range(30):
        world.step(20)
        if world.count("fire") or not len(world.particles):
            break
    assert (world.count("fire") > 0) == burns
    assert burns or not len(world.particles)


@pytest.mark.parametrize("ground", ["wood", "oil", "sand", "stone", "water"])
@pytest.mark.parametrize("ignites", [True, False])
def test_only_an_ember_and_only_on_fuel_starts_a_fire(ground, ignites):
    world = small(20, 30)
    world.fill(ground, 0, 25, 20, 5)
    world.emit(PROBE, 10, 15, ignites=ignites, lifetime=1)
    world.step(5 * SECOND)
    assert (world.count(ground) < 100) == (ignites and ground in ("wood", "oil"))


def test_an_ember_hisses_out_in_water():
    world = small(20, 30)
    world.fill("water", 0, 25, 20, 5)
    world.emit(PROBE, 10, 15, ignites=True)
    ticks_until(world, lambda: not len(embers(world)), SECOND // 2)
    assert world.matter.grid.hisses == 1
    assert len(world.particles) > 0  # a wisp of steam
    assert world.count("water") == 100


def after(pattern, ticks):
    """The embers' places relative to the burst, and the count of trail sparks for each."""
    world, middle = burst(pattern)
    world.step(ticks)
    stars = embers(world)
    return stars - middle, len(world.particles) / len(stars) - 1


def test_a_ring_is_round_and_evenly_spread():
    stars, sparks = after("ring", 45)
    stars -= stars.mean()
    assert abs(stars) == pytest.approx(abs(stars).mean(), rel=0.01)
    assert np.diff(np.sort(np.angle(stars))) == pytest.approx(2 * np.pi / len(stars), rel=0.02)
    assert sparks == 0


def test_a_willow_droops_and_trails():
    stars, sparks = after("willow", 160)
    assert (stars.imag > 0).mean() > 0.75
    assert sparks > 30


def test_each_ember_of_a_crossette_splits_once_into_four():
    world, _ = burst("crossette")
    counts = []
    while len(embers(world)):
        counts.append(len(embers(world)))
        world.step()
    assert max(counts) == 4 * counts[0]
    assert (np.diff(counts[np.argmax(counts) :]) <= 0).all()


def blinks(pattern):
    """The share of embers that go from lit to dark, or back, in a ninth of a second."""
    world, _ = burst(pattern)
    world.step(45)
    lit = []
    for _ in range(2):
        stars = embers(world)
        lit.append(added(world)[stars.imag.astype(int), stars.real.astype(int), 0] > 110)
        world.step(7)
    return (lit[0] != lit[1]).mean()


def test_a_strobe_flickers_and_a_ring_does_not():
    assert blinks("strobe") > 0.3
    assert blinks("ring") == 0


@pytest.mark.parametrize(("pattern", "trails"), [("peony", False), ("chrysanthemum", True)])
def test_a_peony_is_a_ball_of_stars_and_a_chrysanthemum_one_of_rays(pattern, trails):
    stars, sparks = after(pattern, 50)
    radii = abs(stars - stars.mean())
    assert len(stars) > 100
    assert np.ptp(stars.real) == pytest.approx(np.ptp(stars.imag), rel=0.06)
    assert 0.05 < (radii < radii.max() / 2).mean() < 0.3
    assert (sparks > 30) if trails else (sparks == 0)


def test_a_palm_has_a_few_thick_fronds_and_a_trunk():
    world, middle = burst("palm")
    world.step(50)
    assert 5 <= len(embers(world)) <= 9
    assert len(world.particles) > 300 * len(embers(world))
    trunk = (abs(world.particles.x - middle.real) < 5) & (world.particles.y > middle.imag + 20)
    assert trunk.sum() > 50


def test_a_horsetail_pours_down_in_a_narrow_bunch():
    stars, sparks = after("horsetail", 110)
    assert np.ptp(stars.real) < 110
    assert stars.imag.min() > 20
    assert sparks > 30


def test_a_crackle_ends_in_many_small_bursts_one_after_another():
    world, _ = burst("crackle")
    snaps = 0
    for _ in range(2 * SECOND):
        world.sounds.clear()
        world.step()
        snaps += any(sound.name == "snap" for sound in world.sounds)
    assert snaps > 30


def test_falling_leaves_sink_slowly_and_sway():
    world, _ = burst("falling leaves")
    world.step(100)
    ways = []
    for _ in range(SECOND):
        speeds = flagged(world, Flag.IGNITES)[1]
        assert 0 < speeds.imag.min() <= speeds.imag.max() < 20
        ways.append(abs(speeds.real).mean() / speeds.imag.mean())
        world.step()
    assert min(ways) > 1


@pytest.mark.parametrize("color", [RED, (RED, BLUE)])
def test_a_ghost_changes_colour(color):
    world, _ = burst("ghost", color)
    hues = []
    for ticks in (25, 70):
        world.step(ticks)
        hues.append(added(world).sum(axis=(0, 1)).argmax())
    assert hues == [0, 2]


def test_a_heart_has_a_cleft_above_and_a_point_below():
    stars, _ = after("heart", 45)
    middle = stars[abs(stars.real) < 2].imag
    assert middle.min() > stars.imag.min() + 15
    assert middle.max() == stars.imag.max()
    assert stars.real.mean() == pytest.approx(0, abs=0.1)


@cache
def strip(pattern, seed=0):
    """Four frames, as seen through frosted glass."""
    world, _ = burst(pattern, seed=seed)
    frames = []
    for _ in range(4):
        world.step(30)
        frames.append(np.sqrt(added(world)[:240].clip(0).reshape(6, 40, 6, 40, 3).mean((1, 3))))
    return np.array(frames)


def test_in_a_short_strip_every_shell_is_more_like_itself_than_any_other():
    assert len(SHELLS) >= 12
    itself = {name: np.linalg.norm(strip(name) - strip(name, 1)) for name in SHELLS}
    for first, second in combinations(SHELLS, 2):
        apart = np.linalg.norm(strip(first) - strip(second))
        assert apart > max(itself[first], itself[second]), (first, second)


@pytest.mark.parametrize("pattern", SHELLS)
def test_a_shell_shows_both_of_its_colours(pattern):
    world, _ = burst(pattern, (RED, BLUE))
    reds = blues = 0
    for _ in range(5):
        world.step(22)
        red, _, blue = added(world).T
        reds, blues = reds + (red > blue + 40).sum(), blues + (blue > red + 40).sum()
    assert min(reds, blues) > 20


def test_many_fly_at_once_each_in_its_own_colour():
    world = small(480, 200)
    for n, color in enumerate(("#ff0000", "#00FF00", "#00f")):
        world.launch(80 + 160 * n, 199, height=110, pattern="Peony", color=color)
    fly_until_burst(world)
    world.step(40)
    assert added(world).reshape(200, 3, 160, 3).sum(axis=(0, 2)).argmax(1).tolist() == [0, 1, 2]


def test_random_launches_differ_and_repeat_with_the_seed():
    def volley(seed):
        world = small(100, 100, seed)
        for _ in range(12):
            world.launch(50, 99, 50, "random", "random")
        return [effect for effect, _ in world.system.book.styles.values()]

    assert len(volley(1)) > 10
    assert volley(1) == volley(1) != volley(2)


@pytest.mark.parametrize(
    "bad", [{"pattern": "daisy"}, {"color": "red"}, {"color": (RED,) * 3}, {"height": np.nan}]
)
def test_a_bad_launch_names_its_argument_and_changes_nothing(bad):
    world = small(20, 20)
    before = state(world)
    with pytest.raises(ValueError, match=next(iter(bad))):
        world.launch(10, 19, **bad)
    assert state(world) == before


@pytest.mark.parametrize("pattern", SHELLS)
def test_the_show_lights_nothing_whatever_it_launches(pattern, monkeypatch):
    cue = show.Cue(0.5, 0.3, pattern, (RED, BLUE))
    monkeypatch.setattr(show, "cues", lambda tick, _: [] if tick else [cue])
    world = small(60, 40)
    world.fill("gunpowder", 0, 30, 60, 10)
    world.show = True
    world.step(2)
    assert len(world.particles)
    ticks_until(world, lambda: not len(world.particles), 10 * SECOND, 30)
    assert world.count("gunpowder") == 600


def test_the_show_builds_to_a_finale_pauses_and_starts_again():
    world = World(320, 180, capacity=600)
    world.show = True
    launches = []
    for _ in range(show.SHOW_TICKS // SECOND + 2):
        world.props.sounds = []  # its own keeps only the latest
        world.step(SECOND)
        launches.append(sum(sound.name == "whoosh" for sound in world.sounds))
    assert 0 < sum(launches[:6]) < sum(launches[24:30]) < sum(launches[30:36]) / 2
    assert sum(launches[37:43]) == 0 < sum(launches[43:])
    world.show = False
    ticks_until(world, lambda: not len(world.particles), 10 * SECOND, 30)
