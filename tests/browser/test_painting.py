"""A mouse, a pen and a keyboard on the canvas."""

import numpy as np
import pytest
from playwright.sync_api import expect

DEVICE = {"viewport": {"width": 1280, "height": 800}, "device_scale_factor": 1.25}


def cells(mask):
    return [(int(x), int(y)) for y, x in np.argwhere(mask)]


def choose(visitor, material, size):
    visitor.press(material)
    visitor.slide("Brush size", size)


def test_sand_shows_while_paused_and_then_falls_on_the_canvas(visitor):
    def is_sandy(x, y):
        red, green, blue = visitor.picture()[y, x]
        return red > green > blue and red > 120

    choose(visitor, "Sand", 8)
    assert not is_sandy(160, 60)
    visitor.drag((160, 60))
    assert is_sandy(160, 60)
    visitor.press("Play")
    visitor.until("world.tick > 150")
    assert not is_sandy(160, 60)
    assert is_sandy(160, 178)


# The second press comes while the frame of the first is in flight, and no animation frame follows.
TWO_PRESSES = """async ([spots, [x, y]]) => {
  const canvas = document.querySelector("canvas[aria-label=Playground]");
  const red = () => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0];
  const [before, request, owed] = [red(), requestAnimationFrame, []];
  await new Promise(request);
  window.requestAnimationFrame = (callback) => owed.push(callback);
  for (const [clientX, clientY] of spots) {
    for (const type of ["pointerdown", "pointerup"]) {
      canvas.dispatchEvent(new PointerEvent(type, { pointerId: 1, clientX, clientY }));
    }
  }
  for (let n = 0; n < 500 && red() === before; n++) await new Promise((go) => setTimeout(go, 20));
  const isPainted = red() !== before;
  window.requestAnimationFrame = request;
  for (const callback of owed) request(callback);
  return isPainted;
}"""


def test_a_press_waits_for_no_animation_frame(visitor):
    choose(visitor, "Sand", 8)
    spots = visitor.spots((60, 60), (160, 60))
    assert visitor.page.evaluate(TWO_PRESSES, [spots, (2 * 160, 2 * 60)])


@pytest.mark.parametrize("window", [(1280, 800), (901, 733), (1500, 560)])
def test_a_click_hits_its_cell_in_any_window_and_resizing_leaves_the_world_alone(visitor, window):
    choose(visitor, "Stone", 0)
    visitor.drag((200, 100))
    visitor.page.set_viewport_size({"width": window[0], "height": window[1]})
    visitor.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")
    for cell in [(0, 179), (319, 179), (173, 91)]:
        visitor.drag(cell)
    found = cells(visitor.mask("stone"))
    visitor.page.set_viewport_size(DEVICE["viewport"])
    assert found == [(173, 91), (200, 100), (0, 179), (319, 179)]


def test_a_pen_paints(visitor):
    choose(visitor, "Wood", 0)
    tablet = visitor.page.context.new_cdp_session(visitor.page)
    start, end = visitor.spots((100, 120), (140, 120))
    for kind, (x, y) in [("Pressed", start), ("Moved", end), ("Released", end)]:
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "pointerType": "pen"}
        tablet.send("Input.dispatchMouseEvent", event)
    assert cells(visitor.mask("wood")) == [(x, 120) for x in range(100, 141)]


def test_a_flick_leaves_no_gap_and_the_eraser_takes_it_away(visitor):
    choose(visitor, "Stone", 0)
    visitor.drag((10, 170), (310, 80))
    assert visitor.mask("stone")[:, 10:311].any(axis=0).all()
    choose(visitor, "Eraser", 3)
    visitor.drag((10, 170), (310, 80))
    assert visitor.count("stone") == 0


