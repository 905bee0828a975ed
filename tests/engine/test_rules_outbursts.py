"""Own materials that explode or emit particles, and particles that land as own materials."""

import numpy as np
import pytest

from inventions import SLIME, blob, places, world_with
from lab import box, state
from particle_playground import Effect, World
from particle_playground.common import shapes
from particle_playground.editing import copy, paste
from particle_playground.grid.state import Event
from particle_playground.particles.presets import PRESETS
from particle_playground.rules.outbursts import EFFECTS, MAX_BLASTS, MAX_EMISSIONS


def blasts(world):
    """The radius of each in the last tick."""
    events = world.matter.events[: world.matter.grid.event_count]
    return events[events[:, 0] == Event.BLAST, 4].tolist()


def emitting(arguments, size=41, **options):
    """One cell in the middle, after a tick."""
    world = world_with(blob(f"cell.emit({arguments})"), size, size, **{"capacity": 500} | options)
    world.gravity = 0
    world.fill("blob", size // 2, size // 2, 1, 1)
    world.step()
    return world


@pytest.mark.parametrize("radius", [5, 20])
def test_a_blast_uses_up_its_cell_and_reaches_its_radius(radius):
    world = world_with(blob(f"cell.explode({radius})"), 61, 61)
    world.fill("blob", 30, 30, 1, 1)
    world.step()
    reach = max(np.hypot(x - 30, y - 30) for x, y in places(world, "fire"))
    assert (world.count("blob"), blasts(world)) == (0, [radius])
    assert radius - 2 < reach < radius + 2


def test_a_blast_throws_sand_and_loses_none_but_a_thin_wall_stops_it():
    world = world_with(blob("cell.explode(30)"), 80, 60, capacity=4000)
    world.fill("sand", 0, 50, 50, 10)
    world.fill("wall", 50, 0, 1, 60)
    world.fill("gunpowder", 51, 50, 5, 10)
    world.fill("blob", 45, 49, 1, 1)
    world.step()
    assert world.count("sand") < 400
    world.step(400)
    assert (world.count("sand"), world.count("gunpowder")) == (500, 50)


def test_a_lump_goes_up_at_once_in_a_few_blasts():
    world = world_with(blob("cell.explode(40)"), 100, 100)
    world.fill("blob", 42, 42, 16, 16)
    world.step()
    assert world.count("blob") == 0
    assert 1 <= len(blasts(world)) <= 4


@pytest.mark.parametrize(("radius", "in_a_tick"), [("1", MAX_BLASTS), ("cell.x + 1e9", 4)])
def test_a_tick_has_room_for_only_so_many_blasts_and_the_rest_follow(radius, in_a_tick):
    world = world_with(blob(f"cell.explode({radius})"), 2000, 1)
    for x in range(0, 2000, 20):
        world.fill("blob", x, 0, 1, 1)
    world.step()
    assert world.count("blob") == 100 - in_a_tick
    world.step(24)
    assert world.count("blob") == 0


def test_a_radius_or_a_count_of_nothing_does_nothing():
    rule = "a = -cell.x\ncell.explode(a) or cell.explode(0 * a) or cell.emit('sparks', count=a)"
    world = world_with(blob(rule))
    world.fill("blob", 8, 8, 1, 1)
    world.step(9)
    assert (world.count("blob"), len(world.particles), world.active_cells) == (1, 0, 0)


def test_a_rule_can_emit_every_preset_from_where_it_is():
    assert sorted(EFFECTS) == sorted(PRESETS)
    world = world_with(blob("\n".join(f"cell.emit({name!r}, count=2)" for name in EFFECTS)))
    world.fill("blob", 8, 8, 1, 1)
    world.step()
    assert [*zip(world.particles.x, world.particles.y, strict=True)] == [(8.5, 7.5)] * 26


@pytest.mark.parametrize(
    ("direction", "unit"), [("LEFT", (-1, 0)), ("DOWN", (0, 1)), ("2 * UP + RIGHT", (0.45, -0.89))]
)
def test_particles_go_the_way_and_at_the_speed_that_they_are_given(direction, unit):
    particles = emitting(f"'fountain', count=100, direction={direction}, speed=50").particles
    mean = particles.vx.mean(), particles.vy.mean()
    assert mean == pytest.approx(50 * np.array(unit), abs=2)


def test_particles_take_the_colour_that_they_are_given():
    world = emitting("'confetti', count=60, speed=60, color='#00ff00'")
    world.fill("empty", 20, 20, 1, 1)
    world.step(10)
    red, green, _, _ = world.render().reshape(-1, 4).max(axis=0)
    assert (red < 100, green > 200) == (True, True)


def test_a_cell_goes_on_emitting_until_it_is_buried():
    world = emitting("'snow', speed=0")
    world.step(29)
    assert len(world.particles) == 30
    box(world, "stone", 19, 19, 3, 3)
    world.fill("blob", 20, 20, 1, 1)
    world.system.clear()
    world.step(9)
    assert (len(world.particles), world.active_cells) == (0, 0)


@pytest.mark.parametrize(("capacity", "made"), [(5000, MAX_EMISSIONS), (300, 300)])
def test_emitting_stops_at_a_ticks_limit_or_the_pools(capacity, made):
    world = world_with(blob("cell.emit('sparks')"), 2000, 2, capacity=capacity)
    world.fill("blob", 0, 1, 2000, 1)
    world.step()
    assert len(world.particles) == made


def test_emitting_never_takes_the_room_of_thrown_cells():
    source = blob("cell.emit('sparks', count=100)") + blob("cell.explode(8)", name="bomb")
    world = world_with(source, 40, 30, capacity=200)
    world.fill("sand", 0, 20, 40, 10)
    world.fill("blob", 0, 0, 5, 1)
    world.fill("bomb", 20, 19, 1, 1)
    world.step()
    assert world.count("sand") < 400
    world.fill("empty", 0, 0, 5, 1)
    world.step(600)
    assert world.count("sand") == 400


def test_a_rule_spits_particles_that_land_as_an_own_material():
    rule = "if cell.counter < 20:\n    cell.counter += cell.emit('rain', speed=30, lands_as=SLIME)"
    worlds = [world_with(SLIME + blob(rule), 40, 30, sleep=each) for each in (True, False)]
    for world in worlds:
        world.fill("blob", 20, 4, 1, 1)
        world.step(10)
    worlds.append(World.load(worlds[0].save()))
    for world in worlds:
        world.step(100)
    assert 10 <= worlds[0].count("slime") <= 20
    assert state(worlds[0]) == state(worlds[1]) == state(worlds[2])


def test_a_rule_may_pass_on_any_material_that_it_sees_as_a_landing():
    source = blob("cell.emit('rain', lands_as=cell.look(DOWN, before=True))")
    world = world_with(source + blob("pass", name="ash") + blob("pass", name="n" * 24), 200, 3)
    world.fill("blob", 0, 1, len(world.materials), 1)
    for x, name in enumerate(world.materials):
        world.fill(name, x, 2, 1, 1)
    world.step()
    landings = {name for effect, _ in world.system.book.styles.values() for name in effect.landings}
    assert landings == set(world.materials) - {"empty", "wall"}


def test_an_effect_lands_as_an_own_material_in_a_link_and_where_it_is_pasted():
    world, other = world_with(SLIME, 30, 20), World(30, 20)
    world.pin("rain", 5, 5, rate=60, lands_as="Slime")
    paste(other, copy(world, shapes.rectangle(world.size, 0, 0, 10, 10)), 0, 0)
    for each in (other, World.from_link(world.to_link()), world):
        each.step(60)
        assert each.count("slime") > 40


def test_a_script_is_told_of_a_landing_that_its_world_lacks():
    world = World(30, 20)
    for use in (world.emit, world.pin):
        for changes in ({"lands_as": "slime"}, {"child": Effect(lands_as="slime")}):
            with pytest.raises(ValueError, match=r"lands_as must be one of.*'slime'"):
                use("rain", 5, 5, **changes)
    with pytest.raises(ValueError, match="any material but wall"):
        Effect(lands_as="wall")
    assert (world.props.emitters, len(world.particles)) == ([], 0)


def test_an_effect_from_elsewhere_lands_as_nothing_until_its_material_is_defined():
    world = World(30, 20)
    effect = PRESETS["rain"].but(rate=60, lands_as="slime")
    world.pin("rain", 5, 5).change(Effect.from_json(effect.to_json()))
    world.step(60)
    assert world.count("empty") == 600
    world.define(SLIME)
    world.step(60)
    assert world.count("slime") > 40
