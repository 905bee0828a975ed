"""Current, the components that switch it, and the things that it runs."""

import numpy as np
import pytest

from gauges import SECOND, ticks_until
from lab import box, crate
from particle_playground import World
from particle_playground.circuits.conduction import CELLS_A_TICK

LAMP = np.s_[20, 110]


def bench(radius=1):
    """A battery, 100 cells of wire and a lamp, in a row."""
    world = World(120, 48, capacity=2000)
    world.line("wire", 5, 20, 110, 20, radius)
    world.fill("battery", 0, 17, 6, 7)
    world.fill("lamp", 108, 17, 6, 7)
    return world


def lit(world, ticks=15, at=LAMP):
    world.step(ticks)
    return world.powered[at]


def test_current_travels_along_a_wire_and_then_the_circuit_sleeps():
    world = bench()
    assert not world.powered.any()
    for tick in range(1, 8):
        world.step()
        assert world.powered[20].sum() == 5 + tick * CELLS_A_TICK
    assert lit(world, 20)
    assert world.active_cells == 0
    assert np.array_equal(world.powered, ~world.mask("empty"))
    assert not world.powered.flags.writeable


def test_a_cut_loop_does_not_keep_itself_powered():
    world = bench()
    box(world, "wire", 40, 5, 30, 16)
    assert lit(world)
    world.fill("empty", 20, 0, 1, 48)
    world.step()
    assert world.powered[:, :20].any()
    assert not world.powered[:, 20:].any()


def test_a_lamp_stays_lit_when_one_of_two_batteries_goes():
    world = bench()
    world.fill("battery", 100, 15, 4, 4)
    world.step(20)
    world.fill("empty", 100, 15, 4, 4)
    assert all(lit(world, 1) for _ in range(15))


@pytest.mark.parametrize(
    ("material", "conducts"),
    [("metal", True), ("scrap", True), ("brine", True), ("water", False), ("stone", False)],
)
def test_what_conducts(material, conducts):
    world = bench()
    box(world, "glass", 49, 14, 22, 14)
    world.fill(material, 50, 15, 20, 12)
    for x in (49, 70):
        world.fill("wire", x, 20, 1, 1)
    assert lit(world) == conducts


def test_a_thin_slanting_wall_keeps_two_brines_apart_but_a_slanting_wire_in_stone_conducts():
    world = World(30, 30)
    world.fill("brine", 0, 0, 30, 30)
    world.line("glass", 0, 29, 29, 0)
    world.fill("battery", 0, 0, 1, 1)
    world.step(10)
    assert world.powered.sum() == 29 * 30 // 2
    world.fill("stone", 0, 0, 30, 30)
    world.line("wire", 1, 1, 29, 29)
    world.fill("battery", 0, 0, 1, 1)
    assert lit(world, at=(29, 29))


def test_a_wire_passes_behind_a_pipe():
    world = bench()
    world.place("pipe", 50, 0, to=(60, 47), radius=3)
    assert not world.mask("wire")[20, 54]
    assert lit(world)


@pytest.mark.parametrize("radius", [0, 1, 4])
def test_a_switch_cuts_the_wire_until_it_is_on_and_is_erased_whole(radius):
    world = bench(radius)
    switch = world.place("switch", 50, 20)
    assert not lit(world)
    switch.on = True
    assert lit(world)
    switch.on = False
    assert not lit(world, 1)
    world.fill("empty", 50, 14, 1, 1)
    assert not world.plumbing.fixtures
    assert lit(world)


def test_a_sensor_conducts_while_there_is_matter_in_it():
    world = bench()
    world.place("sensor", 50, 20)
    world.fill("wall", 40, 27, 21, 1)
    world.fill("smoke", 44, 22, 13, 5)
    assert not lit(world)
    world.fill("sand", 44, 22, 13, 5)
    assert lit(world)
    world.fill("empty", 40, 27, 21, 1)
    assert not lit(world, SECOND)
    crate(world, 46, 4, 9, 9)
    assert lit(world, SECOND)


def test_a_creature_trips_a_sensor():
    world = bench()
    box(world, "wall", 48, 22, 5, 4)
    world.place("sensor", 50, 20)
    assert not lit(world)
    world.fill("rabbit", 50, 24, 1, 1)
    assert lit(world)


