"""Effects as data: their fields, their file, the presets, and the rule that the editor shows."""

import json
import math
import re
from dataclasses import FrozenInstanceError, fields
from pathlib import Path

import numpy as np
import pytest

from gauges import SECOND, small, ticks_until
from lab import state
from optics import PROBE, added, flagged, vacuum
from particle_playground import Effect, World
from particle_playground.particles.effect import SETTINGS, SPRITES
from particle_playground.particles.pool import Flag
from particle_playground.particles.presets import PRESETS
from particle_playground.particles.shells import SHELLS
from particle_playground.render.renderer import View
from particle_playground.studio.effect_editor import describe_fields, update_rule
from particle_playground.studio.session import Session

FIXTURE = Path(__file__).parent / "fixtures" / "effect-version-1.json"
MANUAL = Path(__file__).parents[2] / "docs" / "effects.md"
# fmt: off
IN_FIXTURE = Effect(
    emitter="ring", extent=12.5, count=7, rate=33, pattern="even", direction=-45, spread=100,
    speed=61.25, lifetime=0.7, variety=0.1, gravity=-0.3, gravity_variety=0.2, drag=1.5, sway=40,
    spin=2, bounce=0.25, sprite="leaf", size=2.5, end_size=3, colors=("#102030", "#ffeedd"),
    palette=("#ff0000",), opacity=0.9, fade=0.3, flicker=0.45, trail=0.2, blend="normal",
    ignites=True, lands_as="sand", child=Effect(count=2, child=Effect(speed=5)),
)
# fmt: on
UNUSUAL = IN_FIXTURE.but(friction=1.25)


def test_an_effect_is_frozen():
    with pytest.raises(FrozenInstanceError):
        Effect().speed = 3


@pytest.mark.parametrize("name", [each.name for each in fields(Effect)])
def test_every_field_refuses_nonsense_by_name_and_changes_nothing(name):
    world = small(10, 10)
    before = state(world)
    for nonsense in (math.nan, math.inf, -1e9, "nonsense", [1], {}):
        with pytest.raises(ValueError, match=name):
            world.emit("sparks", 5, 5, **{name: nonsense})
    assert state(world) == before


def test_unknown_names_are_refused_with_the_known_ones_and_case_is_ignored():
    world = small(10, 10)
    with pytest.raises(ValueError, match=r"'sped' is not a field.*speed"):
        world.emit("sparks", 5, 5, sped=3)
    with pytest.raises(ValueError, match=r"effect must be one of sparks.*'sparkles'"):
        world.emit("sparkles", 5, 5)
    world.emit("Muzzle Flash", 5, 5, count=3, sprite="DISC")
    assert len(world.particles) == 3


def test_children_go_only_three_deep():
    with pytest.raises(ValueError, match="at most 3 deep"):
        Effect(child=Effect(child=UNUSUAL))


def test_every_field_survives_json_and_python():
    assert all(getattr(UNUSUAL, each.name) != each.default for each in fields(Effect))
    shells = [shell("#ff0000", "#0000ff") for shell in SHELLS.values()]
    for effect in (Effect(), UNUSUAL, *PRESETS.values(), *shells):
        assert Effect.from_json(effect.to_json()) == effect
        assert eval(repr(effect)) == effect


def test_a_file_of_version_1_still_opens():
    assert Effect.from_json(FIXTURE.read_bytes()) == IN_FIXTURE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_a_file_as_an_editor_saves_it_reads_the_same(encoding, case):
    text = re.sub('"[^"]*"', lambda word: case(word[0]), FIXTURE.read_text())
    assert Effect.from_json(text.replace("\n", "\r\n").encode(encoding)) == IN_FIXTURE
    assert Effect.from_json("\ufeff" + text) == IN_FIXTURE


