"""Launching at an angle, after a delay, and in the shape of an effect, a picture or words."""

import math
import sys
from pathlib import Path

import numpy as np
import pytest

from lab import state
from optics import embers, flagged, fly_until_burst
from particle_playground import Effect, World
from particle_playground.editing import resized
from particle_playground.particles.pool import Flag
from particle_playground.scenes.greeting import MOODS, Greeting
from particle_playground.simulation.cues import MAX_CUES

needs_fonts = pytest.mark.skipif(sys.platform == "emscripten", reason="Node has no canvas")
ELL = np.zeros((20, 12), bool)
ELL[:, :3] = ELL[-3:] = True


def sky(width=400, height=240):
    return World(width, height, capacity=20_000)


def hanging(world):
    """Where the stars of a shell are, once they have reached their places."""
    fly_until_burst(world)
    world.step(90)
    return embers(world)


def rockets(world):
    return flagged(world, Flag.ROCKET)


@pytest.mark.parametrize("angle", [60, 90, 110])
def test_a_rocket_leaves_at_its_angle_and_bursts_at_its_height(angle):
    world = sky()
    world.launch(150, 239, 120, angle=angle)
    (velocity,) = rockets(world)[1]
    assert math.degrees(math.atan2(-velocity.imag, velocity.real)) == pytest.approx(angle, abs=0.01)
    burst = fly_until_burst(world)
    assert burst.imag == pytest.approx(119, abs=1)
    assert burst.real - 150 == pytest.approx(240 / math.tan(math.radians(angle)), rel=0.06, abs=0.1)


def test_a_delayed_launch_is_the_same_as_one_made_then():
    early, late = sky(), sky()
    early.launch(200, 239, 100, "random", "random", delay=0.5)
    for world in (early, late):
        world.step(30)
    late.launch(200, 239, 100, "random", "random")
    for world in (early, late):
        world.step(100)
    assert len(early.particles) > 50
    assert state(early) == state(late)


@pytest.mark.parametrize("way", ["file", "link"])
def test_waiting_launches_are_kept_and_cleared(way):
    world = sky()
    for n, pattern in enumerate(["willow", ELL, Effect(count=9), ELL]):
        world.launch(80 + 80 * n, 239, 100, pattern, angle=80 + 5 * n, delay=1 + n / 10)
    world.step(20)
    copy = World.load(world.save()) if way == "file" else World.from_link(world.to_link())
    for each in (world, copy):
        each.step(150)
    assert len(world.particles) > 200
    assert np.array_equal(world.particles.x, copy.particles.x)
    world.launch(9, 9, delay=0.1)
    world.clear()
    world.step(9)
    assert not len(world.particles)


def test_a_stored_show_opens_and_plays_on():
    world = World.load((Path(__file__).parent / "fixtures/version-2-show.playground").read_bytes())
    assert (world.background, world.edges, world.props.emitters[0].duration) == ("day", "sky", 2)
    assert [(each.kind, each.swirl) for each in world.plumbing.fixtures] == [("attractor", -50)]
    left_from = []
    for _ in range(100):
        world.sounds.clear()
        world.step()
        left_from += [sound.x for sound in world.sounds if sound.name == "whoosh"]
    assert left_from == [20, 60, 20, 100, 20]  # a loop of 40 ticks, and two that waited


def test_waiting_launches_move_with_a_resized_world():
    world = sky()
    for x in (20, 200):
        world.launch(x, 239, delay=0.1)
    smaller = resized(world, 100, 140)
    smaller.step(6)
    assert rockets(smaller)[0].tolist() == [50 + 139j]


def test_an_effect_bursts_as_it_would_be_emitted():
    world = sky()
    world.launch(200, 239, 100, Effect(count=0, rate=37, emitter="top", ignites=True, speed=5))
    assert abs(fly_until_burst(world) - (200 + 139j)) < 2
    assert len(embers(world)) == 37


def test_a_picture_hangs_upright_in_its_own_colours():
    world, picture = sky(), np.zeros((20, 12, 4), np.uint8)
    picture[ELL] = 255
    picture[-3:, 6:] = 0, 255, 0, 255
    world.launch(200, 239, 130, picture, color="#ff0000", angle=80)
    stars = hanging(world)
    assert len(stars) == ELL.sum()
    pitch = np.ptp(stars.imag) / 19.3
    rows = ((stars.imag - stars.imag.min()) / pitch + 0.3).astype(int)
    columns = ((stars.real - stars.real.min()) / pitch + 0.3).astype(int)
    assert ELL[rows, columns].all()
    seen = world.render()[stars.imag.astype(int), stars.real.astype(int)].astype(int)
    assert ((seen[:, 1] > seen[:, 0]) == (columns >= 6)).mean() > 0.95


@needs_fonts
def test_words_can_be_read():
    world = sky()
    world.launch(200, 239, 130, text="HIH")
    stars = hanging(world)
    inked = np.histogram(stars.real, 24)[0] > 0
    assert np.count_nonzero(np.diff(inked.astype(int)) == 1) == 2  # gaps between three letters
    top = stars[stars.imag < stars.imag.min() + np.ptp(stars.imag) / 4]
    assert np.count_nonzero(np.diff(np.sort(top.real)) > 5) == 4  # and five stems
    assert abs(stars.mean() - (200 + 109j)) < 4


