"""Links are short enough for a chat message, and open however one passes them on."""

import math
import random
import re
import zlib
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

from hand import Hand
from lab import ball, box, crate
from particle_playground import World
from particle_playground.grid.cell import GRAINS, Cell
from particle_playground.scenes import scene_name
from particle_playground.scenes.opening import opening
from particle_playground.storage.compact import Loss
from particle_playground.storage.files import save_light
from saved_worlds import busy, everything

FIXTURES = Path(__file__).parent / "fixtures"
CHAT_LETTERS, ADDRESS = 2000, "https://someone.github.io/particle-playground/#scene="


def arc(x, y, radius, start, end):
    turns = map(math.radians, range(start, end + 1, 10))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


FACE = [
    ("stone", arc(320, 120, 90, 0, 360)),
    ("stone", arc(320, 120, 55, 20, 160)),
    ("glass", [(290, 90), (292, 100)]),
    ("glass", [(350, 90), (352, 100)]),
]
BOWL = [
    ("stone", arc(320, 150, 100, 0, 180)),
    ("water", [(260, 60), (380, 70), (260, 80), (380, 90)]),
    ("sand", [(60, 60), (160, 70), (60, 80), (160, 90)]),
]
HOUSE = [
    ("wood", [(200, 350), (203, 220), (330, 130), (450, 225), (447, 350)]),
    ("wood", [(190, 222), (460, 226)]),
    ("wood", [(300, 350), (302, 280), (345, 282), (346, 350)]),
    ("plant", arc(540, 230, 35, 0, 360)),
    ("wood", [(540, 265), (543, 355)]),
    ("sand", [(60, 60), (400, 70)]),
]


def drawn(world, strokes):
    """With the usual brush, by a hand that shakes, while the world runs."""
    hand, shake = Hand(), random.Random(1)
    hand.session.studio.adopt(world)
    for material, corners in strokes:
        hand.choose(material=material)
        hand.send(("press", 1, *corners[0]))
        for start, end in pairwise(corners):
            for point in np.linspace(start, end, 2 + int(math.dist(start, end) / 6))[1:].tolist():
                hand.session.studio.drag(1, *(each + shake.uniform(-0.7, 0.7) for each in point))
                world.step()
        hand.send(("release", 1))
    return world


def landscape(*_):
    """A lake, a waterfall, a cabin and trees, with no loose piece."""
    return World.load((Path(__file__).parent / "fixtures/landscape.playground").read_bytes())


@pytest.mark.parametrize(
    ("start", "strokes", "most"),
    [
        *((World, strokes, CHAT_LETTERS) for strokes in (FACE, BOWL, HOUSE)),
        (landscape, FACE[1:], CHAT_LETTERS),
        (opening, FACE[1:], CHAT_LETTERS),
    ],
    ids=["face", "bowl", "house", "smile on a landscape", "smile on the opening scene"],
)
def test_a_simple_drawing_makes_a_short_link(start, strokes, most):
    world = drawn(start(640, 360), strokes)
    link = world.to_link()
    assert len(ADDRESS + link) <= most
    kept = ~(world.mask("steam") | world.mask("smoke"))
    opened = World.from_link(link)
    if start is opening:  # the spray of its waterfall may be gathered together
        moving = Cell.speed.of(world.matter.cells) != 0
        kept &= ~(moving | opened.mask("water") & world.mask("empty"))
        assert opened.count("water") == world.count("water")
    assert (opened.matter.materials_in() == world.matter.materials_in())[kept].all()


def test_a_drawing_makes_a_short_link_while_the_waterfall_splashes():
    world = opening(640, 360)
    world.step(240)
    link = drawn(world, FACE[1:]).to_link()
    assert len(ADDRESS + link) <= CHAT_LETTERS
    linked = World.from_link(link)
    assert linked.count("water") == world.count("water")
    for solid in ("stone", "glass", "wood", "plant", "flower"):
        assert (linked.mask(solid) == world.mask(solid)).all()
    for old, new in zip(world.props.emitters, linked.props.emitters, strict=True):
        assert (new.x, new.effect.rate) == pytest.approx((old.x, old.effect.rate), abs=0.05)
    linked.step(2)
    wheel, boat = linked.pieces
    assert [wheel.cells, boat.cells] == [each.cells for each in world.pieces]
    assert wheel.spin == pytest.approx(world.pieces[0].spin, abs=6)
    assert (wheel.vx, wheel.vy) == pytest.approx((0, 0), abs=1)


def lightened(world, loss):
    return World.load(save_light(world.simulation, loss, 24_000))


def test_gathered_spray_passes_no_wall_and_leaves_still_liquid_alone():
    world = World(120, 90, capacity=1)
    box(world, "stone", 40, 80, 5, 5)
    box(world, "stone", 100, 5, 12, 12)
    world.fill("oil", 101, 14, 10, 2)
    world.fill("water", 0, 30, 35, 60)
    world.step(60)
    linked = lightened(world, Loss.SPRAY)
    assert (linked.mask("water") != world.mask("water")).any()
    assert linked.count("water") == world.count("water")
    assert linked.mask("water")[82, 39]
    assert not linked.mask("water")[80:85, 40:45].any()
    assert (linked.mask("oil") == world.mask("oil")).all()