def test_a_thermostat_trips_at_its_setting_and_lets_go_a_little_below():
    world = bench()
    world.fill("stone", 40, 22, 20, 20)
    thermostat = world.place("thermostat", 50, 20, temperature=60)
    world.heat(50, 30, 30, degrees=35)
    assert not lit(world)
    world.heat(50, 30, 30, degrees=15)
    assert lit(world)
    assert ticks_until(world, lambda: not world.powered[LAMP], 5 * SECOND)
    assert 57 < world.temperature[22:27, 50].max() < 59
    thermostat.temperature = 30
    assert lit(world)


@pytest.mark.parametrize("degrees", [0, 30, 90, 135, 200, -60])
@pytest.mark.parametrize("radius", [0, 1, 4])
def test_an_inverter_works_whichever_way_it_points(degrees, radius):
    world, way = World(80, 80), np.exp(-1j * np.radians(degrees))
    start, end = (40 + 40j + way * reach for reach in (-30, 30))
    world.line("wire", start.real, start.imag, end.real, end.imag, radius)
    world.place("inverter", 40, 40, direction=degrees)
    output = int(end.imag), int(end.real)
    assert lit(world, at=output)
    assert not world.powered[int(start.imag), int(start.real)]
    assert world.active_cells == 0
    world.paint("battery", start.real, start.imag, 2)
    assert not lit(world, at=output)


@pytest.mark.parametrize("inputs", range(8))
def test_an_inverter_with_several_inputs_is_a_nor_gate(inputs):
    world = World(60, 60)
    world.line("wire", 2, 30, 57, 30, 1)
    world.line("wire", 30, 2, 30, 57, 1)
    world.place("inverter", 30, 30)
    for bit, (x, y) in enumerate([(2, 30), (30, 2), (30, 57)]):
        if inputs >> bit & 1:
            world.paint("battery", x, y, 1)
    assert lit(world, at=(30, 57)) == (inputs == 0)
    assert [world.powered[30, 8], world.powered[8, 30]] == [inputs & 1, inputs >> 1 & 1]


@pytest.mark.parametrize("seed", range(4))
def test_a_latch_that_is_drawn_evenly_still_settles(seed):
    world = World(80, 50, seed=seed)
    box(world, "wire", 10, 10, 61, 31)
    world.place("inverter", 40, 10, direction=0)
    world.place("inverter", 40, 40, direction=180)
    world.step(SECOND)
    assert world.powered[25, 10] != world.powered[25, 70]
    assert world.active_cells == 0


def test_a_delay_passes_both_edges_late_stretches_a_short_pulse_and_works_one_way():
    world = bench()
    switch, after = world.place("switch", 20, 20), np.s_[20, 58]
    delay = world.place("delay", 50, 20, seconds=0.5)
    for on in (True, False):
        switch.on = on
        assert ticks_until(world, lambda on=on: world.powered[20, 43] == on, 20, 1)
        assert [lit(world, 29, after), lit(world, 1, after)] == [not on, on]
    switch.on = True
    world.step(8)
    switch.on = False
    assert sum(lit(world, 1, after) for _ in range(90)) == 30
    switch.on, delay.direction = True, 180
    assert not lit(world, SECOND)


@pytest.mark.parametrize("ends", [(60, 2, 60, 45), (45, 2, 78, 45)], ids=["square", "slanting"])
def test_a_crossing_keeps_two_wires_apart(ends):
    world = bench()
    world.line("wire", *ends, 1)
    other = ends[3], ends[2]
    assert lit(world, at=other)
    world.place("crossing", 60, 20)
    assert lit(world)
    assert not world.powered[other]
    world.fill("wire", 0, 17, 6, 7)
    world.paint("battery", *ends[:2], 1)
    assert lit(world, at=other)
    assert not world.powered[LAMP]


def test_an_igniter_lights_fuel_only_while_it_is_powered():
    world = bench()
    world.fill("igniter", 108, 17, 6, 7)
    world.fill("fuse", 110, 24, 1, 10)
    switch = world.place("switch", 50, 20)
    world.step(SECOND)
    assert world.count("fuse") == 10
    switch.on = True
    world.step(2 * SECOND)
    assert world.count("fuse") == 0


