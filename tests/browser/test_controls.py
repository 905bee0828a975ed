"""The panels, and the tools other than paint."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from particle_playground import Effect
from particle_playground.studio.tools import FAMILIES

WINDOWS = (1280, 720), (1180, 720), (844, 390), (701, 600), (667, 375), (360, 640)


@pytest.fixture
def world_panel(visitor):
    visitor.press("World")
    yield
    visitor.press("World")


def test_the_page_opens_on_a_living_scene_shaped_to_the_window(regular):
    width, height = regular.run("world.width, world.height")
    box = regular.canvas.bounding_box()
    assert width * height == pytest.approx(640 * 360, rel=0.05)
    assert box["width"] > 1435
    assert box["height"] > 800
    assert min(regular.count(name) for name in ("stone", "water", "wood")) > 300
    regular.until("len(world.particles) > 100")
    readout = regular.page.get_by_role("region", name="Readout")
    expect(regular.page.get_by_role("heading", name="Particle Playground")).to_be_in_viewport()
    expect(readout.get_by_text("active cells")).to_be_hidden()
    regular.press("Readout")
    for words in ("fps", "ms a tick", "/ 100,000 particles", "active cells"):
        expect(readout.get_by_text(words)).to_be_visible()
    regular.press("Readout")
    assert regular.page.evaluate("playground.stats.fps") > 0


@pytest.mark.usefixtures("world_panel")
def test_the_forces_are_live_sliders_that_follow_the_world(visitor):
    for name, value in [("Gravity", 50), ("Wind", -35), ("Drag", 2), ("Bounce", 0.9)]:
        visitor.slide(name, value)
        assert visitor.run(f"world.{name.lower()}") == value
    visitor.run("world.viscosity = 0.15")
    expect(visitor.control("Honey's viscosity")).to_have_value("0.15")


@pytest.mark.usefixtures("world_panel")
def test_sleep_is_a_switch_and_an_overlay_shows_what_is_awake(visitor):
    visitor.run(
        "world.fill('stone', 0, 170, 320, 10); world.step(60); world.paint('sand', 160, 80)"
    )
    visitor.step(2)
    plain = visitor.picture()
    visitor.control("Show what is awake").check()
    tinted = np.abs(visitor.picture() - plain).sum(axis=2) > 6
    visitor.control("Show what is awake").uncheck()
    assert tinted[64:96, 144:176].mean() > 0.5
    assert not tinted[:, :100].any()
    visitor.control("Sleep when still").uncheck()
    visitor.step(2)
    assert visitor.page.evaluate("playground.stats.activeCells") == 320 * 180


@pytest.mark.usefixtures("world_panel")
def test_the_world_grows_to_full_hd_with_its_content(visitor):
    visitor.run("world.fill('wood', 100, 100, 30, 30)")
    visitor.control("World size").select_option("1920 × 1080")
    assert visitor.run("world.width") == 320
    visitor.press("Resize")
    visitor.until("world.width == 1920")
    assert visitor.count("wood") == 900


def test_the_thermal_view_has_a_legend_and_the_pointer_reads_a_cell(visitor):
    visitor.run("world.fill('metal', 100, 100, 120, 20); world.heat(110, 110, 8, 400)")
    visitor.page.mouse.move(*visitor.spots((110, 110))[0])
    expect(visitor.page.get_by_text("Metal · 420 °C")).to_be_visible()
    visitor.page.keyboard.press("t")
    expect(visitor.page.get_by_role("img", name="Thermal scale")).to_be_visible()
    picture = visitor.picture()
    visitor.page.keyboard.press("t")
    assert picture[110, 110, 0] > picture[110, 200, 0] + 100


def test_a_low_firework_of_the_chosen_colour_lights_a_drawing(visitor):
    visitor.run("world.fill('wood', 0, 172, 320, 8)")
    visitor.press("Fireworks")
    visitor.control("Shell").select_option("ring")
    visitor.control("Colour").fill("#20ff40")
    visitor.drag((160, 170), (160, 140))
    visitor.run("while not world.props.flash: world.step()")
    visitor.step(15)
    red, green, blue = visitor.picture()[:165].transpose(2, 0, 1)
    assert ((green > red + 40) & (green > blue + 30)).sum() > 30
    visitor.step(240)
    assert visitor.count("fire") > 10


def test_a_click_throws_particles_and_pops_a_balloon(visitor):
    visitor.press("Particles", "Emit")
    visitor.drag((160, 90))
    assert visitor.run("len(world.particles)") > 0
    visitor.start_afresh("world.emit('balloons', 200, 90, count=1, emitter='point')")
    visitor.drag((200, 90))
    visitor.step(1)
    assert visitor.run("len(world.particles)") > 5


def test_an_effect_is_edited_beside_its_rule_exported_and_imported(visitor, tmp_path):
    visitor.press("Particles", "Confetti")
    expect(visitor.button("Confetti")).to_have_attribute("aria-pressed", "true")
    visitor.slide("Weight", 0.25)
    expect(visitor.page.get_by_label("Update rule")).to_contain_text(", 40 ± 12)·dt")
    with visitor.page.expect_download() as download:
        visitor.press("Export")
    effect = Effect.from_json(download.value.path().read_bytes())
    assert effect.gravity == 0.25
    file = tmp_path / "heavier.json"
    file.write_text(json.dumps(json.loads(effect.to_json()) | {"gravity": 2}))
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Import")
    chooser.value.set_files(file)
    expect(visitor.control("Weight")).to_have_value("2")


def test_a_circuit_drawn_by_hand_flows_and_its_meter_says_how_fast(visitor):
    visitor.press("Plumbing", "Pipe")
    visitor.drag((100, 150), (180, 150), (240, 100))
    visitor.press("Source")
    visitor.slide("Rate", 30)
    visitor.drag((100, 150))
    visitor.press("Sink")
    visitor.drag((240, 100))
    visitor.press("Meter")
    visitor.drag((140, 150))
    visitor.step(2400)
    expect(visitor.page.get_by_role("group", name="Flow meter")).to_contain_text("30.0 cells/s")


def test_the_sky_is_orbited_and_left_with_the_flat_world_as_it_was(visitor):
    visitor.run("world.paint('sand', 160, 60, 20)")
    flat = visitor.picture()
    visitor.press("Fireworks")
    visitor.control("3D sky").check()
    visitor.step(150)
    views = [visitor.picture()]
    for move in (
        lambda: visitor.drag((160, 120), (220, 80)),
        lambda: visitor.page.keyboard.press("+"),
        lambda: visitor.canvas.press("ArrowLeft"),
    ):
        move()
        views.append(visitor.picture())
    assert len({view.tobytes() for view in views}) == 4
    visitor.control("3D sky").uncheck()
    assert np.array_equal(visitor.picture(), flat)


def test_the_dock_does_not_overflow_with_or_without_the_families_of_tools(visitor):
    visitor.run("world.define('@material\\ndef a_name_of_24_letters_xyz(cell): pass')")
    buttons = visitor.page.get_by_role("navigation", name="Dock").get_by_role("button")
    for width, height in [*WINDOWS, (1440, 900)]:
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        shown = visitor.tappable(".dock")
        assert len(shown) == buttons.count()
        assert {"Sand", "Water", "Fire", "Yours group", "Search"} <= shown.keys()
        assert set(FAMILIES) <= shown.keys() if width >= 1180 else "Tools" in shown


def test_the_keyboard_searches_by_name_and_by_what_things_do(visitor):
    keyboard, results = visitor.page.keyboard, visitor.page.locator(".results b")
    keyboard.press("/")
    field = visitor.page.get_by_role("searchbox")
    for query, first in [("GUNP", "Gunpowder"), ("watre", "Water"), ("valve", "Valve")]:
        field.fill(query)
        expect(results.first).to_contain_text(first)
    for query, found, left_out in [
        ("floating", "Oil", "Sand"),
        ("what is a bomb", "Gas", "Oil"),
        ("made by the world", "Mud", "Soil"),
    ]:
        field.fill(query)
        expect(results.get_by_text(found, exact=True)).to_be_attached()
        assert left_out not in results.all_inner_texts()
    field.fill("hon")
    keyboard.press("ArrowDown")
    keyboard.type("ey\n")  # E is not the eraser here
    expect(visitor.button("Honey")).to_have_attribute("aria-pressed", "true")
    visitor.button("Liquids group").press("Enter")
    for key in ("Home", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(visitor.button("Oil")).to_have_attribute("aria-pressed", "true")
    expect(visitor.button("Liquids group")).to_be_focused()


def test_an_own_materials_card_is_text_and_leads_to_its_code_as_a_creatures_does(visitor):
    source = '@material\n@reaction(touching=OIL, becomes=GAS)\ndef fizz(cell):\n    "<i>{ice}"\n'
    visitor.run(f"world.define({source!r}); world.define('@material\\ndef other(cell): pass')")
    visitor.press("Yours group")
    card = visitor.page.get_by_role("region", name="About fizz")
    expect(card).to_contain_text("<i>{ice}")
    expect(card).to_contain_text("With oil, it becomes gas.")
    visitor.press("See the code")
    expect(visitor.page.get_by_role("textbox", name="Material source")).to_contain_text("def fizz")
    visitor.press("Life group")
    visitor.button("Fish").hover()
    expect(visitor.page.get_by_role("region", name="About fish")).to_be_visible()
    visitor.press("See the code")
    expect(visitor.page.get_by_role("textbox", name="Material source")).to_contain_text("school")
    visitor.press("Code")


def test_a_label_is_text_and_never_markup(visitor):
    visitor.run("world.label('<img src=x onerror=alert(1)>', 160, 90)")
    expect(visitor.page.get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()


def test_the_api_saves_loads_and_reports_pythons_errors(visitor):
    visitor.run("world.fill('ice', 0, 0, 10, 10)")
    count = visitor.page.evaluate("""async () => {
        const data = await playground.save();
        await playground.run("world.clear()");
        await playground.load(data);
        return playground.run("world.count('ice')");
    }""")
    assert count == 100
    error = visitor.page.evaluate("playground.run('world.count(\"brie\")').catch(e => e.message)")
    assert "ValueError: material" in error
