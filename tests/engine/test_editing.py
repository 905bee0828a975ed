"""Resizing, flood fill, figures, the clipboard and pictures."""

from contextlib import suppress

import numpy as np
import pytest

from lab import lines, picture, scene
from particle_playground import World
from particle_playground.common import shapes
from particle_playground.editing import (
    copy,
    ellipse,
    flood,
    from_picture,
    mirrored,
    outline,
    paste,
    picture_of,
    resized,
    rotated,
)
from particle_playground.plumbing.system import MAX_FIXTURES
from saved_worlds import busy, everything


def mask_of(shape, size):
    mask = np.zeros(size[::-1], np.bool_)
    mask[shape.window] = shape.mask
    return mask


def drawn(shape, size):
    return ["".join(row) for row in np.where(mask_of(shape, size), "#", ".")]


def test_resizing_keeps_content_at_the_bottom_centre():
    world = scene("w..o  #ss#")
    assert picture(resized(world, 6, 3)) == lines("......  .w..o.  .#ss#.")
    assert picture(resized(world, 2, 1)) == ["ss"]


def test_growing_and_shrinking_back_loses_nothing():
    world = busy()
    before, back = everything(world), resized(resized(world, 171, 95), 120, 80)
    assert everything(world) == before
    assert everything(back)["state"][:2] == before["state"][:2]
    for name in ("numbers", "forces", "zones", "pipe", "fixtures"):
        assert everything(back)[name] == before[name]
    inside = (world.particles.x >= 0) & (world.particles.x < 120) & (world.particles.y >= 0)
    assert back.particles.x == pytest.approx(world.particles.x[inside], abs=1e-4)
    assert (back.props.emitters[0].x, back.props.labels) == (60, world.props.labels)


@pytest.mark.parametrize("size", [(90, 72), (100, 55), (1, 1), (300, 20)])
def test_a_cropped_world_runs_and_can_be_saved(size):
    world = resized(busy(), *size)
    loaded = World.load(world.save())
    for each in (world, loaded):
        each.step(20)
    assert everything(loaded) == everything(world)


def test_cropping_drops_the_fixtures_that_it_cuts_off():
    world = resized(busy(), 90, 80)
    kinds = [each.kind for each in world.plumbing.fixtures]
    assert kinds == ["valve", "pump", "sink", "source", "cooler"]


@pytest.mark.parametrize("size", [(0, 5), (5, 4097), (4096, 4096), (5.5, 5)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(ValueError, match=r"width|height"):
        resized(scene("s"), *size)


def test_a_flood_does_not_cross_corners():
    world = scene("..#.  .#..  #..s")
    assert drawn(flood(world, 0, 0), world.size) == lines("##..  #...  ....")
    assert drawn(flood(world, 3.9, 0), world.size) == lines("...#  ..##  .##.")
    assert not flood(world, -1, 0).mask.any()


def test_a_pipe_stops_a_flood():
    world = World(5, 3, capacity=1)
    world.place("pipe", 2, 0, to=(2, 2))
    assert drawn(flood(world, 0, 0), world.size) == ["##..."] * 3


@pytest.mark.parametrize("seed", range(5))
def test_a_flood_is_what_growing_a_cell_at_a_time_gives(seed):
    world = World(60, 40, capacity=1)
    stone = np.random.default_rng(seed).random((40, 60)) < 0.38
    stone[20, 30] = False
    world.simulation.write(world.matter.number("stone"), shapes.Shape(0, 0, stone))
    grown = np.zeros((42, 62), np.bool_)
    grown[21, 31] = True
    for _ in range(400):
        near = grown[:-2, 1:-1] | grown[2:, 1:-1] | grown[1:-1, :-2] | grown[1:-1, 2:]
        grown[1:-1, 1:-1] |= near & ~stone
    assert (mask_of(flood(world, 30, 20), world.size) == grown[1:-1, 1:-1]).all()


def test_an_ellipse_and_its_outline():
    oval = ellipse((9, 5), (8, 0), (0, 4))
    assert drawn(oval, (9, 5)) == lines("..#####..  #########  #########  #########  ..#####..")
    ring = lines("..#####..  ###...###  #.......#  ###...###  ..#####..")
    assert drawn(outline(oval, 1), (9, 5)) == ring


@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 2), (40, 2), (1, 9), (4, 40), (30, 30)])
def test_an_ellipse_touches_all_sides_of_its_box(width, height):
    mask = ellipse((50, 50), (3, 3), (2 + width, 2 + height)).mask
    assert mask.shape == (height, width)
    assert mask.any(axis=0).all()
    assert mask.any(axis=1).all()
    assert (mask == mask[::-1, ::-1]).all()


