"""Fingers, on a small screen; and what iOS is documented to need, checked in Chromium."""

import numpy as np
import pytest
from playwright.sync_api import expect

from hosting import PHONE
from particle_playground import World
from visitor import OPENERS, Fingers

DEVICE = PHONE
FIELDS = "select, textarea, input:not([type]), [type=text], [type=number], [contenteditable=true]"
OWN_MATERIALS = "".join(f"@material\ndef own{n}(cell): pass\n" for n in range(40))
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, input, summary")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""

IS_AT = "(canvas, spot) => document.elementFromPoint(...spot) === canvas"
LAID_OUT = "new Promise(go => requestAnimationFrame(() => setTimeout(go)))"
CAPTIONS = """(buttons) => buttons.map((each) => getComputedStyle(each, "::after").content)"""
THREE_SLIDERS = """for name in "ABC": world.slider(name, 0, 1)
world.every_tick(lambda: world.plot("Ticks", world.tick))"""

SLOW_TICKS = "import time; world.every_tick(lambda: time.sleep(0.15))"
# It listens after the page does, so it sees what the page drew without waiting for Python.
WATCH_INK = """addEventListener("pointermove", () => {
    window.inked ||= document.querySelector(".ink path").getBBox().width;
})"""


def small_fields(page):
    fields = page.locator(FIELDS).locator("visible=true")
    expect(fields.first).to_be_visible()
    return fields.evaluate_all(
        """(fields) => fields
            .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
            .map((field) => field.ariaLabel)"""
    )


@pytest.fixture
def visitor(visitor):
    """With the tool's panel folded, as it starts."""
    if visitor.button("Tool settings").get_attribute("aria-expanded") == "true":
        visitor.button("Tool settings").press("Enter")
    return visitor


@pytest.fixture
def fingers(visitor):
    visitor.start_afresh(size=(130, 240))
    visitor.reach("Stone").tap()
    return Fingers(visitor.page)


@pytest.fixture
def narrow(visitor):
    visitor.page.set_viewport_size({"width": 360, "height": 740})
    yield
    visitor.page.set_viewport_size(PHONE["viewport"])


def fills_the_stage(visitor):
    world, stage = visitor.canvas.bounding_box(), visitor.page.locator(".stage").bounding_box()
    return all(
        world[at] < stage[at] + 2 and world[at] + world[side] > stage[at] + stage[side] - 2
        for at, side in (("x", "width"), ("y", "height"))
    )


def is_uncovered(visitor, cell):
    return visitor.canvas.evaluate(IS_AT, visitor.spots(cell)[0])


def turn(visitor):
    width, height = visitor.page.viewport_size.values()
    visitor.page.set_viewport_size({"width": height, "height": width})
    visitor.page.evaluate(LAID_OUT)


def test_until_it_is_touched_the_opening_invites_and_follows_the_screen(regular):
    invitation = regular.page.get_by_text("Press the red button")
    for _ in range(2):
        expect(invitation).to_be_visible()
        with regular.page.expect_event("framenavigated"):  # the new scene takes over the address
            turn(regular)
        expect(invitation).to_be_visible()
        expect(regular.button("See all")).to_be_hidden()
        expect(regular.button("How it works, in 90 seconds")).to_be_visible()
        assert fills_the_stage(regular)
    regular.page.touchscreen.tap(200, 300)
    expect(invitation).to_be_hidden()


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
        visitor.reach(name).tap()
    fingers.sweep(pinch)
    assert visitor.canvas.bounding_box()["width"] > 2 * 390


@pytest.mark.usefixtures("narrow")
def test_a_finger_makes_a_wave_and_the_dock_fits_a_narrow_phone(visitor):
    visitor.start_afresh("world.fill('water', 0, 140, world.width, 40)", size=(120, 180))
    for name in ("Sand", "Tools", "Powders group", "Search"):
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    visitor.reach("Motion").tap()
    visitor.button("Push").tap()
    Fingers(visitor.page).sweep([visitor.spots((30 + 6 * n, 165 - 4 * n)) for n in range(8)])
    visitor.step(25)
    assert visitor.run("bool(world.mask('water')[:132].any())")


@pytest.mark.usefixtures("narrow")
def test_a_tap_sets_off_a_blast_and_the_wind_tools_fit_a_narrow_phone(visitor):
    visitor.start_afresh(size=(120, 180))
    visitor.reach("Wind").tap()
    for name in ("Blow", "Fan", "Blast"):
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    visitor.button("Blast").tap()
    expect(visitor.page.get_by_role("region", name="Tool")).to_contain_text("Tap to set off")
    visitor.page.touchscreen.tap(*visitor.spots((60, 90))[0])
    visitor.until("world.air.pressure.max() > 10")
    visitor.button("Undo").tap()
    visitor.until("world.count('fire') == 0")