def test_lightning_powers_what_it_strikes():
    world = bench()
    world.fill("metal", 0, 8, 6, 16)
    world.fill("lightning", 3, 0, 1, 1)
    assert ticks_until(world, lambda: world.powered[LAMP], SECOND, 1)
    assert not lit(world, SECOND)


def test_current_splits_water_cell_for_cell():
    world = bench()
    box(world, "glass", 59, 0, 32, 49)
    world.fill("water", 60, 12, 30, 36)
    world.line("wire", 50, 20, 80, 20)
    switch, water = world.place("switch", 30, 20), world.count("water")
    world.step(SECOND)
    assert world.count("water") == water
    switch.on = True
    world.step(4 * SECOND)
    assert world.mask("hydrogen")[:12].sum() > 15
    assert world.count("water") + world.count("hydrogen") == water


def test_a_lamp_lights_its_surroundings_and_pulses_run_down_the_wire():
    world = bench()
    world.fill("stone", 80, 36, 40, 12)
    switch = world.place("switch", 20, 20)
    dark = world.render().astype(int)
    switch.on = True
    world.step(30)
    bright = world.render().astype(int)
    assert (bright - dark)[36:40, 95:, :3].mean() > 30
    world.step(6)
    later = world.render().astype(int)
    assert later[20, 40:56, 2].argmax() == (bright[20, 40:56, 2].argmax() + 3) % 16
    switch.on = False
    world.step(30)
    assert np.array_equal(world.render()[:, 30:], dark[:, 30:])


# Each makes a rig at the wire's end, and returns how to tell whether it is running.


def piped(world, kind, **settings):
    world.place("pipe", 66, 46, to=(66, 2), radius=1)
    source = world.place("source", 66, 46, rate=120 * (kind == "valve"))
    if kind == "pump":
        source.remove()
        world.fill("water", 0, 36, 120, 12)
    world.place("sink", 66, 2)
    meter = world.place("meter", 66, 32)
    world.place(kind, 66, 20, **settings)
    return lambda: meter.total


def source(world):
    made = world.place("source", 63, 20, radius=1, material="sand")
    return lambda: made.total


def plate(world, kind):
    world.place(kind, 63, 20)
    return lambda: world.tick * (abs(world.temperature[20, 64] - 20) > 130)


def fan(world):
    world.place("fan", 67, 20, direction=90)
    return lambda: world.tick * (world.air.vy[20, 68] < -90)


def motor(world):
    world.fill("wood", 64, 18, 25, 5)
    world.place("hinge", 76, 20, speed=90)
    return lambda: round(world.pieces[0].angle / 5)


def emitter(world):
    pinned = world.pin("sparks", 63, 20, rate=100)
    return lambda: world.tick * bool(pinned.ticks)


RIGS = {
    "pump": lambda world: piped(world, "pump", direction=90),
    "valve": lambda world: piped(world, "valve"),
    "heater": lambda world: plate(world, "heater"),
    "cooler": lambda world: plate(world, "cooler"),
} | {rig.__name__: rig for rig in (source, fan, motor, emitter)}


@pytest.mark.parametrize("name", RIGS)
def test_a_thing_that_a_wire_touches_runs_only_while_that_is_powered(name):
    world = World(120, 48, capacity=2000)
    world.line("wire", 2, 20, 60, 20, 1)
    reading = RIGS[name](world)

    def runs():
        world.step(SECOND // 2)
        before = reading()
        world.step(SECOND // 2)
        return reading() != before

    assert not runs()
    assert reading() == 0  # not for a single tick
    world.fill("battery", 0, 19, 3, 3)
    assert runs()
    world.fill("wire", 0, 19, 3, 3)
    assert not runs()
    world.fill("metal", 0, 19, 62, 3)  # as in scenes from before there were wires
    assert runs()


def test_a_motor_without_power_holds_its_arm_out_and_sleeps():
    world = World(120, 60)
    world.fill("wood", 58, 18, 30, 4)
    hinge = world.place("hinge", 60, 20, speed=45)
    world.line("wire", 2, 20, 29, 20)
    world.step(2 * SECOND)
    assert abs(world.pieces[0].angle) < 3
    assert world.active_cells == 0
    hinge.speed = 0
    world.step(SECOND // 2)
    assert world.pieces[0].angle < -20
