"""The picture: how cells look, light, comfort, and that short cuts change no pixel."""

import numpy as np
import pytest

from gauges import NAMES, SECOND, small
from lab import box, state
from optics import PROBE, UNLIT, added, burst, luminance, most_flashes_a_second, rgb, vacuum
from particle_playground import World
from particle_playground.particles import show
from particle_playground.particles.presets import PRESETS
from particle_playground.particles.shells import SHELLS
from particle_playground.render.renderer import View
from particle_playground.scenes.opening import opening

LIT = View()


def glow(world, view=LIT):
    return rgb(world, view) - rgb(world, UNLIT)


@pytest.mark.parametrize("size", [(1, 1), (1, 30), (30, 1), (13, 21)])
@pytest.mark.parametrize("scale", [1, 2, 3])
def test_any_world_is_drawn_opaque_at_any_scale(size, scale):
    world = small(*size)
    world.paint("fire", 0, 0, 4)
    world.fill("water", 0, 15, 30, 30)
    for name in PRESETS:
        world.emit(name, *size, count=2)
    world.step(2)
    pixels = world.render(scale)
    assert pixels.shape == (size[1] * scale, size[0] * scale, 4)
    assert (pixels[..., 3] == 255).all()


def test_each_material_stands_out_from_the_night_and_has_its_own_colour():
    colors = {}
    for name in NAMES:
        world = World(12, 12, capacity=1)
        world.fill(name, 0, 0, 12, 12)
        colors[name] = rgb(world).mean(axis=(0, 1))
    for name, color in colors.items():
        assert min(abs(color - colors[other]).sum() for other in NAMES if other != name) > 8, name
    assert colors["empty"].max() < 50


@pytest.mark.parametrize("material", ["sand", "stone", "wood"])
def test_cells_are_crisp_and_have_grain(material):
    world = small(40, 40)
    world.fill(material, 10, 10, 20, 20)
    pixels = added(world, View(scale=2))
    assert np.argwhere(pixels.any(axis=2))[[0, -1]].tolist() == [[20, 20], [59, 59]]
    assert abs(np.diff(pixels[20:60:2, 20:60:2, 0])).mean() > 2


def test_water_has_a_lit_surface_and_darkens_with_depth():
    world = small(40, 80)
    world.fill("water", 0, 10, 40, 70)
    rows = rgb(world).mean(axis=1)
    brightness = rows.sum(axis=1)[[10, 14, 30, 70]]
    assert (np.diff(brightness) < -40).all()
    assert (rows[10:].argmax(axis=1) == 2).all()


def test_fire_runs_from_white_to_red():
    world = small(40, 80)
    world.paint("fire", 20, 60, 10)
    assert rgb(world)[60, 20].min() > 200
    world.step(25)
    red, green, _ = rgb(world).T
    assert ((red > 150) & (green < red / 2)).sum() > 50


@pytest.mark.parametrize("gas", ["smoke", "steam", "fire"])
@pytest.mark.parametrize("corner", [10, 11])
def test_a_gas_is_a_soft_cloud_that_never_shows_beyond_a_wall(gas, corner):
    world = small(40, 40)
    box(world, "wall", corner, corner, 19, 19)
    empty = rgb(world)
    world.fill(gas, 20, 20, 1, 1)
    assert (rgb(world) != empty).any(axis=2).sum() > 15
    world.fill(gas, corner + 1, corner + 1, 17, 17)
    changed = (rgb(world) != empty).any(axis=2)
    assert changed.sum() == changed[corner : corner + 19, corner : corner + 19].sum() > 250


