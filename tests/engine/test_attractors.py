"""Attractors, against the formulas in docs/effects.md; and the tools that work them."""

import math

import numpy as np
import pytest

from hand import Hand
from lab import state
from particle_playground import World

CORE, MIDDLE = 20, 150.5


def space(**settings):
    world = World(300, 300, capacity=1000)
    world.gravity = world.drag = 0
    return world, world.place("attractor", 150, 150, **settings)


def radii(world):
    return np.hypot(world.particles.x - MIDDLE, world.particles.y - MIDDLE)


def angular_momentum(world):
    """Anticlockwise, as it is seen."""
    dots = world.particles
    return (dots.y - MIDDLE) * dots.vx - (dots.x - MIDDLE) * dots.vy


def attractors(world):
    return [each for each in world.plumbing.fixtures if each.kind == "attractor"]


@pytest.mark.parametrize("radius", [10, 40, 120])
def test_a_circular_orbit_has_the_period_that_its_pull_gives(radius):
    world, _ = space(strength=600, swirl=0)
    turning = math.sqrt(600 * 2 * CORE / (radius**2 + CORE**2))  # radians a second
    world.particles.add(MIDDLE + radius, MIDDLE, vy=turning * radius)
    angles = [0]
    for _ in range(600):
        world.step()
        angles.append(math.atan2(world.particles.y[0] - MIDDLE, world.particles.x[0] - MIDDLE))
    assert np.unwrap(angles)[-1] / 10 == pytest.approx(turning, rel=0.005)
    assert radii(world)[0] == pytest.approx(radius, rel=0.06)


def test_with_no_swirl_energy_and_angular_momentum_last_even_through_the_core():
    world, _ = space(strength=1200, swirl=0)
    dots = world.particles
    dots.add(MIDDLE + 100, MIDDLE, vy=[0, 40, 150])

    def mean_energy():
        total = 0
        for _ in range(600):
            world.step()
            depth = 1200 * CORE * np.log(1 + radii(world) ** 2 / CORE**2)
            total += (dots.vx**2 + dots.vy**2) / 2 + depth
        return total / 600

    before, first = angular_momentum(world), mean_energy()
    world.step(2400)
    assert mean_energy() == pytest.approx(first, rel=0.002)
    assert angular_momentum(world) == pytest.approx(before, abs=5)


@pytest.mark.parametrize("swirl", [300, -300])
def test_swirl_gives_angular_momentum_until_all_ride_one_ring(swirl):
    world, _ = space(strength=1200, swirl=swirl)
    world.particles.add(MIDDLE + np.array([5, 100, 140]), MIDDLE)
    world.step()
    grip, speed = 3 / 2, swirl * 2 * CORE * 100 / (100**2 + CORE**2)  # at 100 cells
    assert angular_momentum(world)[1] == pytest.approx(100 * grip * speed / 60, rel=0.001)
    world.step(900)
    ring = math.sqrt(2 * CORE * swirl**2 / 1200 - CORE**2)
    assert radii(world) == pytest.approx([ring] * 3, rel=0.06)
    assert (angular_momentum(world) * swirl > 0).all()


def test_particles_with_drag_of_their_own_ride_a_ring_too():
    world, _ = space()
    world.emit("confetti", 100, 100, lifetime=100, sway=0)
    world.step(400)
    assert 30 < radii(world).min() <= radii(world).max() < 55


def test_a_negative_strength_repels_and_one_that_is_off_does_nothing():
    world, attractor = space(strength=-1000, swirl=0, on=False)
    world.particles.add(MIDDLE + CORE, MIDDLE)
    world.step()
    assert world.particles.vx[0] == 0
    attractor.on = True
    world.step()
    assert world.particles.vx[0] == pytest.approx(1000 / 60)