def test_every_material_and_family_of_tools_is_two_taps_away(visitor):
    visitor.run(f"world.define({OWN_MATERIALS!r})")
    at_once = visitor.tappable(".dock")
    assert {"Sand", "Water", "Fire", "Eraser", "Search"} <= at_once.keys()
    wanted = OPENERS | {f"Own{n}": "Yours group" for n in range(40)}
    for opener in dict.fromkeys(wanted.values()):
        visitor.page.touchscreen.tap(*at_once[opener])
        expect(visitor.button(opener)).to_have_attribute("aria-expanded", "true")
        shown = visitor.tappable(".tray")
        names = [name for name in wanted if wanted[name] == opener]
        assert set(names) <= shown.keys()
        visitor.page.touchscreen.tap(*shown[names[-1]])
        expect(visitor.page.get_by_text(f"{names[-1]} is in hand.")).to_be_attached()
        now = visitor.tappable(".dock")
        assert list(now.values()) == list(at_once.values()), "no button has moved"


def test_a_long_press_or_about_shows_a_card_whose_names_lead_on(visitor, fingers):
    def card(name):
        return visitor.page.get_by_role("region", name=f"About {name}")

    fingers.touch("Start", [visitor.tappable(".dock")["Water"]])
    expect(card("water")).to_contain_text("Above 100 °C it boils into steam.")
    fingers.touch("End")
    expect(visitor.button("Stone")).to_have_attribute("aria-pressed", "true")
    for name in ("Powders group", "About", "Salt"):
        visitor.button(name).tap()
    card("salt").get_by_role("button", name="brine").first.tap()
    expect(card("brine")).to_contain_text("Made by the world")
    visitor.button("Use it").tap()
    visitor.button("Gases group").tap()
    for _ in range(2):  # the first only puts the tray away
        assert visitor.count("brine") == 0
        visitor.page.touchscreen.tap(*visitor.spots((60, 100))[0])
    visitor.until("world.count('brine')")


def test_every_target_is_44_pixels(visitor):
    visitor.button("Tool settings").tap()
    trays = ("Search", "Solids group", "Tools")
    for name in (
        *trays,
        "Paint",
        "Fireworks",
        "Particles",
        "Plumbing",
        "Circuits",
        "World",
        "Scenes",
    ):
        visitor.reach(name).tap()
        assert visitor.page.evaluate(SMALL_TARGETS) == [], name
    expect(visitor.button("Share")).to_be_in_viewport()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390


def test_choosing_a_scene_uncovers_it(visitor):
    if not visitor.button("Hourglass").is_visible():
        visitor.press("Scenes")
    visitor.press("Hourglass")
    expect(visitor.button("Hourglass")).to_be_hidden()
    expect(visitor.page.get_by_text("How it works, in 90 seconds")).to_have_count(0)
    assert visitor.count("glass") > 1000


def test_on_a_turned_phone_the_drawers_fit_and_a_challenge_is_uncovered(visitor):
    turn(visitor)
    visitor.press("Plumbing", "Code")
    expect(visitor.page.get_by_role("region", name="Code")).to_be_in_viewport(ratio=1)
    visitor.press("Scenes", "Sink the boat")
    expect(visitor.button("Sink the boat")).to_be_hidden()
    expect(visitor.button("Charge: 1 left")).to_be_visible()
    assert all(is_uncovered(visitor, cell) for cell in ((240, 90), (318, 110), (300, 240)))
    turn(visitor)


def test_a_wide_scene_fills_the_screen_from_its_busiest_part_and_the_rest_is_near(visitor):
    world = World(320, 180)
    for x in range(262, 302, 4):
        world.fill("wood", x, 120, 2, 40)
    visitor.page.evaluate("file => playground.load(new Uint8Array(file))", list(world.save()))
    assert fills_the_stage(visitor)
    assert is_uncovered(visitor, (270, 130))
    assert not is_uncovered(visitor, (200, 130))
    assert visitor.violations() == []

    left = visitor.canvas.bounding_box()["x"]
    Fingers(visitor.page).sweep([[(x, 450), (x, 520)] for x in range(60, 260, 20)])
    assert visitor.canvas.bounding_box()["x"] > left + 120
    assert visitor.count("sand") == 0
    visitor.press("Look right")  # a tap so soon after a flick would only stop its momentum
    expect(visitor.button("Look right")).to_be_hidden()
    assert is_uncovered(visitor, (318, 130))

    visitor.press("See all")
    assert visitor.canvas.bounding_box()["width"] == pytest.approx(390)
    visitor.press("Zoom in")
    assert fills_the_stage(visitor)


