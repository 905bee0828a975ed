"""The lesson's film: its length, its turns, and that the code it shows is what the engine does."""

import functools
import itertools
import json
import runpy
from collections import defaultdict

import numpy as np
import pytest

from lab import lines, picture, scene
from particle_playground.grid import falling, liquids, powders
from particle_playground.grid.site import site
from particle_playground.kernel import is_kernel
from particle_playground.lesson import ball, ember, grains, speed
from particle_playground.lesson.film import CHAPTERS, NAMES, Film
from particle_playground.lesson.projector import Projector
from particle_playground.lesson.stage import Layout, Stage

DESKTOP = {"width": 1440, "height": 900, "left": 540, "top": 80, "right": 1400, "bottom": 650}
PHONE = {"width": 390, "height": 844, "left": 0, "top": 235, "right": 390, "bottom": 635}


def film_of(chapter, layout=PHONE):
    return Film(Stage(Layout(**layout)), chapter)


def play(film, seconds):
    for _ in range(round(seconds * 60)):
        film.tick()


def play_until_turn(film):
    film.tick()
    while not film.stage.is_waiting and film.stage.turn:
        film.tick()


@functools.cache
def screening():
    """The whole film, for a reader who answers at once: what each tick showed, by chapter."""
    film, seen = film_of("ball"), defaultdict(list)
    stage = film.stage
    while not film.has_ended:
        if stage.is_waiting:
            film.act()
        shot = {"caption": stage.caption, "lit": stage.lit, "is_waiting": stage.is_waiting}
        shot |= {"particles": len(stage.world.particles), "awake": stage.world.active_cells}
        if film.chapter.name == "pile":
            shot["heights"] = stage.world.mask("sand").sum(axis=0)
        if film.chapter.name == "water":
            water = stage.world.mask("water")
            shot["surface"], shot["depths"] = water.argmax(axis=0)[water.any(axis=0)], water.sum(0)
        seen[film.chapter.name].append(shot | stage.facts)
        film.tick()
    return seen


def while_saying(words):
    return [shot for shots in screening().values() for shot in shots if words in shot["caption"]]


def test_the_film_lasts_ninety_seconds_and_each_chapter_as_long_as_it_says():
    seen = screening()
    assert list(seen) == NAMES
    assert sum(map(len, seen.values())) / 60 == pytest.approx(90, abs=2)
    for chapter in CHAPTERS:
        played = sum(not shot["is_waiting"] for shot in seen[chapter.name])
        assert played / 60 == pytest.approx(chapter.seconds, abs=0.05), chapter.name


def test_every_caption_stays_long_enough_to_read_or_waits_for_the_reader():
    shots = [shot for chapter in screening().values() for shot in chapter]
    for caption, group in itertools.groupby(shots, key=lambda shot: shot["caption"]):
        waits = [shot["is_waiting"] for shot in group]
        assert any(waits) or len(caption.split()) / (len(waits) / 60) <= 4, caption


def test_the_three_lines_light_up_in_turn():
    lit = [shot["lit"] for shot in screening()["ball"] if len(shot["lit"]) == 1]
    order = [line for (line,), _ in itertools.groupby(lit)]
    assert order == [0, 1, 2] * 12


def test_one_ball_becomes_thousands():
    counts = [shot["particles"] for shot in screening()["thousands"]]
    assert [count for count, _ in itertools.groupby(counts)][:9] == [3**n for n in range(9)]


def test_the_sand_piles_the_water_levels_and_then_everything_sleeps():
    seen = screening()
    heights = seen["pile"][-1]["heights"]
    assert 0.5 < heights.max() / (np.count_nonzero(heights) / 2) < 0.9
    assert np.ptp(while_saying("lies level")[-1]["surface"]) <= 1
    assert max(shot["awake"] for shot in while_saying("tiles are awake")) > 1000
    assert while_saying("a tile sleeps")[-1]["awake"] == 0