def test_an_ellipse_is_clipped_and_not_squeezed():
    whole = ellipse((40, 40), (0, 0), (39, 29)).mask
    assert (ellipse((40, 40), (-10, -5), (29, 24)).mask == whole[5:, 10:]).all()
    assert not outline(ellipse((40, 40), (50, 50), (60, 60)), 2).mask.any()


@pytest.mark.parametrize(("thickness", "hole"), [(1, 18 * 8), (3, 14 * 4), (5, 0), (99, 0)])
def test_an_outline_is_as_thick_as_asked(thickness, hole):
    frame = outline(shapes.rectangle((30, 30), 2, 2, 20, 10), thickness)
    assert np.count_nonzero(~frame.mask) == hole


def test_pasted_air_is_transparent_and_a_paste_is_clipped():
    source, target = scene("#.s  .=."), scene("wwww  wwww  wwww")
    clip = copy(source, shapes.rectangle(source.size, 0, 0, 3, 2))
    source.clear()
    paste(target, clip, -1, 0)
    paste(target, clip, 3, 2)
    paste(target, clip, 50, -50)
    assert (clip.width, clip.height) == (3, 2)
    assert picture(target) == lines("wsww  =www  www#")


def test_a_copy_takes_only_what_its_shape_covers():
    source, target = scene("###  #s#  ###"), scene("...  ...  ...")
    paste(target, copy(source, flood(source, 0, 0)), 0, 0)
    paste(target, copy(source, flood(source, 9, 9)), 0, 0)
    assert picture(target) == lines("###  #.#  ###")


def test_pasted_plumbing_heat_and_zones_work_in_another_world():
    source, target = busy(), World(200, 100, capacity=100)
    paste(target, copy(source, shapes.rectangle(source.size, 0, 0, 120, 80)), 50, 20)
    window, lava = np.s_[20:, 50:170], source.mask("lava")
    assert (target.matter.materials_in(window) == source.matter.materials_in()).all()
    assert (target.temperature[window][lava] == source.temperature[lava]).all()
    assert (target.matter.zones.numbers[window] == source.matter.zones.numbers).all()
    assert target.matter.zones.pushes == source.matter.zones.pushes
    tap, meter, *_ = target.plumbing.fixtures
    assert (tap.x, tap.y, tap.rate, meter.total) == (54, 30, 77, 0)
    target.step(60)
    assert meter.total == pytest.approx(77, abs=10)


def test_a_paste_that_does_not_fit_changes_nothing():
    source, target = busy(), World(300, 100, capacity=1)
    for x in range(MAX_FIXTURES - 2):
        target.place("sink", x, 99)
    before = everything(target)
    with pytest.raises(ValueError, match="fixtures"):
        paste(target, copy(source, shapes.rectangle(source.size, 0, 0, 120, 80)), 0, 0)
    assert everything(target) == before


def whole(world):
    return copy(world, shapes.rectangle(world.size, 0, 0, *world.size))


def pasted(clip):
    world = World(clip.width, clip.height, capacity=100)
    paste(world, clip, 0, 0)
    return world


def test_each_paste_has_emitters_and_labels_of_its_own():
    clip, target = whole(busy()), World(300, 100, capacity=1)
    for x in (0, 150, 250):  # the last lies over the edge
        paste(target, clip, x, 10)
    assert [(each.x, each.y) for each in target.props.emitters] == [(60, 30), (210, 30)]
    assert [(each.text, each.x) for each in target.props.labels] == [
        ("Über ✨", 60),
        ("Über ✨", 210),
    ]