@pytest.mark.parametrize("source", ["fire", "lava", "metal", "embers"])
@pytest.mark.parametrize("neighbour", ["stone", "smoke"])
def test_hot_things_cast_a_warm_glow_that_falls_off_and_can_be_switched_off(source, neighbour):
    world = vacuum(200, 60)
    world.fill(neighbour, 0, 40, 200, 4)
    dark = rgb(world)
    if source == "embers":
        world.emit(PROBE, 40, 25, count=100, colors="#ffa040")
        world.system.live("age")[:] = 1
    else:
        world.paint(source, 40, 25, 7)
        world.heat(40, 25, 7, 900 * (source == "metal"))
    near, further, far = glow(world)[41, [40, 75, 190]]
    assert near[0] > near[1] > near[2] >= 0
    assert near[0] > 20
    assert near[0] / 2 > further[0] > far[0] == 0
    assert (rgb(world)[40:] == dark[40:]).all()


def test_light_has_no_blocks_and_no_bands():
    world = small(200, 200)
    world.paint("lava", 100, 100, 20)
    light = glow(world)[..., 0].astype(float)
    assert light[100, 125] > 20
    for outwards in (light[96:104, 124:188].mean(axis=0), light[124:188, 96:104].mean(axis=1)):
        steps = np.diff(outwards)
        assert abs(np.diff(steps)).max() < 1  # a block would show as a sudden change of slope
        assert (np.diff(outwards[::4]) < 0).all()  # and a band as a level stretch
    ring = light[[100, 100, 60, 140, 72, 128], [60, 140, 100, 100, 72, 128]]
    assert ring == pytest.approx(ring.mean(), abs=3)


def test_when_nothing_shines_or_moves_nothing_is_drawn():
    world = small(64, 64)
    world.fill("stone", 0, 50, 64, 14)
    world.emit("sparks", 32, 20, lifetime=0.1)
    for _ in range(20):
        world.step()
        world.draw(LIT)
    assert not world.picture_changed
    assert not glow(world).any()


@pytest.mark.parametrize("gentle", [False, True])
def test_a_burst_lights_the_land_for_a_moment_unless_that_is_unwelcome(gentle):
    world, _ = burst("ring")
    world.fill("stone", 0, 220, 240, 60)
    view = View(gentle=gentle)
    at_once = glow(world, view)[220:226, :, 0].mean()
    world.step(30)
    assert at_once < 1 if gentle else at_once > 25
    assert glow(world, view)[220:226].mean() < 1


def test_a_burst_is_mirrored_in_a_lake_and_not_in_the_shore():
    world, _ = burst("peony", "#ff0000")
    world.fill("stone", 0, 240, 240, 40)
    world.fill("water", 0, 240, 120, 40)
    world.step(40)
    red = glow(world)[240:, :, 0]
    assert (red[:, :120] > 40).sum() > 100
    assert red[:, 120:].max() < 10


def test_the_thermal_view_shows_heat_and_not_material():
    world = small(60, 20)
    for x, degrees in enumerate((-100, 0, 600)):
        world.fill("metal", 20 * x, 0, 20, 20)
        world.heat(20 * x + 10, 10, 5, degrees)
    cold, room, hot = rgb(world, View(thermal=True))[10, 10::20]
    assert (cold.argmax(), hot.argmax()) == (2, 0)
    assert room.sum() < min(cold.sum(), hot.sum()) / 2


def test_a_wind_zone_shows_as_faint_streaks_that_move_downwind():
    world = small(200, 60)
    world.wind_zone(0, 10, 200, 40, direction=0, strength=240)
    before = added(world)
    assert 20 < before.max() < 100
    assert not before[:10].any()
    world.step(10)
    after = added(world)
    assert np.argmin([abs(np.roll(before, n, 1) - after).sum() for n in range(-20, 21)]) - 20 == 10


def test_a_long_exposure_keeps_an_unbroken_path_and_lets_it_go():
    world, film = vacuum(100, 20), View(exposure=True, glow=False)
    world.emit(PROBE, 5, 10.5, speed=180, direction=0, lifetime=0.5, fade=0)
    for _ in range(16):
        world.draw(film)
        world.step(2)
    assert not len(world.particles)
    assert (added(world, film)[10, 6:85, 0] > 40).all()
    assert (rgb(world, film) == rgb(world, film)).all()  # a pause does not fade it
    world.step(20 * SECOND)
    assert not added(world, film).any()


