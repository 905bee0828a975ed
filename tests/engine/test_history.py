"""Undo and redo."""

import pickle
import weakref

import numpy as np

from particle_playground import World
from particle_playground.editing import History, resized
from particle_playground.editing.history import MAX_STEPS
from saved_worlds import busy, everything


def test_there_is_nothing_to_undo_at_first():
    history, world = History(), World(8, 8, capacity=1)
    assert (history.can_undo, history.can_redo) == (False, False)
    assert history.undo(world) is None
    assert history.redo(world) is None


def test_strokes_clearing_resizing_and_loading_are_undone_and_redone():
    def stroke(world):
        world.paint("water", 50, 20)
        world.plumbing.fixtures[0].rate = 5
        world.props.emitters[0].x = 20
        world.gravity = 50
        world.step(20)
        return world

    def clear(world):
        world.clear()
        return world

    history, world, seen = History(), busy(), []
    for gesture in (
        stroke,
        lambda w: resized(w, 90, 100),
        clear,
        lambda _: World.load(busy(3).save()),
    ):
        seen.append(everything(world))
        history.remember(world)
        world = gesture(world)
        history.tidy()
    seen.append(everything(world))
    for expected in seen[-2::-1]:
        world = history.undo(world)
        assert everything(world) == expected
    assert (history.can_undo, history.can_redo) == (False, True)
    for expected in seen[1:]:
        while history.tidy():
            pass
        world = history.redo(world)
        assert everything(world) == expected
    assert (history.can_undo, history.can_redo) == (True, False)


def test_an_undone_world_continues_as_it_would_have():
    history, world, untouched = History(), busy(), busy()
    history.remember(world)
    world.step(30)
    world = history.undo(world)
    world.step(60)
    untouched.step(60)
    assert everything(world) == everything(untouched)


def test_a_new_gesture_forgets_what_was_undone():
    history, world = History(), World(8, 8, capacity=1)
    history.remember(world)
    history.remember(history.undo(world))
    assert not history.can_redo


def test_an_amended_attribute_stays_through_undo_and_redo():
    history, world = History(), World(8, 8, capacity=1)
    history.remember(world)
    world.gravity, world.wind = 50, 9
    history.amend("gravity", 50)
    world = history.undo(world)
    assert (world.gravity, world.wind) == (50, 0)
    history.amend("gravity", 70)
    world = history.redo(world)
    assert (world.gravity, world.wind) == (70, 9)


def test_a_pickled_history_undoes_the_same():
    history, world = History(), busy()
    before = everything(world)
    for _ in range(2):
        history.remember(world)
        world.step(5)
    history.tidy()
    copy = pickle.loads(pickle.dumps(history))
    assert copy.bytes_used == history.bytes_used
    assert everything(copy.undo(copy.undo(world))) == before


def steps_in(history, world):
    count = 0
    while history.can_undo:
        world, count = history.undo(world), count + 1
    return count


def test_fifty_steps_of_the_largest_world_take_little_memory():
    history, world = History(), World(1920, 1080)
    world.fill("sand", 0, 540, 1920, 540)
    for n in range(50):
        history.remember(world)
        world.fill("wood", 30 * n, 10 * n, 30, 500)
    assert len(history._past) == 50
    assert history.bytes_used < 64 << 20
    while history.tidy():
        pass
    assert history.bytes_used < 32 << 20
    assert history.undo(world).count("wood") == 49 * 30 * 500


def test_the_oldest_steps_go_when_there_are_too_many():
    history, world = History(), World(8, 8, capacity=1)
    for _ in range(MAX_STEPS + 5):
        history.remember(world)
        world.step()
    assert [step.rest.tick for step in history._past] == list(range(5, MAX_STEPS + 5))


def test_the_oldest_steps_go_when_memory_is_short():
    history, world = History(max_bytes=1 << 20), World(200, 100, capacity=1)
    chance = np.random.default_rng(1)
    for _ in range(40):
        world.matter.heat[:] = chance.integers(0, 1 << 19, (100, 200))
        history.remember(world)
        assert history.bytes_used <= 1 << 20
    assert 8 < steps_in(history, world) < 40


def test_replaced_worlds_are_freed():
    history, world, memories = History(), busy(), []
    history.remember(world)
    for travel in (history.undo, history.redo) * 2:
        memories.append(weakref.ref(world.simulation.machine))
        world = travel(world)
    assert [memory() for memory in memories[:-1]] == [None] * 3