def test_pieces_that_lose_their_poses_keep_their_cells_speed_and_roundness():
    world = World(200, 200, capacity=1)
    crate(world, 20, 40, 20, 6)
    ball(world, 120, 40)
    for x in (21, 114):
        world.stir(x, 42, 60, -60, radius=2)
    world.step(10)
    linked = lightened(world, Loss.POSES)
    assert (linked.matter.piece == world.matter.piece).all()
    for old, new in zip(world.pieces, linked.pieces, strict=True):
        assert abs(old.angle) > 5
        assert (new.x, new.y, new.vx, new.vy) == pytest.approx(
            (old.x, old.y, old.vx, old.vy), abs=1
        )
        assert new.spin == pytest.approx(old.spin, abs=2)
    radii = (each.simulation.pieces.state.radius[1:3].tolist() for each in (world, linked))
    assert next(radii) == pytest.approx(next(radii), abs=0.2)
    assert world.simulation.pieces.state.radius[2] > 6


def test_plants_that_lose_their_shading_are_shaded_anew():
    world = World(200, 200, capacity=1)
    world.paint("plant", 100, 100, radius=80)
    link = world.to_link()
    linked = World.from_link(link)
    assert len(link) < 500
    assert len(np.unique(Cell.grain.of(linked.matter.cells[linked.mask("plant")]))) == GRAINS


@pytest.mark.parametrize("name", ["deflated", "coded"])
def test_a_link_of_either_stream_opens_with_its_drawing_and_its_pieces(name):
    world = World.from_link((FIXTURES / f"version-2-{name}.link").read_text())
    counts = {"water": 17845, "wood": 7018, "stone": 39963, "glass": 471, "flower": 297}
    assert {material: world.count(material) for material in counts} == counts
    assert zlib.crc32(world.mask("wood").tobytes()) == 637644192
    assert [each.cells for each in world.pieces] == [1879, 1140]
    assert len(world.props.emitters) == 3


def test_a_version_2_link_opens_with_all_that_it_held():
    world = World.from_link((FIXTURES / "version-2.link").read_text())
    original = World.load((FIXTURES / "version-1.playground").read_bytes())
    assert (world.matter.materials_in() == original.matter.materials_in()).all()
    for name in ("numbers", "forces", "zones", "pipe", "emitters"):
        assert everything(world)[name] == everything(original)[name]


@pytest.fixture(scope="module")
def link():
    return busy().to_link()


@pytest.mark.parametrize(
    "tail",
    [*".),;!*_'\"]>…。", ").", "%20", "%29", "?utm_source=x", "&fbclid=1", "#top", " and look"],
)
def test_what_is_stuck_to_the_end_of_a_link_is_ignored(link, tail):
    assert World.from_link(link + tail).save() == World.from_link(link).save()


@pytest.mark.parametrize(
    "joint", ["%20", "%0A", "%0D%0A", "%250A", "\r\n> ", "%0A%3E%20", "=\n", "%C2%A0", "\u200b"]
)
def test_a_link_opens_however_it_is_wrapped(link, joint):
    wrapped = joint.join(re.findall(".{1,76}", link))
    assert World.from_link(wrapped).save() == World.from_link(link).save()


@pytest.mark.parametrize("escape", [lambda sign: f"%{ord(sign):X}", lambda sign: "\\" + sign])
def test_a_link_opens_with_its_signs_escaped(link, escape):
    escaped = re.sub("[-_]", lambda found: escape(found[0]), link)
    assert escaped != link
    assert World.from_link(escaped).save() == World.from_link(link).save()


def test_a_version_1_link_opens_mangled_too():
    link = (FIXTURES / "version-1.link").read_text()
    assert (
        World.save(World.from_link(quote(f"{link[:70]}\n{link[70:]}).", safe="")))
        == World.from_link(link).save()
    )


def test_a_cut_link_is_still_called_truncated_with_a_tail(link):
    with pytest.raises(ValueError, match="link is truncated"):
        World.from_link(link[:-12] + "?utm_source=newsletter&utm_medium=mail")


def test_no_link_ends_in_a_sign_that_chat_would_leave_off(monkeypatch):
    monkeypatch.setattr("particle_playground.storage.links.save_light", lambda *_: b"\0\0\xff")
    assert World(1, 1, capacity=1).to_link() == "AAD_A"


@pytest.mark.parametrize("tail", ["", ".", ").", ", ", "?utm_source=x", ".?a=b&c=d", "/"])
def test_a_gallery_name_survives_the_same_treatment(tail):
    assert scene_name(f"Forest-fire{tail}") == "forest-fire"


@pytest.mark.parametrize("name", ["forest", "volcano.py", "...", "", None])
def test_another_name_is_refused(name):
    with pytest.raises(ValueError, match="scene must be one of"):
        scene_name(name)
