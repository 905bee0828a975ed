"""What a script may do to particles and emitters: write, add, follow, remove, move and time."""

import numpy as np
import pytest

from gauges import SECOND, small
from lab import state
from optics import PROBE, flagged, vacuum
from particle_playground import Effect, World
from particle_playground.editing import History
from particle_playground.particles.pool import Flag
from particle_playground.simulation.snapshot import paste, take
from particle_playground.studio.effect_editor import EffectEditor
from saved_worlds import forged, opened, sealed

STREAM = PROBE.but(count=0, rate=SECOND)


def three():
    world = vacuum(100, 100)
    return world, world.particles.add([10, 20, 30], 50)


# Particles


def test_the_arrays_may_be_written_in_place_added_to_and_assigned():
    world, _ = three()
    world.particles.x[0] = 5
    world.particles.y += 10
    world.particles.vx = [60, 0, -60]
    world.particles.vy = 30
    world.step(2)
    assert world.particles.x.tolist() == [7, 20, 28]
    assert world.particles.y.tolist() == [61, 61, 61]


@pytest.mark.parametrize(
    "value", [np.nan, [1, np.inf, 3], 1e39, [1, 2], [5], [[1, 2, 3]], [1, [2]], "5", None, 1j]
)
@pytest.mark.parametrize("name", ["x", "y", "vx", "vy"])
def test_a_bad_assignment_is_refused_by_name_and_changes_nothing(name, value):
    world, _ = three()
    before = state(world)
    with pytest.raises(ValueError, match=f"^{name} must be"):
        setattr(world.particles, name, value)
    assert state(world) == before


@pytest.mark.parametrize(("name", "value"), [("x", -3), ("y", 20), ("x", np.nan), ("vy", np.nan)])
def test_one_that_is_put_nowhere_goes_without_a_trace_in_a_saved_world_too(name, value):
    world = small(20, 20)
    world.fill("wood", 0, 0, 3, 3)
    world.particles.add(10, 10, ignites=True, child=Effect())
    getattr(world.particles, name)[0] = value
    for each in (World.load(world.save()), world):
        each.step()
        assert not len(each.particles)
        each.step(SECOND)
        assert not each.count("fire")


def test_thrown_cells_that_are_put_nowhere_still_land():
    world = small(60, 60)
    world.fill("sand", 0, 50, 60, 10)
    world.blast(30, 50, radius=6)
    grains = world.count("sand") + len(flagged(world, Flag.CARGO)[0])
    assert grains > world.count("sand")
    world.particles.x = -100
    world.step(3 * SECOND)
    assert world.count("sand") == grains


def test_added_ones_start_as_they_are_told_whatever_the_effect_and_last():
    world = vacuum(100, 100)
    world.particles.add(10, 20)
    world.particles.add([30, 40], 5, vx=[1, 2], vy=-3, effect="rain", lifetime=1)
    live = world.particles
    found = np.array([live.x, live.y, live.vx, live.vy]).T.tolist()
    assert found == [[10, 20, 0, 0], [30, 5, 1, -3], [40, 5, 2, -3]]
    world.system.live("age")[:] = 24 * 3600
    world.step()
    assert live.x.tolist() == [10]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"x": [5, 100], "y": 5}, "x must be in the world"),
        ({"x": 5, "y": 100 - 1e-9}, "y must be in the world"),
        ({"x": [1, 2], "y": [1, 2, 3]}, "x has 2, y has 3"),
        ({"x": 1, "y": 1, "vx": np.nan}, "vx must be"),
        ({"x": 1, "y": 1, "friction": -1}, "friction must be"),
    ],
)
def test_a_bad_addition_is_refused_and_changes_nothing(arguments, cause):
    world, _ = three()
    before = state(world)
    with pytest.raises(ValueError, match=cause):
        world.particles.add(**arguments)
    assert state(world) == before


def test_a_full_pool_gives_ids_only_for_those_that_it_had_room_for():
    live = vacuum(10, 10, capacity=3).particles
    assert [len(live.add(x, 5)) for x in ([], [1, 2], [3, 4], 5)] == [0, 2, 1, 0]
    assert live.x.tolist() == [1, 2, 3]


def test_ids_follow_their_particles_while_others_come_and_go():
    world = vacuum(100, 100)
    live = world.particles
    world.pin("sparks", 50, 20, lifetime=0.2, trail=0.1)
    world.step(5)
    ids, seen = live.add([10, 20, 30], 90), set()
    places = live.find(ids).tolist()
    for _ in range(SECOND):
        before = set(live.id.tolist())
        seen |= before
        world.step()
        assert len(set(live.id.tolist())) == len(live)
        assert seen.isdisjoint(set(live.id.tolist()) - before)
    assert live.find(ids).tolist() != places
    assert live.x[live.find(ids[::-1])].tolist() == [30, 20, 10]