@pytest.mark.parametrize("ending", ["release outside", "blur", "cancel"])
def test_holding_pours_until_the_stroke_ends(visitor, ending):
    choose(visitor, "Sand", 4)
    visitor.drag((160, 60), release=False)
    dab = visitor.count("sand")
    visitor.step(40)
    assert visitor.count("sand") > 3 * dab
    if ending == "release outside":
        visitor.page.mouse.move(640, 790)
        visitor.page.mouse.up()
    elif ending == "blur":
        visitor.page.evaluate("dispatchEvent(new Event('blur'))")
    else:
        visitor.canvas.dispatch_event("pointercancel", {"pointerId": 1})
    poured = visitor.count("sand")
    visitor.page.mouse.move(*visitor.spots((220, 60))[0])
    visitor.step(40)
    visitor.page.mouse.up()
    assert visitor.count("sand") == poured


def test_the_wheel_sizes_the_brush_and_its_outline(visitor):
    choose(visitor, "Stone", 5)
    visitor.page.mouse.move(*visitor.spots((160, 100))[0])
    for _ in range(4):
        visitor.page.mouse.wheel(0, -150)  # a notch, at this pixel ratio
    expect(visitor.control("Brush size")).to_have_value("14")
    visitor.drag((160, 100))
    across = visitor.mask("stone").any(axis=0).sum()
    outline = visitor.page.locator(".cursor").evaluate("ring => ring.getBBox().width")
    assert across == outline == 29


def test_zooming_keeps_the_cell_under_the_pointer_and_panning_moves_the_view(visitor):
    choose(visitor, "Stone", 0)
    mouse, (spot,) = visitor.page.mouse, visitor.spots((230, 120))
    whole = visitor.canvas.bounding_box()
    mouse.move(*spot)
    visitor.page.keyboard.down("Control")
    for _ in range(4):
        mouse.wheel(0, -100)
    visitor.page.keyboard.up("Control")
    mouse.click(*spot)
    assert cells(visitor.mask("stone")) == [(230, 120)]
    zoomed = visitor.canvas.bounding_box()
    assert zoomed["width"] > 2 * whole["width"]
    expect(visitor.control("Brush size")).to_have_value("0")
    mouse.down(button="middle")
    mouse.move(spot[0] + 100, spot[1] + 50)
    mouse.up(button="middle")
    assert visitor.canvas.bounding_box()["x"] == pytest.approx(zoomed["x"] + 100, abs=1)
    visitor.page.keyboard.press("0")
    assert visitor.canvas.bounding_box() == whole


def test_a_rectangle_is_previewed_drawn_undone_and_redone(visitor):
    visitor.press("Metal", "Rectangle")
    visitor.drag((100, 100), (139, 119), release=False)
    expect(visitor.page.locator("rect.outline")).to_be_visible()
    visitor.page.mouse.up()
    assert visitor.count("metal") == 800
    visitor.page.keyboard.press("Control+z")
    assert visitor.count("metal") == 0
    visitor.press("Redo")
    assert visitor.count("metal") == 800
    visitor.press("Clear")
    assert visitor.count("metal") == 0


def test_the_keyboard_alone_paints_steps_and_lists_its_shortcuts(visitor):
    keyboard = visitor.page.keyboard
    visitor.reach("Wood").press("Enter")
    visitor.control("Brush size").press("Home")
    visitor.canvas.focus()
    keyboard.down("Enter")
    for _ in range(3):
        keyboard.press("ArrowRight")
    keyboard.up("Enter")
    assert visitor.count("wood") == 19
    assert visitor.canvas.evaluate("canvas => getComputedStyle(canvas).outlineStyle") == "solid"
    keyboard.press(".")
    visitor.until("world.tick == 1")
    keyboard.press("?")
    expect(visitor.page.get_by_role("dialog", name="Keyboard shortcuts")).to_contain_text("Undo")
    keyboard.press("Escape")


def test_the_view_follows_the_keyboards_cursor(visitor):
    for key in [*"++++++++", *["ArrowRight"] * 12]:
        visitor.canvas.press(key)
    cursor = visitor.page.locator(".cursor").bounding_box()
    assert 0 < cursor["x"] + cursor["width"] / 2 < 1280
    visitor.canvas.press("0")
