"""A scene's line on what to try comes true, with the page's tools and at a person's pace."""

from gauges import SECOND, ticks_until
from hand import Hand


def watched(name, seconds=3):
    hand = Hand()
    hand.ask("scene", name)
    hand.ask("step", seconds * SECOND)
    return hand, hand.world


def draw(hand, material, *points):
    hand.choose(material=material)
    hand.drag(*points)


def test_the_valve_stops_the_stream_and_the_mill_wheel_slows():
    hand, world = watched("water-mill", 2)
    hand.drag((236, 117))
    world.step(3 * SECOND)
    (turning,) = world.pieces
    assert ticks_until(world, lambda: world.pieces[0].spin > 0.8 * turning.spin, 6 * SECOND, 30)


def test_a_hole_empties_the_jar():
    hand, world = watched("diving-bell", 1)
    draw(hand, "empty", (406, 56))
    assert ticks_until(world, lambda: world.mask("water")[70:100, 378].sum() < 3, 3 * SECOND, 10)


def test_a_hole_in_the_lid_stops_the_boilers_fountain():
    hand, world = watched("pressure-chamber")
    draw(hand, "empty", (236, 143))
    assert ticks_until(world, lambda: not world.mask("water")[70:120, 470].any(), 4 * SECOND, 30)


def test_with_its_sensor_cut_off_the_tank_overflows():
    hand, world = watched("water-tower")
    draw(hand, "empty", (246, 60))
    assert ticks_until(world, lambda: world.mask("water")[90:150, 320:332].any(), 15 * SECOND, 10)


def test_ice_turns_the_baths_heater_on():
    hand, world = watched("thermostat", 8)
    assert not world.powered[170, 500]
    draw(hand, "ice", (285, 246), (340, 246))
    assert ticks_until(world, lambda: world.powered[170, 500], 2 * SECOND, 10)


def test_the_switch_stops_the_count():
    hand, world = watched("counter")
    hand.drag((626, 216))
    world.step(2 * SECOND)
    lamps = world.powered[114].tolist()
    for _ in range(5):
        world.step(SECOND // 2)
        assert world.powered[114].tolist() == lamps


def test_without_its_rod_the_cottage_burns():
    hand, world = watched("thunderstorm", 4)
    draw(hand, "empty", (372, 144), (372, 172))
    assert ticks_until(world, lambda: world.mask("fire")[170:, 330:].any(), 12 * SECOND, 10)