def test_the_removed_go_at_once_and_are_found_no_more():
    world, ids = three()
    live = world.particles
    live.remove([])
    live.remove(live.x == 20)
    assert live.x[live.find(ids)].tolist() == [10, 30]
    live.remove(live.find(ids[0]))
    assert live.id.tolist() == [ids[2]]
    for which in ([True, False], 1, [0.5]):
        with pytest.raises(ValueError, match="which must be"):
            live.remove(which)
    live.remove(0)
    assert len(live) == len(live.find(ids)) == 0


def test_a_file_keeps_ids_and_holds_none_until_they_are_asked_for():
    world = vacuum(100, 100)
    world.emit(PROBE, 5, 5)
    assert "particle.id" not in str(opened(world.save())[0])
    ids = world.particles.add([10, 20], 50)
    world.particles.remove(2)
    loaded = World.load(world.save())
    assert loaded.particles.x[loaded.particles.find(ids)].tolist() == [10]
    assert loaded.particles.add(1, 1) == world.particles.add(1, 1) != ids[1]
    with pytest.raises(ValueError, match=r"damaged.*id"):
        World.load(forged(world, {"particle.id": -1}))


def test_a_file_and_a_link_keep_friction():
    world = vacuum(20, 20)
    world.pin(STREAM, 5, 5, friction=0.05, child=Effect(friction=2))
    for loaded in (World.load(world.save()), World.from_link(world.to_link())):
        assert loaded.props.emitters[0].effect == world.props.emitters[0].effect


# Emitters


def test_a_removed_emitter_stops_at_once_and_frees_its_place():
    world = vacuum(20, 20)
    for _ in range(100):
        emitter = world.pin(STREAM, 5, 5)
        world.step()
        emitter.remove()
    emitter.remove()
    emitter.duration = 5
    assert not World.load(world.save()).props.emitters
    world.step(SECOND)
    assert len(world.particles) == 100


@pytest.mark.parametrize("jumps", [False, True])
def test_move_to_leaves_no_trail_where_setting_x_does(jumps):
    world = vacuum(100, 20)
    emitter = world.pin(STREAM, 10, 5, rate=6000)
    world.step()
    if jumps:
        emitter.move_to(90, 5)
    else:
        emitter.x = 90
    world.step()
    assert (set(world.particles.x.tolist()) == {10, 90}) == jumps


def test_a_duration_counts_down_and_ends_the_emitter():
    world = vacuum(20, 20)
    emitter = world.pin(STREAM, 5, 5, duration=1.5)
    world.step(SECOND)
    assert emitter.duration == 0.5
    world.step(2 * SECOND)
    assert (len(world.particles), emitter.duration, world.props.emitters) == (90, 0, [])


def test_a_duration_can_be_given_later_and_taken_away():
    world = vacuum(20, 20)
    timed, endless = world.pin(STREAM, 5, 5), world.pin(STREAM, 9, 5, duration=0.1)
    timed.duration, endless.duration = 0.001, None
    world.step(SECOND)
    assert world.props.emitters == [endless]
    assert (world.particles.x == 5).sum() == 1


def test_bad_changes_to_an_emitter_are_refused_and_change_nothing():
    world = vacuum(20, 20)
    emitter = world.pin(STREAM, 5, 5, duration=2)
    before = world.save()
    for cause, change in {
        "duration": lambda: world.pin(STREAM, 1, 1, duration=-1),
        "y": lambda: emitter.move_to(9, np.nan),
        "effect": lambda: setattr(emitter, "effect", 5),
    }.items():
        with pytest.raises(ValueError, match=f"^{cause} must be"):
            change()
    assert world.save() == before


def undone(world):
    history = History()
    history.remember(world)
    world.step(2 * SECOND)
    return history.undo(world)


def pasted(world):
    other = vacuum(20, 20)
    paste(other.simulation, take(world.simulation).copy_of(world._rectangle(0, 0, 9, 9)), 3, 3)
    return other


KEEPERS = {
    "file": lambda world: World.load(world.save()),
    "link": lambda world: World.from_link(world.to_link()),
    "undo": undone,
    "copy": pasted,
}


@pytest.mark.parametrize("keeper", KEEPERS)
def test_what_is_left_of_a_duration_is_kept(keeper):
    world = vacuum(20, 20)
    world.pin(STREAM, 5, 5, duration=1)
    world.step(20)
    kept = KEEPERS[keeper](world)
    before = len(kept.particles)
    kept.step(2 * SECOND)
    assert len(kept.particles) - before == 40


@pytest.mark.parametrize("value", [0, -1, 1.5, "soon", None])
def test_a_file_with_a_bad_duration_is_refused(value):
    world = vacuum(20, 20)
    world.pin(STREAM, 5, 5, duration=1)
    header, arrays = opened(world.save())
    header["emitters"][0]["ticks_left"] = value
    with pytest.raises(ValueError, match=r"damaged.*ticks_left"):
        World.load(sealed(header, arrays))


def test_the_effect_editor_lets_go_of_an_emitter_that_has_ended():
    world, editor = vacuum(20, 20), EffectEditor()
    editor.select(world.pin(STREAM, 5, 5, duration=0.1))
    world.step(SECOND)
    editor.step(world)
    assert not editor.values(world.simulation.forces)["presets"]["isPinned"]