@pytest.mark.parametrize("kind", ["emitters", "labels"])
def test_a_paste_with_too_many_emitters_or_labels_changes_nothing(kind):
    target = World(120, 80, capacity=1)
    with suppress(ValueError):  # until it is full
        for _ in range(100):
            target.pin("sparks", 1, 1) if kind == "emitters" else target.label("a", 1, 1)
    before = everything(target)
    with pytest.raises(ValueError, match=kind):
        paste(target, whole(busy()), 0, 0)
    assert everything(target) == before


def test_a_clip_is_mirrored_and_rotated_clockwise():
    clip = whole(scene("#.s  =.."))
    assert picture(pasted(mirrored(clip))) == lines("s.#  ..=")
    assert picture(pasted(rotated(clip))) == lines("=#  ..  .s")


@pytest.mark.parametrize(
    ("turn", "tap", "pin", "ways"),
    [(mirrored, (115, 10), (59, 20), (-90, 45, 90)), (rotated, (69, 4), (59, 60), (180, 45, 0))],
)
def test_a_turned_rig_still_works_and_points_the_new_way(turn, tap, pin, ways):
    world = World.load(World.save(pasted(turn(whole(busy())))))
    source, meter, _, pump, *_ = world.plumbing.fixtures
    (emitter,), (push,) = world.props.emitters, world.matter.zones.pushes.values()
    assert ((source.x, source.y), (int(emitter.x), int(emitter.y))) == (tap, pin)
    assert (pump.direction, push.direction, emitter.effect.direction) == ways
    world.step(60)
    assert meter.total == pytest.approx(77, abs=10)


def test_four_quarter_turns_or_two_mirrorings_change_nothing():
    clip = whole(busy())
    before = everything(pasted(clip))
    for back in (mirrored(mirrored(clip)), rotated(rotated(rotated(rotated(clip))))):
        after = everything(pasted(back))
        assert all(after[name] == before[name] for name in ("state", "zones", "pipe", "fixtures"))
        assert back.content.props.labels[0].x == pytest.approx(60, abs=0.02)


def test_a_clips_picture_shows_its_cells_and_pipes_and_is_clear_elsewhere():
    world = World(30, 20, capacity=1)
    world.fill("sand", 0, 0, 5, 5)
    world.place("pipe", 10, 15, to=(25, 15))
    pixels = picture_of(whole(world))
    red, green, blue, _ = pixels[2, 2]
    assert red > green > blue
    assert pixels[(2, 15, 2), (2, 18, 20), 3].tolist() == [255, 255, 0]


def test_a_picture_becomes_the_nearest_materials_and_keeps_its_aspect():
    grey, green, brown = (111, 117, 131, 255), (44, 138, 66, 255), (140, 86, 45, 255)
    pixels = np.array([[grey, (255, 255, 255, 0), (9, 9, 9, 255)], [grey, green, brown]], np.uint8)
    for enlarged in (1, 50):
        world = World(6, 6, capacity=1)
        from_picture(world, pixels.repeat(enlarged, 0).repeat(enlarged, 1))
        assert picture(world)[:4] == lines("......  ......  ##....  ##....")
        assert world.mask("plant")[4:, 2:4].all()
        assert (world.mask("wood") | world.mask("soil"))[4:, 4:].all()


def test_a_picture_of_any_colours_has_water_and_nothing_that_would_destroy_it():
    pixels = np.random.default_rng(2).integers(0, 256, (20, 30, 4), np.uint8)
    world = World(100, 60, capacity=1)
    from_picture(world, pixels)
    assert len(set(world.matter.materials_in().ravel().tolist())) > 8
    assert world.count("water")
    assert not any(map(world.count, ("acid", "lava", "fire", "gunpowder", "rocket", "smoke")))


@pytest.mark.parametrize(
    "bad", [None, np.zeros((4, 4, 3), np.uint8), np.zeros((0, 4, 4), np.uint8), np.zeros((4, 4, 4))]
)
def test_a_bad_picture_is_refused(bad):
    with pytest.raises(ValueError, match="picture must be"):
        from_picture(scene("."), bad)