def test_the_water_has_momentum_and_sloshes_from_wall_to_wall():
    depths = [shot["depths"] for shot in while_saying("a velocity,") + while_saying("waves")]
    tank = np.flatnonzero(depths[0])
    tilts = [each[tank[:20]].mean() - each[tank[-20:]].mean() for each in depths]
    sides = [side for side, _ in itertools.groupby(tilt > 0 for tilt in tilts if abs(tilt) > 15)]
    assert sides[:3] == [True, False, True]


def test_the_kernel_shown_compiles_and_runs(tmp_path):
    preamble = "from particle_playground.kernel import *\nclass Rock(State): size: int; heat: I32\n"
    (tmp_path / "card.py").write_text(preamble + speed.KERNEL)
    card = runpy.run_path(str(tmp_path / "card.py"))
    rock = card["Rock"](card["Machine"]())
    rock.size, heat = 6, rock.allocate("heat", 6)
    rock.machine.run(card["cool"], rock)
    assert heat.tolist() == [-1] * 6


@pytest.mark.parametrize("layout", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_wood_burns_the_pillar_falls_and_the_air_curls_as_the_captions_say_so(layout):
    film = film_of("ember", layout)
    world = film.stage.world
    play(film, 2)
    assert (film.stage.lit, world.count("fire")) == ([ember.FLY], 0)
    play(film, 2)
    assert film.stage.lit == [ember.IGNITE]
    assert world.count("fire") > 10
    play(film, 2.4)
    assert "cuts loose" in film.stage.caption
    assert world.mask("stone")[: film.stage.ground - 80].any()
    play(film, 3.4)
    assert abs(max(world.pieces, key=lambda piece: piece.cells).angle) > 30
    assert "smoke curls" in film.stage.caption
    assert world.count("smoke") > 100
    assert world.air.vy.min() < -20 < 5 < world.air.vy.max()


@pytest.mark.parametrize("forces", [["gravity"], ["gravity", "wind"], ["gravity", "wind", "drag"]])
def test_the_three_lines_shown_fly_the_ball_as_the_engine_does(forces):
    stage = Stage(Layout(**PHONE))
    stage.world.wind, stage.world.drag = 20 * ("wind" in forces), 0.5 * ("drag" in forces)
    real = ball.Ball(stage, *forces)
    real.throw((40, 120))
    names = {"position": real.position, "velocity": real.velocity, "dt": 1 / 60}
    for _ in range(60):
        exec(real.code, real.forces, names)
        real.step()
    assert names["position"] == pytest.approx(real.position, abs=0.001)
    assert names["velocity"] == pytest.approx(real.velocity, abs=0.001)


def follow_rule(code, row):
    """What the card does above a row of three cells, when it asks the engine's own kernels."""
    done, world = [], scene(f".s. {row}")
    world.matter.begin_tick(0, world.gravity, 0)
    moves = {"drop": falling, "tumble": powders, "rest": powders, "flow": liquids}
    assert all(is_kernel(getattr(module, move)) for move, module in moves.items())
    names = {move: lambda *_, move=move: done.append(move) for move in moves}
    exec(code, names | {"here": site(world.matter.grid, 1, 0), "downhill": falling.downhill})
    return done


@pytest.mark.parametrize("row", ["...", "..#", ".#.", ".##", "#..", "#.#", "##.", "###"])
def test_the_rule_shown_moves_a_grain_as_the_engine_does(row):
    world = scene(f".s. {row}")
    world.step()
    y, x = np.argwhere(world.mask("sand"))[0]
    moved = "rest" if (x, y) == (1, 0) else "drop" if x == 1 else "tumble"
    assert follow_rule(grains.RULE.format("rest"), row) == [moved]
    assert moved == "rest" or (y == 1 and row[x] == ".")


def test_water_spreads_where_sand_would_rest():
    assert follow_rule(grains.RULE.format("flow"), "###") == ["flow"]
    heap = "......x...... ....xxxxx.... ..xxxxxxxxx.."
    sand, water = (scene(heap.replace("x", letter)) for letter in "sw")
    sand.step(60)
    water.step(60)
    assert picture(sand) == lines(heap.replace("x", "s"))
    assert picture(water)[::2] == [".............", "wwwwwwwwwwwww"]


def test_the_ball_waits_for_the_reader_and_goes_where_it_is_aimed():
    film = film_of("ball")
    world = film.stage.world
    play(film, 20)
    assert (world.tick, film.seconds, film.stage.turn) == (0, 0, "Launch the ball")
    x, y = ball.tee(film.stage)
    film.aim((x + 30) / world.width, (y - 30) / world.height)
    assert film.stage.notes[ball.VELOCITY] == "(  88,   88)"
    film.tilt(45)
    assert film.stage.notes[ball.VELOCITY] == "(   0,  125)"
    film.act()
    play(film, 0.4)
    assert film.stage.turn == ""
    assert world.particles.x[0] == pytest.approx(x)
    assert world.particles.y[0] < y - 30


@pytest.mark.parametrize(("across", "down"), [(1, 1), (0, 1), (-5, 0.4), (0.27, -9)])
def test_any_aim_is_a_throw_upwards_that_stays_below_the_code(across, down):
    film = film_of("ball")
    film.aim(across, down)
    _, up = film.stage.aim
    assert up > 20
    assert ball.tee(film.stage)[1] - up**2 / (2 * film.stage.world.gravity) > film.stage.top


def test_each_press_moves_the_grain_one_cell_and_lights_the_line_that_did_it():
    film = film_of("grain")
    stage = film.stage
    play(film, 10)
    story = []
    while stage.turn:
        before = np.argwhere(stage.world.mask("sand")).sum(axis=0)
        film.act()
        play_until_turn(film)
        down, across = np.argwhere(stage.world.mask("sand")).sum(axis=0) - before
        story.append((across, down, stage.code[stage.lit[0]].strip()))
    assert story == [(0, 1, "drop(here)")] * 3 + [(1, 1, "tumble(here, way)"), (0, 0, "rest(here)")]
    assert stage.zoom > 20


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (5000, 40), (0, 0)])
def test_every_chapter_opens_on_a_picture_even_paused_and_in_any_window(size):
    projector = Projector()
    layout = PHONE | {"width": size[0], "height": size[1]}
    assert projector.handle([], "lesson", [layout, True, ""]) == ""
    for name in reversed(NAMES):
        shown = projector.handle([["go", name]], "frame", [None])["values"]
        assert shown["chapter"] == name
        assert shown["caption"]
        assert projector.pixels is not None
        assert json.loads(json.dumps(shown)) == shown
        assert projector.handle([], "frame", [None])["values"] == {}


def test_a_chapter_is_named_in_any_case_and_a_wrong_name_is_explained():
    projector = Projector()
    assert projector.on_lesson(PHONE, False, "WATER") == ""
    assert projector.film.chapter.name == "water"
    complaint = projector.on_lesson(PHONE, False, "lava")
    assert "ball, forces" in complaint
    assert "not 'lava'" in complaint
    assert projector.film.chapter.name == "ball"


def test_skipping_stops_at_the_first_chapter_and_ends_after_the_last():
    film = film_of("forces")
    film.skip(-1)
    film.skip(-1)
    assert film.chapter.name == "ball"
    film.go("ember")
    film.skip(1)
    assert film.has_ended


def test_turning_the_phone_keeps_the_chapter_that_was_just_asked_for():
    projector = Projector()
    projector.on_lesson(PHONE, False, "")
    projector.handle([["go", "pile"]], "lesson", [DESKTOP, False, None])
    assert projector.film.chapter.name == "pile"
    assert projector.film.stage.world.width > projector.film.stage.world.height
