"""Moving air: what drives it, what it carries, and what stops it."""

import numpy as np
import pytest

from gauges import SECOND, centre, depths, small, ticks_until
from lab import box
from particle_playground import Effect


def bonfire(seed=0):
    world = small(120, 120, seed)
    world.fill("wood", 48, 108, 24, 12)
    world.fill("fire", 47, 105, 26, 3)
    return world


def tunnel(speed=120, direction=0):
    """Its wind blows between rows 40 and 80, and comes back outside it."""
    world = small(200, 120)
    for y in (39, 80):
        world.fill("wall", 24, y, 152, 1)
    x = 167 if direction else 32
    world.place("fan", x, 42, to=(x, 77), radius=2, direction=direction, speed=speed)
    return world


def mean_over(world, ticks, reading):
    readings = []
    for _ in range(ticks // 5):
        world.step(5)
        readings.append(reading())
    return np.mean(readings, axis=0)


def width_of(mask):
    """Of the middle nine tenths of its cells."""
    return np.ptp(np.percentile(np.nonzero(mask)[1], [5, 95]))


def test_a_bonfire_draws_air_in_from_both_sides_and_sends_it_up():
    world = bonfire()
    world.step(SECOND)
    vx, vy = mean_over(world, 2 * SECOND, lambda: (world.air.vx, world.air.vy))
    assert vx[95:115, 30:44].mean() > 5
    assert vx[95:115, 76:90].mean() < -5
    assert vy[50:80, 52:68].mean() < -50


def test_a_plume_sways():
    world, ways = bonfire(), []
    world.step(2 * SECOND)
    for _ in range(50):
        world.step(6)
        ways.append(world.air.vx[40, 56:64].mean())
    assert min(ways) < -8 < 8 < max(ways)


@pytest.mark.parametrize("is_lit", [True, False])
def test_a_lit_chimney_pulls_in_smoke_from_30_cells_away(is_lit):
    world = small(140, 160)
    for x in (89, 110):
        world.fill("wall", x, 50, 1, 92)
    world.fill("wall", 110, 140, 1, 20)
    if is_lit:
        world.place("source", 100, 130, material="fire", radius=4, rate=900)
    world.step(2 * SECOND)
    world.fill("steam", 55, 154, 5, 6)  # which the fire does not make
    world.heat(57, 157, radius=6, degrees=30)
    inside = mean_over(world, 2 * SECOND, lambda: world.mask("steam")[50:140, 90:110].sum())
    assert inside > 5 if is_lit else inside == 0


@pytest.mark.parametrize("charge", ["blast", "gunpowder"])
def test_a_large_blast_makes_a_mushroom(charge):
    world = small(200, 200)
    if charge == "blast":
        world.blast(100, 196, 36)
    else:
        world.fill("gunpowder", 85, 185, 30, 15)
        world.fill("fire", 99, 184, 3, 1)
    world.step(115)
    smoke = world.mask("smoke")
    cap, stem = smoke[:150], smoke[170:190]
    assert stem.reshape(5, -1).any(axis=1).all()
    assert cap.sum() > 3 * stem.sum()
    assert width_of(cap) > 3 * width_of(stem)


@pytest.mark.parametrize("material", ["smoke", "steam", "gas", "fire", "snow"])
def test_wind_carries_what_is_light(material):
    world = tunnel()
    world.step(SECOND)
    world.paint(material, 60, 60, 3)
    world.step(15)
    assert centre(world, material)[0] > 70


def test_wind_carries_heat():
    world = tunnel()
    world.place("heater", 80, 60, radius=2, temperature=900)
    world.step(2 * SECOND)
    warmth = world.temperature[40:80] - 20
    assert warmth[:, 90:110].sum() > 20 * max(warmth[:, 50:71].sum(), 10)


@pytest.mark.parametrize("effect", ["sparks", "confetti", "balloons"])
def test_wind_pushes_particles(effect):
    places = []
    for speed in (0, 120):
        world = tunnel(speed)
        world.step(SECOND)
        world.emit(effect, 70, 60, count=20, speed=5, extent=2, lifetime=5, gravity=0)
        world.step(SECOND // 2)
        places.append(world.particles.x.mean())
    assert places[1] > places[0] + 5


def test_stirring_moves_smoke():
    world = small(100, 60)
    world.paint("smoke", 30, 40, 4)
    for _ in range(10):
        world.stir(30, 38, 150, 0, radius=12)
        world.step()
    assert centre(world, "smoke")[0] > 40


def test_a_strong_wind_moves_a_dune_and_loses_no_sand():
    world = small(200, 120)
    for row in range(16):
        world.fill("sand", 80 - 2.2 * row, 104 + row, 4.4 * row + 1, 1)
    world.step(30)
    before = depths(world, "sand")
    fan = world.place("fan", 28, 90, to=(28, 118), radius=3, speed=160)
    world.step(10 * SECOND)
    fan.remove()
    world.step(4 * SECOND)
    after = depths(world, "sand")
    assert after.sum() == before.sum()
    assert after[76:85].mean() < before[76:85].mean() - 1
    assert after[95:150].sum() > before[95:150].sum() + 80


def test_a_breeze_leaves_sand_alone():
    world = tunnel(speed=40)
    world.fill("sand", 60, 78, 80, 2)
    world.step(5)
    before = world.mask("sand")
    world.step(3 * SECOND)
    assert (world.mask("sand") == before).all()


def burnt_on_each_side(wind):
    world = tunnel(150 * (wind == "fan"))
    world.wind = 400 * (wind == "world")
    if wind == "zone":
        world.wind_zone(24, 40, 152, 40, direction=0, strength=400)
    world.fill("wood", 50, 77, 110, 3)
    world.step(SECOND // 2)
    world.fill("fire", 88, 75, 5, 2)
    world.step(4 * SECOND)
    is_burnt = (world.temperature[77] > 300) | ~world.mask("wood")[77]
    return is_burnt[50:90].sum(), is_burnt[91:160].sum()


@pytest.mark.parametrize("wind", ["fan", "world", "zone"])
def test_wind_fans_a_fire_and_drives_it_downwind(wind):
    upwind, downwind = burnt_on_each_side(wind)
    assert downwind > 2 * upwind
    assert upwind + downwind > 1.3 * sum(burnt_on_each_side(None))


def test_air_goes_round_a_disc_and_sheds_eddies_behind_it():
    world = small(320, 200)
    for y in (50, 150):
        world.fill("wall", 40, y, 240, 1)
    world.place("fan", 52, 52, to=(52, 148), radius=2, speed=100)
    world.paint("stone", 110, 102, 16)
    world.step(6 * SECOND)
    vx, swings = mean_over(world, SECOND, lambda: world.air.vx), []
    for _ in range(20):
        world.step(8)
        swings.append(world.air.vy[102, 160])
    assert min(vx[72, 110], vx[132, 110]) > vx[60:140, 70].mean() > 60
    assert vx[94:110, 126:140].min() < 0  # back towards it
    assert min(swings) < -15 < 15 < max(swings)


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize("wall", ["upright", "level", "rising", "falling"])
def test_nothing_is_felt_through_a_wall_of_one_cell(wall, offset):
    world = small(48, 48)
    ys, xs = np.indices((48, 48))
    depth = {"upright": xs - 24, "level": 22 - ys, "rising": 44 - xs - ys, "falling": xs - ys}
    depth = depth[wall] - offset
    for y, x in np.argwhere(depth == 0).tolist():
        world.fill("wall", x, y, 1, 1)
    for y, x in np.argwhere(depth == -1)[[12, 30]].tolist():
        world.place("fan", x, y, radius=0, direction=45, speed=240)
        world.stir(x, y, 200, -200, radius=0)
        world.blast(x, y, 12)
    for _ in range(8):
        world.step(5)
        felt = abs(world.air.vx) + abs(world.air.vy) + abs(world.air.pressure)
        assert felt[depth < 0].any()
        assert not felt[depth > 0].any()


@pytest.mark.parametrize("offset", range(4))
def test_the_seat_of_a_blast_smokes_only_on_its_own_side_of_a_wall(offset):
    world = small(48, 48)
    box(world, "wall", offset, offset, 25, 25)
    world.blast(23 + offset, 20 + offset, 18)
    world.step(12)
    smoke = world.mask("smoke")
    assert smoke.sum() == smoke[: 24 + offset, : 24 + offset].sum() > 0


def peak_pressure(world, x, y, ticks):
    """And the tick at which it came."""
    readings = []
    for _ in range(ticks):
        world.step()
        readings.append(world.air.pressure[y, x])
    return max(readings), np.argmax(readings)


def test_a_blast_is_a_wave_that_goes_240_cells_a_second():
    arrivals = []
    for distance in (40, 120):
        world = small(180, 100)
        world.blast(20, 96, 8)
        arrivals.append(peak_pressure(world, 20 + distance, 96, 40)[1])
    assert arrivals[1] - arrivals[0] == pytest.approx(80 / 240 * SECOND, abs=2)


def test_a_blast_goes_round_a_corner():
    world = small(100, 100)
    world.fill("wall", 50, 50, 1, 50)
    world.blast(35, 90, 10)
    peak, tick = peak_pressure(world, 58, 90, 40)
    assert peak > 2
    assert tick > 15  # over the top, and not through


def test_a_blast_is_fiercer_in_a_tunnel():
    peaks = []
    for is_roofed in (False, True):
        world = small(160, 100)
        world.fill("wall", 0, 83, 160 * is_roofed, 1)
        world.blast(30, 92, 8)
        peaks.append(peak_pressure(world, 130, 92, 40)[0])
    assert peaks[1] > 2 * peaks[0] > 0


def test_new_steam_jets_from_a_vent():
    world = small(120, 80)
    box(world, "metal", 10, 40, 40, 40)
    world.fill("empty", 49, 48, 1, 4)
    world.fill("water", 11, 66, 38, 13)
    world.place("heater", 12, 79, to=(47, 79), radius=1, temperature=900)
    ticks_until(world, lambda: world.mask("steam")[38:56, 66:].sum() > 5, 3 * SECOND, 5)
    assert world.air.vx[48:52, 52].mean() > 60


def test_steam_that_is_sealed_in_raises_no_wave():
    world = small(40, 40)
    box(world, "wall", 10, 10, 14, 14)
    world.step(4)
    world.fill("steam", 11, 11, 12, 12)
    world.step(SECOND)
    assert abs(world.simulation.air.wave(np.s_[:, :])).max() < 2


def test_air_favours_no_side():
    worlds = tunnel(200), tunnel(200, direction=180)
    for world, x in zip(worlds, (70, 120), strict=True):
        world.fill("stone", x, 50, 10, 14)
        world.step(2 * SECOND)
    right, left = (world.air for world in worlds)
    assert abs(right.vx + np.fliplr(left.vx)).mean() < 0.03 * abs(right.vx).mean()
    assert right.vx[40:80].mean() == pytest.approx(-left.vx[40:80].mean(), rel=0.01)


def test_smoke_favours_no_side():
    leans = []
    for seed in range(8):
        world = small(80, 120, seed)
        world.fill("smoke", 30, 100, 20, 16)
        world.step(100)
        leans.append(centre(world, "smoke")[0] - 39.5)
    assert abs(np.mean(leans)) < 1


def test_wind_loses_no_gas():
    world = tunnel(240)
    world.fill("gas", 60, 50, 30, 20)
    world.step(3 * SECOND)
    assert world.count("gas") == 600


def test_sand_water_and_particles_stir_no_air():
    world = small(80, 60)
    world.fill("water", 0, 10, 30, 40)
    world.paint("sand", 50, 10, 8)
    world.emit(Effect(count=50), 40, 20)
    for _ in range(SECOND):
        world.step()
        assert not world.simulation.air.state.any_worked


def test_a_candle_stirs_no_more_air_in_a_large_world():
    worked = []
    for width, height in ((320, 180), (1920, 1080)):
        world = small(width, height)
        world.place("source", width // 2, height - 4, material="fire", radius=1, rate=60)
        world.step(5 * SECOND)
        worked.append(np.count_nonzero(world.simulation.air.state.worked))
        assert np.count_nonzero(world.matter.warm) < 100  # heat leaves no ripples in the wind
    assert 0 < worked[1] < 1.5 * worked[0]