def test_a_tall_world_fills_the_phone_when_it_is_turned(visitor, fingers):
    turn(visitor)
    assert fills_the_stage(visitor)
    expect(visitor.button("See all")).to_be_visible()
    turn(visitor)
    expect(visitor.button("See all")).to_be_hidden()


def test_the_buttons_at_the_top_are_few_and_all_have_words(visitor, fingers):
    buttons = visitor.page.locator(".toolbar, .tool").get_by_role("button")
    names = "Undo", "Play", "Scenes", "Share", "More", "Brush", "Settings"
    assert buttons.evaluate_all(CAPTIONS) == [f'"{name}"' for name in names]
    visitor.press("More")
    assert visitor.violations() == []
    assert visitor.page.evaluate(SMALL_TARGETS) == []
    visitor.page.touchscreen.tap(200, 500)
    expect(visitor.button("Clear")).to_be_hidden()
    assert visitor.count("stone") == 0
    visitor.press("World")
    visitor.page.keyboard.press("Escape")
    expect(visitor.button("More")).to_be_focused()
    visitor.page.keyboard.press("s")
    assert "Copy" in visitor.tappable(".tool")


def test_the_world_drawer_and_the_effect_editor_stand_under_what_they_change(visitor, fingers):
    def is_under_the_world(control):
        stage = visitor.page.locator(".stage").bounding_box()
        return 300 < stage["y"] + stage["height"] < control.bounding_box()["y"]

    visitor.press("World")
    assert is_under_the_world(visitor.control("Gravity"))
    visitor.press("Close", "Particles", "Tool settings")
    assert is_under_the_world(visitor.button("Sparks"))
    for preset, emitter in (("Sparks", (65, 96)), ("Fountain", (65, 180))):
        visitor.press(preset)
        visitor.step(1)
        assert is_uncovered(visitor, emitter), preset


def test_a_scripts_sliders_leave_stop_in_view(visitor):
    visitor.start_afresh(THREE_SLIDERS)
    visitor.step(2)
    expect(visitor.page.locator(".chart")).to_be_visible()
    for _ in range(2):
        turn(visitor)
        assert "Stop script" in visitor.tappable(".desk")


def test_a_slow_phone_sketches_a_stroke_at_once_until_its_paint_is_there(visitor, fingers):
    page = visitor.page
    visitor.run(f"{SLOW_TICKS}\nNone")
    page.evaluate(LAID_OUT)  # with the script's strip
    start, end = visitor.spots((20, 150), (110, 150))
    page.evaluate(WATCH_INK)
    page.evaluate("playground.play()")
    page.wait_for_function("() => playground.stats.tick > 8")
    fingers.sweep([[start], [end]])
    assert page.evaluate("inked") == pytest.approx(90, abs=1)
    expect(page.locator(".ink path")).to_have_attribute("d", "")
    assert visitor.mask("stone")[150, 20:111].all()


def test_sound_asks_ios_to_be_heard_with_the_ringer_off_only_while_it_is_on(visitor):
    visitor.page.evaluate("navigator.audioSession = { type: 'auto' }")
    visitor.press("Sound")
    assert visitor.page.evaluate("navigator.audioSession.type") == "playback"
    visitor.press("Sound")
    assert visitor.page.evaluate("navigator.audioSession.type") == "auto"


def test_no_field_is_small_enough_to_be_zoomed_in_on_by_ios(visitor):
    page = visitor.page
    visitor.press("Code")
    expect(page.get_by_role("tabpanel").get_by_role("textbox")).to_be_visible()
    assert small_fields(page) == []
    visitor.press("World")
    assert small_fields(page) == []
    visitor.press("Scenes")
    assert small_fields(page) == []
    visitor.press("Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert small_fields(page) == []
    page.keyboard.press("Escape")
    visitor.press("Search")
    assert small_fields(page) == []
    page.keyboard.press("Escape")


def test_nor_is_the_code_of_an_editable_example(newcomer, site):
    page = newcomer(**PHONE | {"device_scale_factor": 1}).page
    page.goto(f"{site}article.html")
    page.locator("particle-playground[editable]").first.scroll_into_view_if_needed()
    assert small_fields(page) == []
