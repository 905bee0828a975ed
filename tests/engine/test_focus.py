"""Where a small screen starts to look at a scene."""

import pytest

from hand import Hand
from particle_playground import World
from particle_playground.scenes import open_scene
from particle_playground.studio.focus import focus


def test_a_small_hut_counts_for_more_than_rough_ground_or_a_forest():
    world = World(200, 100)
    for x in range(60, 100, 4):
        world.fill("stone", x, 90, 2, 10)
        world.fill("plant", x, 70, 2, 10)
    world.fill("wood", 125, 30, 10, 40)
    assert focus(world) == pytest.approx((0.64, 0.6), abs=0.03)


@pytest.mark.parametrize("name", ["save-the-cabin", "hourglass", "volcano"])
def test_a_scene_is_seen_from_its_subject_and_not_from_the_trees_beside_it(name):
    assert focus(open_scene(name))[0] == pytest.approx(0.5, abs=0.1)


def test_an_empty_world_is_seen_from_its_middle():
    assert focus(World(8, 8)) == (0.5, 0.5)


def test_the_page_is_told_once_for_each_scene_and_not_after_an_edit():
    hand, world = Hand(), World(200, 100)
    world.paint("wood", 40, 50)
    hand.ask("load", world.save())
    assert hand.send()["focus"] == pytest.approx((0.2, 0.5), abs=0.02)
    assert hand.send(("press", 1, 150, 20), ("release", 1))["focus"] is None


def test_a_challenge_is_seen_from_its_middle():
    hand = Hand()
    hand.ask("scene", "catch-the-spring")
    assert hand.send()["focus"][0] == 0.5