HEAD = '{"format": "particle-playground effect", "version": 1'
BAD_FILES = {
    "not valid JSON": [HEAD, "[" * 50_000, b"\xff\xfe\xfd"],
    "not an effect file": ["[]", "{}", '{"format": "scene"}'],
    "has version": [HEAD + "2}", HEAD[:-1] + "true}"],
    "at most 256 KB": [HEAD + " " * 270_000 + "}"],
    "speed must be": [HEAD + ', "speed": NaN}', HEAD + ', "child": {"speed": "fast"}}'],
    "count must be": [HEAD + ', "count": 2.5}'],
    "'sped' is not a field": [HEAD + ', "sped": 1}'],
    "'speed' twice": [HEAD + ', "speed": 1, "Speed": 2}'],
    "object of fields": [HEAD + ', "child": 3}'],
    "at most 3 deep": [HEAD + ', "child": {' + '"child": {' * 5 + "}" * 7],
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    for text in BAD_FILES[cause]:
        with pytest.raises(ValueError, match=cause):
            Effect.from_json(text)


def test_a_count_may_be_written_with_a_decimal_point():
    assert Effect.from_json(HEAD + ', "count": 20.0}') == Effect(count=20)


def test_the_python_that_the_editor_copies_pins_the_same_effect():
    session, world = Session(), small(10, 10)
    session.handle([], "import_effect", [UNUSUAL.to_json().encode()])
    exec(session.handle([], "effect_python", []), {"world": world})
    assert [emitter.effect for emitter in world.props.emitters] == [UNUSUAL]


def test_the_panel_and_the_manual_have_every_field():
    names = {control["name"] for control in describe_fields()}
    assert names > {f"{owner}.{name}" for name in SETTINGS for owner in ("effect", "child")}
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in (*SETTINGS, *PRESETS, *SHELLS) if f"`{name}`" not in manual] == []
    (example,) = re.findall("```json\n(.*?)```", manual, re.DOTALL)
    assert Effect.from_json(example).child.count == json.loads(example)["child"]["count"]


@pytest.mark.parametrize("own", [{}, {"gravity": -0.5, "drag": 2}, {"sway": 150, "gravity": 0}])
def test_the_rule_beside_the_sliders_is_what_really_runs(own):
    world = small(400, 400)
    world.gravity, world.wind, world.drag = 90, -35, 0.6
    effect = PROBE.but(speed=80, direction=0, **own)
    world.emit(effect, 200, 200)
    rule = (
        update_rule(effect, world.simulation.forces).replace("·", "*").replace("+= (", "+= vector(")
    )
    names = {"vector": complex, "sin": math.sin, "dt": 1 / 60, "p": 200 + 200j, "v": 80}
    names["φ"] = 300 * float(world.system.live("phase")[0])
    for tick in range(90):
        exec(rule, {"t": tick / 60}, names)
    world.step(90)
    (place,), (speed,) = flagged(world, Flag.SHINES)
    assert (place, speed) == pytest.approx((names["p"], names["v"]), abs=0.05)


def born(**changes):
    world = vacuum(200, 200)
    world.emit(PROBE, 100, 100, count=500, **changes)
    places, speeds = flagged(world, Flag.SHINES)
    return places - (100 + 100j), speeds


def test_each_emitter_has_its_shape():
    assert not born(emitter="point")[0].any()
    line, disc, ring, top = (
        born(emitter=shape, extent=30)[0] for shape in ("line", "disc", "ring", "top")
    )
    assert (np.ptp(line.real), np.ptp(line.imag)) == pytest.approx((60, 0), abs=1)
    assert (abs(disc).max(), (abs(disc) < 15).mean()) == pytest.approx((30, 0.25), rel=0.2)
    assert abs(ring) == pytest.approx(30, abs=1e-3)
    assert (np.ptp(top.real), top.imag.max()) == pytest.approx((200, -100), abs=2)


def test_direction_spread_speed_and_variety_bound_the_velocities():
    speeds = born(direction=30, spread=40, speed=100, variety=0.2)[1]
    angles = -np.degrees(np.angle(speeds))
    assert (angles.min(), angles.max()) == pytest.approx((10, 50), abs=0.5)
    assert (abs(speeds).min(), abs(speeds).max()) == pytest.approx((80, 120), abs=0.5)


