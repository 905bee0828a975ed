"""Captions, meters' cards and hints lie in view, clear of each other and of the pipes.

So does a challenge's bar.
"""

import math
from itertools import combinations

import pytest
from playwright.sync_api import expect

from hosting import PHONE
from particle_playground.scenes import GALLERY, open_scene

DEVICE = PHONE | {"viewport": {"width": 390, "height": 720}, "device_scale_factor": 1}
ANNOTATED = [
    script.stem.replace("_", "-")
    for script in sorted(GALLERY.glob("*.py"))
    if b".label(" in script.read_bytes() or b'"meter"' in script.read_bytes()
]
BOXES = """(all) => all
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => each.getBoundingClientRect())
    .map(({ left, top, right, bottom }) => [left, top, right, bottom])"""
ANCHORS = """[(each.x, each.y) for each in world.props.labels + [
    fixture for fixture in world.plumbing.fixtures if fixture.kind == "meter"]]"""


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def check_notes(visitor, pipes):
    """Returns how many there are in view."""
    page = visitor.page
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    boxes = page.locator(".label, .meter").evaluate_all(BOXES)
    ((left, top, right, bottom),) = page.locator(".stage").evaluate_all(BOXES)
    spots = visitor.spots(*visitor.run(ANCHORS))
    assert len(boxes) == sum(left - 1 < x < right + 1 and top < y < bottom for x, y in spots)
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    sheet, bars = visitor.canvas.bounding_box(), page.locator(".toolbar").evaluate_all(BOXES)
    scale = sheet["width"] / pipes.shape[1]
    for box in boxes:
        assert left <= box[0] < box[2] <= right
        assert top <= box[1] < box[3] <= bottom
        assert not any(overlap(box, bar) for bar in bars)
        x0, x1 = (max(math.floor((x - sheet["x"]) / scale), 0) for x in box[::2])
        y0, y1 = (max(math.floor((y - sheet["y"]) / scale), 0) for y in box[1::2])
        assert not pipes[y0:y1, x0:x1].any()
    return len(boxes)


@pytest.mark.parametrize("name", ANNOTATED)
def test_a_scenes_notes_cover_nothing_at_any_zoom(visitor, name):
    visitor.run(f"from particle_playground.scenes import open_scene\nworld = open_scene({name!r})")
    pipes = open_scene(name).matter.enclosed_in()
    visitor.canvas.press("0")
    assert check_notes(visitor, pipes) == len(visitor.run(ANCHORS))
    visitor.button("Zoom in").tap()
    check_notes(visitor, pipes)


def test_a_backward_pump_says_so_and_a_tap_turns_it(visitor):
    tank = "world.fill('water', 0, 200, 130, 40)"
    pipe = "world.place('pipe', 60, 230, to=(60, 120), radius=2)"
    pump = "pump = world.place('pump', 60, 160, direction=-90)"
    visitor.start_afresh("\n".join([tank, pipe, pump]), size=(130, 240))
    for _ in range(4):
        visitor.step(30)
    hint = visitor.page.get_by_role("note").filter(has_text="points the wrong way")
    expect(hint).to_be_in_viewport(ratio=1)
    assert visitor.violations() == []
    visitor.button("Turn the pump").tap()
    expect(hint).to_be_hidden()
    assert visitor.run("pump.direction") == 90


def test_a_heaters_hint_leaves_its_pot_in_view(visitor):
    pot = "world.fill('metal', 40, 200, 50, 24); world.fill('water', 43, 200, 44, 21)"
    visitor.start_afresh(f"{pot}\nworld.place('heater', 45, 235, to=(85, 235))", size=(130, 240))
    for _ in range(4):
        visitor.step(30)
    hint = visitor.page.get_by_role("note").filter(has_text="not touching")
    expect(hint).to_be_in_viewport(ratio=1)
    corner, opposite = visitor.spots((40, 200), (90, 224))
    assert not overlap(*hint.evaluate_all(BOXES), [*corner, *opposite])


def test_a_hint_is_shown_even_where_pipes_leave_it_no_room(visitor):
    pipes = "for y in range(4, 240, 12): world.place('pipe', 0, y, to=(129, y), radius=1)"
    heater = "world.fill('wall', 50, 100, 30, 30); world.place('heater', 64, 118, radius=1)"
    visitor.start_afresh(f"{pipes}\n{heater}", size=(130, 240))
    for _ in range(4):
        visitor.step(30)
    expect(visitor.page.get_by_text("No heat gets through wall.")).to_be_visible()


def test_a_challenge_is_lost_tried_again_won_and_left_with_a_finger(visitor):
    page, bar = visitor.page, visitor.page.get_by_role("region", name="Challenge")
    visitor.press("Scenes")
    expect(visitor.button("Hole in one")).to_have_accessible_description(
        "Land one of three balls in the basket."
    )
    visitor.press("Sink the boat")
    for place, verdict in (((390, 120), "Not this time."), ((300, 110), "You win!")):
        expect(bar).to_contain_text("Sink the boat with one charge.")
        expect(visitor.button("Charge: 1 left")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_role("region", name="Tool")).to_be_hidden()
        assert "See all" in visitor.tappable(".view")
        page.touchscreen.tap(*visitor.spots(place)[0])
        expect(bar.get_by_role("timer")).to_have_text("6 s left")
        visitor.step(375)
        expect(bar).to_contain_text(verdict)
        expect(bar).to_be_in_viewport(ratio=1)
        assert "See all" in visitor.tappable(".view")
        if verdict != "You win!":
            visitor.button("Try again").tap()
    assert visitor.violations() == []
    visitor.button("Next challenge").tap()
    expect(bar).to_contain_text("Save the cabin.")
    visitor.button("Leave the challenge").tap()
    expect(bar).to_be_hidden()
    expect(visitor.button("Brush")).to_have_attribute("aria-pressed", "true")