def test_switching_a_long_exposure_off_wipes_it():
    world, film = vacuum(30, 20), View(exposure=True)
    world.emit(PROBE, 15, 10, lifetime=0.1)
    world.draw(film)
    world.step(10)
    assert added(world, film).any()
    assert not added(world).any()
    assert not added(world, film).any()


def patches(world, ticks, view=LIT, before=lambda: None):
    """The luminance of each 36th of the picture, the area from which a flash counts, by tick."""
    levels = []
    for _ in range(ticks):
        before()
        world.step()
        seen = luminance(world.draw(view)[::3, ::3])
        rows, columns = (side // 6 for side in seen.shape)
        levels.append(seen[: 6 * rows, : 6 * columns].reshape(6, rows, 6, columns).mean((1, 3)))
    return np.array(levels).reshape(ticks, 36)


def test_the_flash_counter_counts():
    for hertz in (2, 5):
        levels = 0.3 + 0.06 * np.sin(np.arange(180) / 60 * 2 * np.pi * hertz)
        assert most_flashes_a_second(levels, 0.1) == pytest.approx(hertz, abs=0.5)
        assert most_flashes_a_second(levels, 0.2) == 0


@pytest.mark.parametrize("spectacle", ["finale", "strobes", "volley", "blasts"])
def test_large_areas_flash_no_more_than_three_times_a_second(spectacle):
    world = opening(640, 360)
    world.fill("salt", 0, 330, 640, 30)  # white ground gives back the most light
    world.show = spectacle == "finale"
    if spectacle == "finale":
        world.props.show_started -= show.FINALE_TICKS.start
        world.step(100)

    def fire():
        if spectacle == "strobes" and world.tick < 3:
            world.launch(300 + 20 * world.tick, 150, 0, "strobe", "#ffffff")
        elif spectacle == "volley" and world.tick % 12 == 0:
            world.launch(270, 150, 0, "peony", "#ffffff")
        elif spectacle == "blasts" and world.tick % 12 == 0:
            world.paint("gunpowder", 270, 150, 2)
            world.heat(270, 150, 2, 400)

    levels = patches(world, 150, before=fire)
    assert max(most_flashes_a_second(patch, 0.1) for patch in levels.T) <= 3
    assert most_flashes_a_second(levels.mean(axis=1), 0.005) <= 3


def test_one_huge_particle_blinks_slowly():
    world = vacuum(60, 60)
    world.emit(PROBE, 30, 30, size=16, flicker=1)
    assert 1 < most_flashes_a_second(patches(world, 10 * SECOND)[:, 14], 0.1) <= 3


def test_a_gentle_strobe_only_shimmers_and_the_physics_is_the_same():
    swings, ends = [], []
    for gentle in (False, True):
        world = vacuum(21, 21)
        world.emit(SHELLS["strobe"]("#ffffff", "#ffffff"), 10.5, 10.5, count=1, speed=0, lifetime=9)
        levels = []
        for _ in range(2 * SECOND):
            world.step()
            levels.append(luminance(world.draw(View(gentle=gentle))[10, 10]))
        swings.append(abs(np.diff(levels)).max())
        ends.append(state(world))
    assert swings[0] > 0.8 > 0.1 > swings[1]
    assert ends[0] == ends[1]


def carnival(width, height, **options):
    """A little of everything that is drawn."""
    world = World(width, height, seed=3, capacity=600, **options)
    world.fill("water", 0, height - 7, width / 3, 7)
    world.fill("wood", width / 3, height - 12, 4, 12)
    world.paint("fire", width / 3, height - 13, 1)
    world.paint("sand", width * 0.8, height / 2, 3)
    world.paint("lava", 4, height - 11, 2)
    world.paint("gunpowder", width * 0.8, height - 2, 1)
    world.heat(width * 0.8, height - 2, 1, 400)
    world.wind_zone(width / 2, 2, 9, 7, direction=30)
    world.place("pipe", 2, 4, to=(12, 4), radius=1)
    world.place("source", 2, 4, material="water", rate=30)
    for name in PRESETS:
        world.emit(name, width / 2, height / 3, count=1)
    world.emit("rain", 0, 0, count=3, lands_as="water")
    world.launch(width / 4, height / 2, 0, "crossette")
    return world


@pytest.mark.parametrize(
    "view", [View(), View(scale=2, awake=True), View(scale=3, glow=False), View(thermal=True)]
)
def test_drawing_only_what_changed_gives_the_same_as_drawing_afresh(view):
    world = carnival(93, 77)
    world.fill("metal", 60, 20, 20, 3)
    world.heat(62, 21, 3, 1200)
    for frame in range(60):
        if frame == 20:
            world.fill("stone", 50, 30, 40, 47)
        if frame in (30, 40):
            world.paint("empty", 30 + frame, frame, 9)
        world.draw(view)
        world.step(1 + frame % 5 * frame // 8)
        if frame % 5 == 0:
            afresh = World.load(world.save())
            assert (world.draw(view) == afresh.draw(view)).all(), frame


def test_compiled_and_interpreted_worlds_move_and_look_alike():
    worlds = [carnival(30, 24, compiled=compiled) for compiled in (True, False)]
    for view in (View(scale=2), View(exposure=True, gentle=True), View(thermal=True, awake=True)):
        for world in worlds:
            world.step(3)
        assert state(worlds[0]) == state(worlds[1])
        assert (worlds[0].draw(view) == worlds[1].draw(view)).all()


@pytest.mark.parametrize(("background", "scale"), [("night", 1), ("day", 3), ("transparent", 2)])
def test_spray_haze_and_large_sprites_look_alike_compiled_and_interpreted(background, scale):
    world = World(27, 21, seed=2, capacity=50)
    world.background = background
    world.fill("water", 0, 6, 9, 15)
    world.fill("sand", 3, 0, 4, 3)
    world.fill("wood", 21, 14, 5, 7)
    world.heat(23, 15, 2, 700)
    world.paint("steam", 17, 6, 3)
    world.stir(5, 10, 150, -150, 6)
    world.stir(17, 6, 120, 0, 8)
    world.step(8)
    for sprite, size in (("glow", 13), ("glow", 2), ("puff", 4), ("disc", 3)):
        for x, blend in ((2, "add"), (24, "normal")):
            world.emit(PROBE, x, 3, sprite=sprite, size=size, blend=blend, opacity=0.5)
    compiled = world.render(scale)
    del world.renderer
    world.simulation.machine.compiled = False
    assert (world.render(scale) == compiled).all()


def test_a_glow_of_any_size_fades_evenly_from_its_middle_and_leaves_nothing_behind():
    """The first is drawn pixel by pixel, and the others on a coarse grid."""
    world, view, light = vacuum(90, 90), View(scale=2, glow=False), []
    world.background = "#000000"
    for size in (5.9, 6.2, 16):
        world.emit(PROBE, 45.25, 45.25, sprite="glow", size=size, end_size=1, colors=["#ff4000"])
        red, _, blue = np.moveaxis(rgb(world, view), -1, 0)
        for ray in (red[90, 90:], red[90, 90::-1], red[90:, 90], blue[90, 90:], blue[90::-1, 90]):
            assert (np.diff(ray) <= 0).all()
        assert blue[90, 90] > 220
        light.append(red.sum() / size**2)
        world.system.clear()
        assert not rgb(world, view).any()
    assert light == pytest.approx([light[0]] * 3, rel=0.03)


def test_sleeping_changes_nothing_for_particles_or_the_picture():
    worlds = [carnival(93, 77, sleep=sleep) for sleep in (True, False)]
    for _ in range(12):
        for world in worlds:
            world.launch(60, 60, 12, "random", "random")
            world.step(45)
        assert state(worlds[0]) == state(worlds[1])
        assert (worlds[0].render() == worlds[1].render()).all()