def test_with_no_arguments_it_holds_a_burst_up_against_gravity_and_spares_a_rocket():
    world, plain = World(640, 360), World(640, 360)
    world.place("attractor", 320, 150)
    world.emit("sparks", 220, 150, lifetime=20, variety=0.3)
    world.step(480)
    assert np.hypot(world.particles.x - 320, world.particles.y - 150).max() < 80
    world.system.clear()
    for each in (world, plain):
        each.launch(200, 359)
        each.step(30)
    assert world.particles.x[0] == plain.particles.x[0] == 200


def test_a_heap_of_the_strongest_stays_finite():
    world, _ = space()
    for _ in range(240):
        world.place("attractor", 150, 150, radius=1, strength=4000, swirl=600)
    world.emit("sparks", 150.5, 150.5, lifetime=100)
    world.step(300)
    assert np.hypot(world.particles.vx, world.particles.vy).max() < 1e5
    assert len(world.particles) == 60


def test_bad_settings_are_refused():
    world, attractor = space()
    with pytest.raises(ValueError, match="strength"):
        attractor.strength = math.nan
    with pytest.raises(ValueError, match="swirl"):
        world.place("attractor", 9, 9, swirl=1e9)
    assert attractors(world) == [attractor]
    assert attractor.strength == 1200


def test_a_wire_switches_it_and_a_saved_world_goes_the_same_way():
    world, _ = space()
    world.line("wire", 100, 150, 141, 150)
    world.particles.add(200, 100)
    world.step(5)
    assert world.particles.x[0] == 200
    world.paint("battery", 99, 150, 2)
    copy = World.load(world.save())
    world.step(20), copy.step(20)
    assert world.particles.x[0] < 195
    assert state(copy) == state(world)


def test_its_mark_shows_its_sign_its_swirl_and_whether_it_runs_and_it_is_erased_whole():
    bare, (world, attractor) = World(300, 300).render().tobytes(), space()
    looks = {bare, world.render().tobytes()}
    for name, value in (("swirl", -300), ("swirl", 0), ("strength", -50), ("on", False)):
        setattr(attractor, name, value)
        looks.add(world.render().tobytes())
    world.paint("empty", 156, 150, 1)
    assert len(looks) == 6
    assert world.render().tobytes() == bare
    assert not attractors(world)


def test_the_tool_places_adjusts_and_moves_one_and_each_is_a_step_to_undo():
    hand = Hand()
    hand.choose(tool="attractor", attractor__strength=500)
    hand.drag((40, 40))
    hand.drag((100, 40))
    hand.drag((42, 41))
    hand.choose(attractor__swirl=-100)
    hand.drag((40, 40), (60, 70))
    seen = []
    for _ in range(4):
        seen.append(sorted((a.x, a.y, a.strength, a.swirl) for a in attractors(hand.world)))
        hand.act("Undo")
    other = 100, 40, 500, 300
    assert seen == [
        [(60, 70, 500, -100), other],
        [(40, 40, 500, -100), other],
        [(40, 40, 500, 300), other],
        [(40, 40, 500, 300)],
    ]


@pytest.mark.parametrize(("action", "swirl"), [("Mirror", -300), ("Rotate", 300)])
def test_a_mirrored_copy_swirls_the_other_way(action, swirl):
    hand = Hand()
    hand.world.place("attractor", 30, 30)
    hand.choose(tool="select")
    hand.drag((15, 15), (45, 45))
    hand.act("Copy"), hand.act(action)
    hand.drag((100, 50))
    assert [(a.x, a.swirl) for a in attractors(hand.world)] == [(30, 300), (100, swirl)]


def test_the_magnet_is_an_attractor_for_as_long_as_it_is_held():
    hand, (placed, attractor) = Hand(300, 300), space()
    hand.choose(tool="magnet", gravity=0, drag=0)
    for world in (hand.world, placed):
        world.particles.add(220, 120)
    hand.drag((MIDDLE, MIDDLE), end=None)
    hand.ask("step", 30), placed.step(30)
    assert hand.world.particles.vx[0] < -50
    hand.send(("release", 1)), attractor.remove()
    hand.ask("step", 10), placed.step(10)
    assert state(hand.world) == state(placed)
