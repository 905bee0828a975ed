"""The timeline, shells of one's own, pictures as sprites, and backgrounds, in the page."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from visitor import pixels_of

CUES = "[cue.tick for cue in world.simulation.cues.timeline.cues]"


def test_a_show_with_words_is_recorded_edited_and_looped(visitor):
    page = visitor.page
    visitor.press("Fireworks")
    visitor.control("Timeline").check()
    visitor.press("Record", "Pause")
    for words in ("Hi", ""):
        visitor.control("Words").fill(words)
        visitor.step(60)
        visitor.drag((170, 150))
    visitor.step(60)
    visitor.press("Finish")
    strip = page.get_by_role("group", name="Show's timeline")
    words = strip.get_by_role("button", name="Words or picture at")
    first, second = visitor.run(CUES)
    assert second - first == 60
    assert visitor.violations() == []

    spot = words.bounding_box()
    page.mouse.move(spot["x"] + 12, spot["y"] + 12)
    page.mouse.down()
    page.mouse.move(0, spot["y"], steps=3)
    page.mouse.up()
    visitor.until(f"{CUES} == [0, {second}]")
    words.press("ArrowRight")
    expect(words).to_have_accessible_name("Words or picture at 0.1 s")
    strip.locator(".timeline-mark").last.click()
    visitor.press("Delete", "Loop", "Play show")
    visitor.until(f"{CUES} == [6] and len(world.particles) > 300")
    visitor.until(f"world.tick > {visitor.run('world.tick') + 200}")
    expect(visitor.button("Stop show")).to_be_visible()
    visitor.control("Timeline").uncheck()
    visitor.press("Stop show")
    expect(strip).to_be_hidden()


def test_a_symbol_and_a_picture_become_sprites_and_a_picture_a_shell(visitor):
    page, file = visitor.page, io.BytesIO()
    Image.new("RGB", (300, 150), "#00ff00").save(file, "PNG")
    upload = {"name": "green.png", "mimeType": "image/png", "buffer": file.getvalue()}
    visitor.press("Particles")
    page.locator("summary", has_text="Look").click()
    visitor.control("Shape").select_option(label="An emoji…")
    visitor.control("Shape: emoji").fill("♥")
    expect(visitor.control("Shape")).to_have_value("your picture")
    visitor.drag((200, 90))
    visitor.until("any('picture:' in e.sprite for e, _ in world.system.book.styles.values())")
    visitor.press("Reset", "Fireworks")
    with page.expect_file_chooser() as chooser:
        visitor.control("Shell").select_option(label="A picture…")
    chooser.value.set_files(upload)
    expect(visitor.control("Shell")).to_have_value("your picture")
    visitor.start_afresh().drag((200, 170), (200, 80))
    visitor.step(160)
    red, green, _ = visitor.picture().transpose(2, 0, 1)
    rows, columns = np.nonzero(green > red + 100)
    assert 1.8 < np.ptp(columns) / np.ptp(rows) < 2.2
    visitor.control("Shell").select_option("random")


def test_the_background_is_chosen_in_the_world_drawer(visitor):
    visitor.press("World")
    visitor.control("Background").select_option("a colour")
    visitor.control("Background colour").fill("#ffeedd")
    visitor.until("world.background == '#ffeedd'")
    assert (pixels_of(visitor.canvas) == (255, 238, 221, 255)).all()
    visitor.control("Background").select_option("transparent")
    visitor.until("world.background == 'transparent'")
    assert not pixels_of(visitor.canvas).any()
    visitor.press("World")
