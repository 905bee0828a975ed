"""Fingers, on a small screen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from hosting import PHONE
from visitor import Fingers

DEVICE = PHONE
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, input, summary")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""


@pytest.fixture
def fingers(visitor):
    visitor.start_afresh(size=(130, 240))
    visitor.button("Stone").tap()
    return Fingers(visitor.page)


def test_the_world_is_smaller_and_has_most_of_the_screen(regular):
    box = regular.canvas.bounding_box()
    assert box["width"] * box["height"] > 0.8 * 390 * 844
    assert regular.run("world.width * world.height") < 0.7 * 640 * 360


def test_a_tap_is_centred_on_its_cell(visitor, fingers):
    visitor.page.touchscreen.tap(*visitor.spots((37, 151))[0])
    assert np.argwhere(visitor.mask("stone")).mean(axis=0).tolist() == [151, 37]


def test_several_fingers_paint_at_once_and_the_page_stays_put(visitor, fingers):
    rows = range(200, 99, -10)
    fingers.sweep([visitor.spots((20, y), (65, y), (110, y)) for y in rows])
    assert visitor.mask("stone")[100:201, [20, 65, 110]].all()
    assert not visitor.mask("stone")[:, [42, 88]].any()
    assert visitor.page.evaluate("[scrollY, visualViewport.offsetTop]") == [0, 0]


def test_a_pinch_sizes_the_brush_or_with_the_look_tool_zooms(visitor, fingers):
    pinch = [visitor.spots((65 - gap, 150), (65 + gap, 150)) for gap in range(10, 46, 5)]
    visitor.button("Tool settings").tap()
    visitor.slide("Brush size", 6)
    fingers.sweep(pinch)
    assert int(visitor.control("Brush size").input_value()) > 15
    assert visitor.count("stone") == 0
    for name in ("Tool settings", "Arrange", "Look"):
        visitor.button(name).tap()
    fingers.sweep(pinch)
    assert visitor.canvas.bounding_box()["width"] > 2 * 390


def test_every_target_is_44_pixels(visitor):
    visitor.button("Tool settings").tap()
    for name in ("Paint", "Fireworks", "Particles", "Plumbing", "World", "Scenes"):
        visitor.button(name).tap()
        assert visitor.page.evaluate(SMALL_TARGETS) == [], name
    expect(visitor.button("Share")).to_be_in_viewport()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390


def test_choosing_a_scene_uncovers_it(visitor):
    if not visitor.button("Hourglass").is_visible():
        visitor.press("Scenes")
    visitor.press("Hourglass")
    expect(visitor.button("Hourglass")).to_be_hidden()
    assert visitor.count("glass") > 1000
