"""However many different effects are alive, no particle is lost."""

import json

import numpy as np

from optics import PROBE, embers, vacuum
from particle_playground import Effect, World
from particle_playground.common.colors import channels
from particle_playground.common.settings import MAX_COLORS, Colors, Options, Slider
from particle_playground.particles.effect import SETTINGS, to_fields
from particle_playground.particles.pool import RAMP_STEPS, Flag
from particle_playground.particles.styles import MAX_STYLES, USUAL_STYLES
from particle_playground.storage.container import MAX_HEADER_BYTES


def color(n):
    return f"#{n * 0x9E3779 % 2**24:06x}"


def first_colors(world):
    ramps = np.asarray(world.system.pool.ramp)[world.system.live("style") * RAMP_STEPS]
    tints = world.system.live("tint")
    return np.stack([(ramps >> at & 255) * ((tints >> at & 255) + 1) >> 8 for at in (0, 8, 16)], 1)


def crowded(count, colors):
    world = vacuum(64, 64)
    for n in range(count):
        world.emit(PROBE, 30, 30, colors=colors(n))
    assert len(world.particles) == count
    return world, abs(first_colors(world) - [channels(color(n)) for n in range(count)]).max()


def test_few_effects_need_few_rows():
    world = vacuum(20, 20)
    for n in range(USUAL_STYLES + 50):
        world.emit(PROBE, 5, 5, colors=color(n), lifetime=0.01)
        world.step(int(n % 100 == 0))
    assert len(world.system.pool.flags) == USUAL_STYLES


def test_thousands_of_ramps_are_kept_exactly_and_saved():
    world, error = crowded(USUAL_STYLES + 50, lambda n: (color(n), "#000"))
    assert error == 0
    assert (World.load(world.save()).render() == world.render()).all()


def test_any_number_of_single_colours_are_kept_exactly():
    _, error = crowded(MAX_STYLES + 50, color)
    assert error == 0


def test_past_the_limit_alike_ramps_merge_and_the_world_saves_and_rockets_burst():
    world, error = crowded(MAX_STYLES + 50, lambda n: (color(n), "#000"))
    assert error < 16
    world.launch(30, 60, height=20)
    copy = World.load(world.save())
    for each in (world, copy):
        each.step(70)
        assert len(embers(each)) == 72
    assert (copy.render() == world.render()).all()


def test_merging_keeps_what_particles_do():
    world = vacuum(64, 64)
    family = PROBE.but(child=PROBE.but(child=PROBE.but(child=PROBE)))
    count = MAX_STYLES // 4 + 50
    for n in range(count):
        world.emit(family, 30, 30, colors=(color(n), color(n * n)), ignites=n % 2 == 0)
    flags = np.asarray(world.system.pool.flags)[world.system.live("style")]
    assert (flags & Flag.IGNITES > 0).tolist() == [n % 2 == 0 for n in range(count)]
    assert (flags & Flag.BURSTS).all()
    assert sum(effect.generations for effect, _ in world.system.book.styles.values()) <= MAX_STYLES


def test_the_longest_effects_leave_room_in_a_header():
    longest = {"count": 4_000_000}
    for name, setting in SETTINGS.items():
        if isinstance(setting, Colors):
            longest[name] = ["#123456"] * MAX_COLORS
        elif isinstance(setting, Options):
            longest[name] = max(setting.options, key=len)
        elif isinstance(setting, Slider):
            longest.setdefault(name, setting.low + 1.2345678901234567e-5)
    style = {"number": MAX_STYLES, "role": "rocket", "effect": to_fields(Effect(**longest))}
    assert len(json.dumps(style, separators=(",", ":"))) * MAX_STYLES < 0.6 * MAX_HEADER_BYTES
