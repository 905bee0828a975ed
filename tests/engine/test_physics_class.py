"""The experiments of physics.html, run as they stand in the page and held to their theory."""

import math
import random
import re
import textwrap
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, depths
from particle_playground import Effect, World

PAGE = Path(__file__).parents[2] / "app" / "web" / "pages" / "physics.html"
EMBED = r'id="(\w+)"\s+size="(\d+)x(\d+)".*?<script type="text/python">\n(.*?)</script>'
EXPERIMENTS = {
    name: (int(width), int(height), textwrap.dedent(script))
    for name, width, height, script in re.findall(EMBED, PAGE.read_text("utf-8"), re.DOTALL)
}


def experiment(name, seed=0, change=None):
    """`change` is an edit that the page suggests: some code, and what takes its place."""
    width, height, script = EXPERIMENTS[name]
    if change:
        assert change[0] in script
        script = script.replace(*change)
    world = World(width, height)
    random.seed(seed)
    exec(script, {"world": world, "World": World, "Effect": Effect})
    return world


def test_these_are_all_the_experiments():
    assert list(EXPERIMENTS) == ["torricelli", "repose", "galton", "percolation", "orbits"]
    assert PAGE.read_text("utf-8").count("<particle-playground") == 5


@pytest.mark.parametrize("gravity", [160, 80])
def test_the_jet_has_torricellis_speed(gravity):
    world = experiment("torricelli")
    world.live.controls["Gravity"].value = gravity
    world.step(18 * SECOND)
    chart = world.plots["Speed of the jet"]
    seen = np.isfinite(chart["measured"])
    depth, speed = chart["x"][seen], chart["measured"][seen]
    assert depth.max() > 4 * depth.min()
    assert chart["theory"] == pytest.approx(np.sqrt(2 * gravity * chart["x"]))
    assert speed.mean() == pytest.approx(chart["theory"][seen].mean(), rel=0.1)
    assert speed == pytest.approx(chart["theory"][seen], rel=0.2)
    power = np.log(speed[-10:].mean() / speed[:10].mean())
    assert power / np.log(depth[-10:].mean() / depth[:10].mean()) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize(("powder", "degrees"), [("beads", 15), ("sand", 38), ("mud", 58)])
def test_a_heap_keeps_its_angle_as_it_grows(powder, degrees):
    world = experiment("repose")
    world.step(2 * SECOND)
    world.live.controls[powder.title()].press()
    world.step(18 * SECOND)
    chart = world.plots["Angle of the heap"]
    assert set(chart["theory"]) == {degrees}
    young, old = np.array_split(chart["measured"][chart["x"] > 500], 2)
    assert (young.mean(), old.mean()) == pytest.approx((degrees, degrees), abs=5)
    heights = depths(world, powder)
    slope = heights.max() / (np.count_nonzero(heights) / 2)
    assert slope == pytest.approx(math.tan(math.radians(degrees)), rel=0.12)


def galton_bins(shake=None):
    world = experiment("galton")
    if shake is not None:
        world.live.controls["Shake"].value = shake
    world.step(20 * SECOND)
    chart = world.plots["Balls in each bin"]
    odds = np.array([math.comb(8, k) / 2**8 if k >= 0 else 0 for k in chart["x"].astype(int)])
    assert chart["theory"] == pytest.approx(odds * chart["measured"].sum())
    misplaced = abs(chart["measured"] / chart["measured"].sum() - odds).sum() / 2
    return chart["x"], chart["measured"], misplaced


def test_the_galton_boards_balls_all_arrive_and_are_binomial():
    k, balls, misplaced = galton_bins()
    mean = np.average(k, weights=balls)
    assert balls.sum() == 1200
    assert mean == pytest.approx(8 / 2, abs=0.15)
    spread = math.sqrt(np.average((k - mean) ** 2, weights=balls))
    assert spread == pytest.approx(math.sqrt(8) / 2, rel=0.1)
    assert misplaced < 0.07


def test_a_board_that_is_not_shaken_makes_no_bell():
    assert galton_bins(shake=0)[2] > 0.2


@pytest.mark.parametrize(("change", "threshold"), [(None, 0.593), (("SIDES", "AROUND"), 0.407)])
def test_a_fire_stops_at_the_percolation_threshold(change, threshold):
    world, fronts = experiment("percolation", change=change), []
    for _ in range(4):
        world.step(SECOND)
        while world.active_cells:
            world.step(SECOND)
        chart = world.plots["Density at the fire's front"]
        assert chart["x"][-1] - chart["x"][0] < 20
        fronts.append(chart["measured"][-1])
        world.live.controls["New forest"].press()
    assert np.mean(fronts) == pytest.approx(threshold, abs=0.03)
    assert len(set(fronts)) == 4


@pytest.mark.parametrize("speed", [0.7, 0.85, 1])
def test_the_planets_keep_keplers_third_law_and_their_energy(speed):
    world = experiment("orbits")
    world.live.controls["Speed"].value = speed
    world.step(32 * SECOND)
    chart = world.plots["T²"]
    axes = np.array([36, 48, 60, 72, 84]) / (2 - speed**2)  # by the vis-viva equation
    misses = abs(np.cbrt(chart["x"])[:, None] / axes - 1)
    assert max(misses.min(axis=0).max(), misses.min(axis=1).max()) < 0.01
    assert chart["theory"] == pytest.approx(4 * math.pi**2 * chart["x"] / 100_000)
    assert chart["measured"] == pytest.approx(chart["theory"], rel=0.03)
    energy = world.plots["Outer planet's energy"]["total"]
    assert energy == pytest.approx(-100_000 / (2 * axes[-1]), rel=0.025)
