"""The tools with a mouse, the keys that change a gesture, and what the page shows of one."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from particle_playground import Effect
from particle_playground.scenes import open_scene

METERED_PIPE = "world.place('pipe', 100, 90, to=(250, 90), radius=2); world.place('meter', 150, 90)"
LAKE = "world.fill('water', 0, 140, world.width, 40)"
WAVE = "world.mask('water')[:132].any()"
METERS = "[each.x for each in world.plumbing.fixtures]"


def seen_at(visitor, cell):
    """The colour on the screen, with whatever lies over the canvas."""
    ((x, y),) = visitor.spots(cell)
    shot = visitor.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def test_space_pauses_after_a_click_but_works_a_button_reached_by_tab(visitor):
    keyboard = visitor.page.keyboard
    visitor.press("Wood")
    visitor.drag((160, 60))
    dab = visitor.count("wood")
    for x in (200, 240):
        visitor.drag((x, 60))
    visitor.press("Undo")
    for shown in ("Pause", "Play"):
        keyboard.press("Space")
        expect(visitor.button(shown)).to_be_visible()
    assert visitor.count("wood") == 2 * dab
    visitor.button("Redo").focus()
    keyboard.press("Shift+Tab")
    keyboard.press("Space")
    assert visitor.count("wood") == dab
    expect(visitor.button("Play")).to_be_visible()


def test_shift_squares_a_rectangle_only_while_it_is_held(visitor):
    visitor.press("Metal", "Rectangle")
    visitor.drag((100, 100), (139, 119), release=False)
    visitor.page.keyboard.down("Shift")
    expect(visitor.page.locator("rect.outline")).to_have_attribute("height", "40")
    visitor.page.mouse.up()
    visitor.page.keyboard.up("Shift")
    assert visitor.count("metal") == 1600
    visitor.drag((200, 100), (239, 119))
    assert visitor.count("metal") == 2400


def test_escape_puts_a_meter_back(visitor):
    visitor.start_afresh(METERED_PIPE)
    visitor.drag((150, 90))
    expect(visitor.page.get_by_text("Escape leaves it")).to_be_visible()
    visitor.page.keyboard.press("Escape")
    visitor.drag((220, 90))
    assert visitor.run(METERS) == [150]


def test_a_stamp_shows_what_it_will_put_down_and_turns(visitor):
    visitor.run("world.fill('sand', 100, 100, 10, 21)")
    visitor.press("Arrange", "Select")
    visitor.drag((100, 100), (140, 120))
    visitor.press("Cut")
    picture = visitor.page.get_by_role("img", name="What was copied")
    expect(picture).to_have_js_property("naturalWidth", 41)
    visitor.page.mouse.move(*visitor.spots((200, 60))[0])
    expect(visitor.page.locator("image.stamp")).to_have_attribute("x", "180")
    assert seen_at(visitor, (184, 60))[0] > 100 > seen_at(visitor, (215, 60))[0]
    visitor.page.keyboard.press("r")
    expect(picture).to_have_js_property("naturalWidth", 21)
    visitor.drag((200, 60))
    assert np.argwhere(visitor.mask("sand"))[[0, -1]].tolist() == [[40, 190], [49, 210]]


def test_the_sky_disables_the_controls_that_it_has_no_use_for(visitor):
    visitor.press("Fireworks")
    visitor.control("3D sky").check()
    for name in ("Power", "Colour", "Random colours", "Automatic show", "Long exposure"):
        expect(visitor.control(name)).to_be_disabled()
    expect(visitor.control("Shell")).to_be_enabled()
    assert not visitor.violations()
    visitor.control("3D sky").uncheck()
    expect(visitor.control("Power")).to_be_enabled()


def test_an_import_is_a_new_preset_and_the_edited_one_is_still_there(visitor, tmp_path):
    file = tmp_path / "light.json"
    file.write_text(Effect(gravity=0.5).to_json())
    visitor.press("Particles", "Fountain")
    visitor.slide("Weight", 2)
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Import")
    chooser.value.set_files(file)
    expect(visitor.button("Imported")).to_be_visible()
    expect(visitor.control("Weight")).to_have_value("0.5")
    visitor.press("Fountain")
    expect(visitor.control("Weight")).to_have_value("2")
    visitor.press("Reset")
    expect(visitor.control("Weight")).to_have_value("1")
    visitor.press("Undo reset")
    expect(visitor.control("Weight")).to_have_value("2")


def test_a_crate_is_dropped_and_carried_and_a_wall_stays(visitor):
    visitor.start_afresh("world.fill('wall', 0, 150, 320, 30)")
    visitor.press("Motion", "Crate")
    visitor.control("Material").select_option("metal")
    visitor.drag((160, 152), release=False)
    expect(visitor.page.locator("polygon.ghost")).to_be_visible()
    visitor.page.mouse.up()
    visitor.until("world.pieces")
    assert visitor.mask("metal")[149, 160]

    visitor.press("Loosen")
    visitor.drag((200, 160))
    expect(visitor.page.get_by_text("Wall never comes loose.")).to_be_visible()

    visitor.press("Push")
    visitor.drag((160, 138), (200, 60), release=False)
    visitor.step(60)
    assert visitor.picture()[50:70, 190:210].max() > 150
    visitor.page.mouse.up()
    visitor.step(120)
    assert visitor.run("world.pieces[0].y") > 130

    visitor.press("Clear", "World")
    expect(visitor.control("Solids can break")).to_be_checked()
    visitor.press("World")


def test_a_drag_makes_a_wave_in_a_running_world(visitor):
    visitor.start_afresh(LAKE)
    visitor.press("Motion", "Push", "Play")
    visitor.slide("Hand size", 20)
    visitor.drag((100, 165), (130, 155), (160, 135))
    visitor.until(WAVE)
    assert visitor.count("water") == 320 * 40
    visitor.canvas.press("b")
    visitor.canvas.press("p")
    expect(visitor.control("Hand size")).to_have_value("20")


def test_a_dragged_fan_shows_in_the_air_view_and_the_pointer_reads_its_wind(visitor):
    visitor.press("Wind", "Fan")
    visitor.drag((120, 90), (140, 90), (160, 90))
    visitor.step(60)
    expect(visitor.page.get_by_text(re.compile(r"wind \d+ cells/s →.* pressure"))).to_be_visible()
    visitor.canvas.press("t")
    visitor.canvas.press("a")
    expect(visitor.page.get_by_role("img", name="Thermal scale")).to_be_hidden()
    expect(visitor.page.get_by_role("img", name="Pressure scale")).to_be_visible()
    visitor.step(1)
    picture = visitor.picture()
    assert visitor.violations() == []
    visitor.canvas.press("a")
    assert (picture[80:100, 135:190, 1] > 100).sum() > 5


def test_a_reload_keeps_a_pinned_effects_new_size_a_meter_in_hand_and_the_recently_used(visitor):
    def at_hand():
        return list(visitor.tappable(".at-hand"))

    before = at_hand()
    visitor.press("Argon")
    assert [new for old, new in zip(before, at_hand(), strict=True) if new != old] == ["Argon"]
    before = at_hand()
    visitor.press(before[-2], before[4])
    assert at_hand() == before

    visitor.start_afresh(METERED_PIPE)
    visitor.press("Particles", "Pin")
    visitor.drag((200, 40))
    visitor.page.get_by_text("Look", exact=True).click()
    visitor.slide("Size", 9)
    visitor.drag((150, 90))
    visitor.page.reload()
    assert visitor.ready().run("[each.effect.size for each in world.props.emitters]") == [9]
    assert visitor.run(METERS) == [150]
    assert at_hand() == before


def test_an_attractor_and_the_magnet_pull_particles_and_the_edges_let_them_out(visitor):
    visitor.start_afresh("world.gravity = 0; world.particles.add(280, 90)")
    visitor.press("Particles", "Magnet")
    visitor.drag((200, 90), release=False)
    visitor.step(10)
    visitor.page.mouse.up()
    assert visitor.run("float(world.particles.vx[0])") < -50

    visitor.press("Attractor")
    visitor.drag((200, 90))
    visitor.slide("Strength", -4000)
    visitor.press("World")
    visitor.control("Edges").select_option("open")
    visitor.press("World")
    visitor.step(180)
    red, _, blue = visitor.picture()[85:95, 195:205].mean(axis=(0, 1))
    assert red > blue + 40
    assert visitor.run("len(world.particles)") == 0
    visitor.slide("Strength", 1200)


def test_a_lamp_is_wired_up_and_switched(visitor):
    visitor.start_afresh()
    visitor.press("Circuits", "Wire")
    visitor.drag((40, 60), (140, 50), (260, 70))
    for tool, spot in (("Battery", (40, 60)), ("Lamp", (260, 70)), ("Switch", (140, 52))):
        visitor.page.locator(".relatives").get_by_role("button", name=tool, exact=True).click()
        visitor.drag(spot)
    visitor.step(40)
    beside_lamp = visitor.picture()[84:90, 255:265].mean()
    assert not visitor.run("world.powered[70, 260]")

    visitor.press("Sand")
    visitor.drag((140, 50))
    visitor.step(40)
    assert visitor.run("world.powered[70, 260]")
    assert visitor.picture()[84:90, 255:265].mean() > beside_lamp + 30
    assert visitor.count("sand") == 0


def test_the_ant_farm_runs_in_the_page_as_it_does_under_cpython(visitor):
    """Frames come between its ticks, and use whatever memory is free."""
    world = open_scene("ant-farm")
    visitor.start_afresh()
    visitor.page.evaluate("data => playground.load(new Uint8Array(data))", list(world.save()))
    for _ in range(6):
        visitor.step(20)
        world.step(20)
    for material in ("ant", "sand", "soil", "wood"):
        assert (visitor.mask(material) == world.mask(material)).all(), material
