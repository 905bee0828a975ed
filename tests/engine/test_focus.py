"""Where a small screen starts to look at a scene."""

import pytest

from hand import Hand
from particle_playground import World
from particle_playground.scenes import open_scene
from particle_playground.studio.focus import SEEN_SHARE, focus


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


@pytest.mark.parametrize(
    ("name", "subjects"),
    {
        "catch-the-spring": [(252, 118), (402, 222)],  # the spring and the barrel
        "chimney": [(310, 303), (404, 136)],  # the pot and the stack
        "counter": [(484, 114), (626, 216)],  # the first lamp and the switch
        "diving-bell": [(240, 250), (406, 100)],  # the bell and the jar
        "firing-line": [(56, 226), (186, 268)],  # the switch and the first fountain
        "forest-fire": [(40, 280), (133, 220)],  # the campfire and the first trees
        "foundry": [(56, 62), (174, 178)],  # the crucible and the sword
        "siphon": [(303, 160), (400, 124)],  # the meter and the valve
        "thunderstorm": [(372, 146), (372, 66)],  # the rod and its cloud
        "viscosity-race": [(236, 100), (404, 100)],  # both flasks
        "water-mill": [(236, 117), (372, 218)],  # the valve and the buckets
        "wind-tunnel": [(198, 170), (350, 170)],  # the ball and its wake
    }.items(),
)
def test_an_upright_phone_starts_on_what_a_gallery_scene_is_about(name, subjects):
    hand = Hand()
    hand.ask("scene", name)
    across, _ = hand.send()["focus"]
    for x, _ in subjects:
        assert x / hand.world.width == pytest.approx(across, abs=SEEN_SHARE / 2)