@needs_fonts
@pytest.mark.parametrize("size", [(640, 360), (279, 600), (90, 90)])
@pytest.mark.parametrize("text", ["I", "Zoë, Привет ♥", "many happy returns " * 4, "W" * 60])
def test_any_words_fit_the_sky(size, text):
    world = sky(*size)
    world.launch(size[0] / 2, size[1] - 1, 0.65 * size[1], text=text)
    stars = hanging(world)
    assert len(stars) > 30
    assert 1 < stars.real.min() < stars.real.max() < size[0] - 1
    assert stars.imag.min() > 1


@pytest.mark.parametrize("edges", ["walls", "open"])
@pytest.mark.parametrize("place", [(2, 239, 100), (398, 5, 200), (200, 239, 0)])
def test_a_picture_launched_at_an_edge_is_seen_whole(edges, place):
    world = sky()
    world.edges = edges
    world.launch(*place, ELL.T)
    stars = hanging(world)
    assert len(stars) == ELL.sum()
    assert 1 < stars.real.min() < stars.real.max() < 399
    assert 1 < stars.imag.min() < stars.imag.max() < 239


def test_pictures_have_no_holes_however_many_are_up():
    world = sky(900, 300)
    for x in (150, 350, 550, 750):
        world.launch(x, 299, 150, np.ones((36, 36), bool))
    hanging(world)
    light = world.render(2)[200:400, 100:1700, 0].reshape(200, 4, 400).sum(axis=(0, 2))
    assert light.min() > 0.95 * light.max()


@needs_fonts
@pytest.mark.parametrize(
    "text",
    ["🎉🎂🎈🥳" * 7, "ハッピーバースデー、タナカサン", "👩‍👩‍👧🇧🇷" * 6, "สุขสันต์วันเกิดและโชคดีในปีใหม่"],
)
def test_scripts_with_no_spaces_are_broken_into_lines_between_their_letters(text):
    from particle_playground.common.lettering import wrapped

    lines = wrapped(text, aspect=1).split("\n")
    assert len(lines) > 1
    assert "".join(lines) == text
    assert not [line for line in lines if line[0] in "\u200dッー、🇷" or line[-1] == "\u200d"]


@needs_fonts
def test_a_greeting_in_black_can_be_seen():
    world = Greeting((320, 180), "Hi", "calm", ("#000000", "#300000"), "still", False).world
    assert (world.render()[:100, :, 0] > 150).sum() > 200


@needs_fonts
def test_words_are_the_same_however_they_were_typed():
    worlds = sky(), sky()
    for world, text in zip(worlds, ("Zoë\nAnna", "\ufeff Zoe\u0308 \r\n\r\nAnna\t"), strict=True):
        world.launch(200, 239, text=text, delay=1)
    assert worlds[0].save() == worlds[1].save()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"angle": 0}, "angle"),
        ({"delay": -1}, "delay"),
        ({"pattern": "rign"}, "pattern"),
        ({"pattern": 7}, "pattern"),
        ({"pattern": np.zeros((4, 4), bool)}, "shows nothing"),
        ({"pattern": Effect(child=Effect(child=Effect(child=Effect())))}, "2 deep"),
        *(
            pytest.param({"text": text}, cause, marks=needs_fonts)
            for text, cause in [(" ", "text"), (5, "text"), ("a" * 81, "80"), ("\ue123", "no font")]
        ),
    ],
)
def test_a_bad_launch_is_refused_and_changes_nothing(arguments, cause):
    world = sky(40, 40)
    before = world.save()
    with pytest.raises(ValueError, match=cause):
        world.launch(20, 39, color="random", **arguments)
    assert world.save() == before


def test_only_so_many_launches_wait():
    world = sky(40, 40)
    for _ in range(MAX_CUES):
        world.launch(20, 39, delay=5)
    with pytest.raises(ValueError, match="1000"):
        world.launch(20, 39, delay=5)
    assert len(World.load(world.save()).simulation.cues.waiting) == MAX_CUES


@needs_fonts
@pytest.mark.parametrize("mood", MOODS)
def test_a_greeting_ends_with_its_words_alone_in_the_sky_where_they_stay(mood):
    def lasting(world):
        chosen = world.system.live("life") > 1000
        return (world.particles.x + 1j * world.particles.y)[chosen]

    show, still = (
        Greeting((279, 600), "For Anna", mood, MOODS[mood].colors, part, gentle=False)
        for part in ("show", "still")
    )
    water, busiest = show.world.count("water"), 0
    for _ in range(show.last_tick):
        show.world.step()
        busiest = max(busiest, len(embers(show.world)))
    words = lasting(show.world)
    assert 12 * 60 < show.last_tick < 20 * 60
    assert busiest > 400
    assert len(words) == len(lasting(still.world)) > 500
    assert len(embers(show.world)) - len(words) < 0.25 * len(words)
    show.world.step(600)
    assert abs(lasting(show.world).mean() - words.mean()) < 1
    assert show.world.count("water") == water


@needs_fonts
@pytest.mark.parametrize("mood", MOODS)
def test_a_gentle_greeting_has_no_shell_that_blinks(mood):
    world = Greeting((320, 180), "Hi", mood, MOODS[mood].colors, "show", gentle=True).world
    patterns = [cue.shot.pattern for cue in world.simulation.cues.waiting]
    assert len(patterns) > 15
    assert not {"strobe", "crackle"} & set(patterns)