@pytest.mark.parametrize("rate", [0.5, 45, 1000])
def test_a_pinned_emitter_keeps_its_rate(rate):
    world = vacuum(20, 20)
    world.pin(PROBE, 10, 10, count=0, rate=rate)
    world.step(4 * SECOND)
    assert len(world.particles) == pytest.approx(4 * rate, abs=1)


def test_a_changed_burst_shows_within_a_sixth_of_a_second():
    world = vacuum(20, 20)
    emitter = world.pin(PROBE, 10, 10)
    world.step(5)
    emitter.change(PROBE.but(count=10))
    world.step(11)
    assert len(world.particles) == 11


def test_colour_and_size_change_over_life():
    world = vacuum(41, 41)
    world.emit(PROBE, 20, 20, lifetime=1, size=3, end_size=4, fade=0, colors=("#f00", "#00f"))
    young = added(world)
    world.step(58)
    old = added(world)
    assert (young[20, 20].argmax(), old[20, 20].argmax()) == (0, 2)
    assert (old[..., 2] > 100).sum() / (young[..., 0] > 100).sum() == pytest.approx(15, rel=0.2)


@pytest.mark.parametrize("blend", ["add", "normal"])
def test_every_shape_is_drawn_and_only_spin_turns_it(blend):
    def frames(**changes):
        world = vacuum(41, 41)
        world.emit(PROBE, 12, 14, size=4, end_size=1, blend=blend, **changes)
        world.system.live("age")[:] = 1  # by when its glow is steady
        first = added(world, View(scale=2))
        world.step(9)
        return first, added(world, View(scale=2))

    pictures = [frames(sprite=sprite, speed=120, direction=0)[1] for sprite in SPRITES]
    assert all((picture > 60).any(axis=2).sum() > 30 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(SPRITES)
    assert np.array_equal(*frames(sprite="square"))
    assert not np.array_equal(*frames(sprite="square", spin=2))


def test_a_child_bursts_from_each_particle_where_it_dies():
    world = vacuum(100, 100)
    still = PROBE.but(count=3, drag=600)
    world.emit(
        PROBE, 50, 50, count=4, pattern="even", spread=360, speed=60, lifetime=0.5, child=still
    )
    world.step(40)
    assert abs(flagged(world, Flag.SHINES)[0] - (50 + 50j)) == pytest.approx([30] * 12, abs=1.1)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_shows_and_then_dies_away(name):
    world = World(120, 90, capacity=3000)
    empty = world.render()
    world.emit(name, 60, 45)
    world.step(5)
    assert (abs(world.render().astype(int) - empty) > 40).any()
    world.system.live("age")[:] += 1.96 * PRESETS[name].lifetime
    world.step(100)
    assert not len(world.particles)
    assert (world.render() == empty).all()


def test_explosions_are_varied_shards_that_shrink_to_nothing_and_any_number_at_once():
    world = small(600, 300, capacity=20_000)
    for n in range(40):
        world.emit("explosion", 100 + 10 * n, 100)
    assert len(world.particles) == 40 * PRESETS["explosion"].count
    for column in ("vx", "size", "tint", "weight"):
        assert len(set(world.system.live(column).tolist())) >= 5
    assert (PRESETS["explosion"].sprite, PRESETS["explosion"].end_size) == ("shard", 0)


def test_a_muzzle_flash_is_twenty_sparks_that_stop_short_in_a_fifth_of_a_second():
    world = small(200, 50)
    world.emit("muzzle flash", 10, 25)
    speed = world.particles.vx.mean()
    assert len(world.particles) == 20
    world.step(6)
    assert world.particles.vx.mean() < speed / 3
    assert 6 <= ticks_until(world, lambda: not len(world.particles), SECOND) <= 12


@pytest.mark.parametrize(
    ("name", "way"),
    [("fountain", -1), ("flame", -1), ("smoke", -1), ("rain", 1), ("snow", 1), ("leaves", 1)],
)
def test_presets_rise_or_fall_and_weather_comes_from_the_top(name, way):
    world = small(200, 400)
    world.emit(name, 100, 300, count=100)
    start = world.particles.y.mean()
    assert start == pytest.approx(0 if way > 0 else 300, abs=2)
    world.step(25)
    assert (world.particles.y.mean() - start) * way > 8


@pytest.mark.parametrize("name", ["snow", "leaves", "confetti"])
def test_light_things_sway_from_side_to_side(name):
    world = small(2000, 600)
    world.emit(name, 1000, 300, count=1, variety=0)
    world.step(SECOND)
    ways = set()
    for _ in range(10):
        world.step(20)
        ways.add(np.sign(world.particles.vx[0]))
    assert ways == {-1, 1}


def test_a_moving_spell_leaves_an_unbroken_trail():
    world = vacuum(200, 40)
    emitter = world.pin("spell", 10, 20, rate=1200)
    for _ in range(6):
        world.step()
        emitter.x += 30
    assert np.diff(np.sort(world.particles.x)).max() < 10 < 140 < np.ptp(world.particles.x)


@pytest.mark.parametrize(("name", "material"), [("rain", "water"), ("snow", "snow")])
@pytest.mark.parametrize("lands", [True, False])
def test_rain_and_snow_can_land_as_cells_but_not_under_a_roof(name, material, lands):
    world = small(200, 40)
    world.fill("wall", 0, 20, 100, 1)
    world.fill("wall", 100, 20, 1, 20)
    world.emit(name, 0, 0, count=60, lands_as=material if lands else "nothing")
    world.step(3 * SECOND)
    assert world.count(material) == pytest.approx(60 * lands, abs=3 * lands)
    assert not world.mask(material)[21:, :100].any()


def test_most_snow_lasts_to_the_ground_of_an_ordinary_world():
    world = small(100, 360)
    world.emit("snow", 0, 0, count=100, lands_as="sand")
    world.step(16 * SECOND)
    assert world.count("sand") > 80


def balloon():
    world = small(200, 200)
    world.emit("balloons", 100, 150, spread=0, sway=0)
    return world


def balloons(world):
    return flagged(world, Flag.POPS)[0]


def test_a_balloon_floats_up_with_the_wind_and_stays_under_the_ceiling():
    world = balloon()
    world.wind = 30
    world.step(SECOND)
    assert balloons(world)[0].real > 105
    assert balloons(world)[0].imag < 130
    world.step(10 * SECOND)
    assert balloons(world)[0].imag < 1


@pytest.mark.parametrize("pin", ["click", "fire", "ember"])
@pytest.mark.parametrize("misses_by", [0, 30])
def test_a_balloon_pops_into_shards_of_its_own_colour(pin, misses_by):
    world, x, y = balloon(), 100 + misses_by, 157
    tint = world.system.live("tint")[0]
    if pin == "click":
        session = Session()
        session.studio.world = world
        session.handle([["press", 0, x, y], ["release", 0]], "stats", [])
    elif pin == "fire":
        world.paint("fire", x, y, 1)
    else:
        world.emit(PROBE, x, y, ignites=True, gravity=0)
    world.step(2)
    popped = not misses_by
    assert len(balloons(world)) == (not popped)
    assert ((world.system.live("tint") == tint).sum() > 10) == popped
    assert ("pop" in [sound.name for sound in world.sounds]) == popped


def test_the_largest_crowd_that_the_sliders_allow_is_still_drawn():
    world = vacuum(100, 100)
    world.emit(PROBE, 50, 50, count=5000, size=16, sprite="puff", emitter="disc", extent=40)
    assert added(world, View(scale=2))[100, 100].min() > 200


@pytest.mark.parametrize("bad", [float("nan"), "a", None])
def test_an_emitter_is_not_moved_to_a_bad_place(bad):
    emitter = World(50, 50).pin("fountain", 25, 25)
    with pytest.raises(ValueError, match="x must be"):
        emitter.x = bad
    assert emitter.x == 25


@pytest.mark.parametrize("text", ["", b"", " \r\n", b"\xef\xbb\xbf"])
def test_an_empty_effect_file_is_called_empty(text):
    with pytest.raises(ValueError, match="the effect file is empty"):
        Effect.from_json(text)
