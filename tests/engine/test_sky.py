"""The 3D sky, and the camera that orbits it."""

import math

import numpy as np
import pytest

from optics import PROBE
from particle_playground.common.forces import Forces
from particle_playground.render.perspective import TARGET_HEIGHT, Camera
from particle_playground.render.renderer import View
from particle_playground.studio.sky import Sky

MIDDLE = 160 + 90j


def test_rockets_launch_themselves_and_keep_twenty_thousand_points_in_the_air():
    sky, counts = Sky((320, 180)), []
    for _ in range(600):
        sky.step(Forces())
        counts.append(sky.system.pool.count)
    assert min(counts[240:]) >= 20_000
    assert np.ptp(sky.system.live("z")) > 300
    assert sky.system.live("y").max() <= 1
    assert (sky.draw(View())[..., :3].max(axis=2) > 200).mean() > 0.01
    assert {"whoosh", "boom"} <= {sound.name for sound in sky.sounds}


def test_the_same_forces_act_along_all_three_axes():
    sky = Sky((40, 40))
    sky.system.emit(PROBE, 1, x=0, y=-500, z=0, vz=100)
    for _ in range(60):
        sky.step(Forces(gravity=100, wind=-50, drag=1))
    kept = math.exp(-1)
    speeds = [sky.system.live(name)[0] for name in ("vx", "vy", "vz")]
    assert speeds == pytest.approx([-50 * (1 - kept), 100 * (1 - kept), 100 * kept], rel=0.02)


def seen(camera, x, height, z):
    """Where on the picture a light shows, and how many pixels it covers."""
    sky = Sky((160, 90))
    sky.camera = camera
    backdrop = sky.draw(View(glow=False))[..., 0].astype(int)
    sky.system.emit(PROBE.but(size=12), 1, x=x, y=-height, z=z)
    ys, xs = np.nonzero(sky.draw(View(glow=False))[..., 0] - backdrop > 100)
    return (xs.mean() + 0.5 + 1j * (ys.mean() + 0.5), len(xs)) if len(xs) else (None, 0)


def test_far_things_are_smaller_and_nearer_the_middle_and_none_shows_from_behind():
    level = Camera(yaw=0, pitch=0, distance=400)
    (near, near_area), (far, far_area) = (seen(level, 90, TARGET_HEIGHT, z) for z in (-200, 200))
    assert near - MIDDLE == pytest.approx(3 * (far - MIDDLE), abs=1)
    assert near_area == pytest.approx(9 * far_area, rel=0.2)
    assert seen(level, 0, TARGET_HEIGHT, -500)[1] == 0


def test_orbiting_half_way_round_swaps_left_and_right():
    camera = Camera(yaw=0, pitch=0)
    before = seen(camera, 100, TARGET_HEIGHT, 0)[0]
    camera.turn(math.pi, 0, 1)
    assert seen(camera, 100, TARGET_HEIGHT, 0)[0] - MIDDLE == pytest.approx(MIDDLE - before, abs=1)


def test_the_camera_can_look_straight_up_from_underneath():
    camera = Camera()
    camera.turn(0, -10, 1)
    for height in (100, 300):
        assert seen(camera, 0, height, 0)[0] == pytest.approx(MIDDLE, abs=0.5)


def test_zooming_enlarges_from_any_side_and_has_limits():
    for pitch in (0.3, -0.1, -math.pi / 2):
        camera = Camera(yaw=0, pitch=pitch)
        before = seen(camera, 30, TARGET_HEIGHT, 0)[0]
        camera.turn(0, 0, 2)
        assert abs(seen(camera, 30, TARGET_HEIGHT, 0)[0] - MIDDLE) > 1.8 * abs(before - MIDDLE)
    for zoom in (1e9, 1e-9):
        camera.turn(0, 0, zoom)
        assert 10 < camera.distance < 2000


def test_the_ground_is_a_grid_below_the_horizon():
    blue = Sky((320, 180)).draw(View())[..., 2].astype(int)
    lines = np.diff(blue, axis=1) > 15
    assert lines[300:].sum() > 500 > lines[:200].sum()


@pytest.mark.parametrize("bad", [(math.nan, 0, 1), (0, math.inf, 1), (0, 0, 0)])
def test_a_bad_turn_is_refused(bad):
    camera = Camera()
    with pytest.raises(ValueError, match="must be a number"):
        camera.turn(*bad)
    assert camera == Camera()
