"""How the picture is watched, at what speed and quality, spoils neither it nor the viewer."""

from dataclasses import replace

import numpy as np
import pytest

from optics import PROBE, added, luminance, most_flashes_a_second, rgb, vacuum
from particle_playground import World
from particle_playground.common.forces import Forces
from particle_playground.render.renderer import View
from particle_playground.studio.sky import Sky

FILM = View(scale=2, exposure=True)


def exposed():
    """A path is on the film, and the light that drew it has gone."""
    world = vacuum(100, 20)
    world.emit(PROBE, 5, 10.5, speed=180, direction=0, lifetime=0.5, fade=0)
    for _ in range(17):
        world.draw(FILM)
        world.step(2)
    assert not len(world.particles)
    return world


@pytest.mark.parametrize(
    "change", [{"glow": False}, {"scale": 1}, {"scale": 3}, {"gentle": True}, {"speed": 4}]
)
def test_a_long_exposure_outlasts_a_change_of_view(change):
    world = exposed()
    for view in (replace(FILM, **change), FILM):
        path = added(world, view)[10 * view.scale + view.scale // 2, :, 0]
        assert (path[6 * view.scale : 85 * view.scale] > 40).all()


def test_a_long_exposure_outlasts_a_script_and_not_a_clearing():
    world = exposed()
    before = rgb(world, FILM)
    world.render()
    world.sleep = False
    assert (rgb(world, FILM) == before).all()
    world.clear()
    assert not added(world, FILM).any()


def watched(draw, step, speed, frames):
    """The picture's luminance in each of the viewer's frames."""
    levels = []
    for _ in range(frames):
        for _ in range(speed):
            step()
        levels.append(luminance(draw(View(speed=speed))[::3, ::3]))
    return np.array(levels)


@pytest.mark.parametrize("speed", [1, 2, 4])
def test_the_sky_flashes_under_three_times_in_the_viewers_second(speed):
    world, unwatched = (World(60, 40, capacity=1) for _ in range(2))

    def step():
        for each in (world, unwatched):
            each.props.light_up(each.tick, 30, 20, "#ffffff")
            each.step()

    levels = watched(world.draw, step, speed, 120).mean(axis=(1, 2))
    assert 2 <= most_flashes_a_second(levels, np.ptp(levels) / 4) <= 3
    assert world.save() == unwatched.save()


def test_a_huge_particle_blinks_no_faster_at_four_times_the_speed():
    world = vacuum(60, 60)
    world.emit(PROBE, 30, 30, size=16, flicker=1)
    assert 1 < most_flashes_a_second(watched(world.draw, world.step, 4, 300)[:, 10, 10], 0.1) <= 3


def test_nor_does_one_in_the_3d_sky():
    sky = Sky((120, 120))
    sky.system.emit(PROBE.but(size=16, flicker=1), 1, x=0, y=-170, z=0)
    levels = watched(sky.draw, lambda: sky.system.fly(Forces(gravity=0)), 4, 300)
    assert 1 < most_flashes_a_second(levels[:, 40, 40], 0.1) <= 3
