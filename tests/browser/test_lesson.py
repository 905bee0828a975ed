"""The lesson as a reader meets it: offered, steered, left, and never touching their own world."""

import re

import pytest
from playwright.sync_api import expect

from hosting import CHECKOUT, PHONE

LINK = CHECKOUT / "tests/engine/fixtures/version-1.link"
OFFER = "How it works, in 90 seconds"
WORLDS = "import particle_playground.worker as worker\nlen(worker.sessions)"
SAND_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += data[at] > data[at + 2] + 60;
    return count;
}"""


class Reader:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.lesson = self.page.get_by_role("dialog", name="Lesson")
        self.caption = self.lesson.locator("[aria-live]")
        self.lines = self.lesson.get_by_role("listitem")
        self.lit = self.lines.and_(self.page.locator("[aria-current]"))

    def follow(self, chapter):
        self.page.evaluate("name => { location.hash = `lesson=${name}` }", chapter)

    def is_at(self, chapter, title):
        expect(self.lesson.get_by_role("heading")).to_contain_text(title)
        expect(self.visitor.button(title)).to_have_attribute("aria-current", "step")
        assert self.page.url.endswith(f"#lesson={chapter}")

    def sand_pixels(self):
        return self.lesson.get_by_role("img", name="The lesson’s world").evaluate(SAND_PIXELS)

    def faults(self):
        self.page.wait_for_function("() => document.getAnimations().length === 0")
        return self.visitor.violations()


@pytest.fixture
def reader(visitor):
    reader = Reader(visitor)
    yield reader
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.locator(".lesson")).to_have_count(0)


def test_the_visitors_world_is_held_still_and_comes_back_as_it_was(reader, visitor):
    visitor.drag((160, 60))
    visitor.until("world.count('sand')")
    visitor.page.evaluate("playground.play()")
    visitor.press("World", "Take the lesson")
    reader.is_at("ball", "One ball")
    before = visitor.run("world.tick, world.save().hex()")
    assert visitor.run(WORLDS) == 2

    visitor.press("A pile")
    reader.is_at("pile", "A pile")
    reader.lesson.evaluate("() => document.activeElement.blur()")
    for key in ("Control+z", ".", "e", "?"):
        visitor.page.keyboard.press(key)
    expect(reader.lesson.get_by_role("definition")).to_have_text(re.compile(r"\d\d"))
    assert reader.sand_pixels() >= 4 * 10
    assert visitor.run("world.tick, world.save().hex()") == before

    visitor.page.keyboard.press("Escape")
    expect(visitor.button("Take the lesson")).to_be_focused()
    expect(visitor.page).not_to_have_url(re.compile("#"))
    assert visitor.run(WORLDS) == 1
    visitor.until(f"world.tick > {before[0]}")
    expect(visitor.button("Sand")).to_have_attribute("aria-pressed", "true")
    visitor.press("World", "Undo")
    visitor.until("world.count('sand') == 0")


def test_the_ball_waits_to_be_aimed_and_thrown(reader, visitor):
    reader.follow("ball")
    expect(visitor.button("Launch the ball")).to_be_focused()
    assert reader.faults() == []
    velocity = reader.lines.nth(1)
    usual = velocity.text_content()
    visitor.page.keyboard.press("ArrowUp")
    expect(velocity).not_to_have_text(usual)

    visitor.page.mouse.move(1000, 300)
    visitor.page.mouse.down()
    visitor.page.mouse.move(300, 400)
    expect(velocity).to_contain_text("(−")
    expect(reader.caption).to_contain_text("It all starts with one ball")
    visitor.page.mouse.up()
    expect(reader.lines.nth(2)).to_contain_text(re.compile(r"\( *−"))
    expect(visitor.button("Launch the ball")).to_be_hidden()


def test_the_grain_is_stepped_by_hand_beside_its_rule(reader, visitor):
    reader.follow("grain")
    visitor.press("Step the grain")
    expect(reader.lit).to_have_text("drop(here)")
    for _ in range(3):
        visitor.page.keyboard.press("Enter")
    expect(reader.lit).to_have_text("tumble(here, way)")
    expect(reader.caption).to_contain_text("it slides")
    assert reader.sand_pixels() == 4 * 4  # four grains, of two by two pixels


def test_a_wrong_address_is_explained_and_the_arrow_keys_lead_to_the_playground(reader, visitor):
    reader.follow("<b>lava")
    expect(reader.lesson.get_by_role("status")).to_contain_text("not '<b>lava'")
    reader.is_at("ball", "One ball")
    visitor.press("Pause the lesson")
    for key in ["ArrowRight"] * 7 + ["ArrowLeft"]:
        visitor.page.keyboard.press(key)
    reader.is_at("sleep", "Why it is quick")
    reader.follow("EMBER")
    reader.is_at("ember", "An ember")
    visitor.page.keyboard.press("ArrowRight")
    expect(reader.lesson).to_have_count(0)
    visitor.drag((100, 100))
    visitor.until("world.count('sand')")


def test_back_leaves_the_lesson_and_not_the_site(newcomer, site):
    link = site + "#scene=" + LINK.read_text("utf-8").strip().rpartition("scene=")[2]
    visitor = newcomer(reduced_motion="reduce")
    page, reader = visitor.page, Reader(visitor)
    page.goto(f"{site}licenses.txt")
    visitor.open(link)
    visitor.step(7)
    tick = visitor.run("world.tick")
    visitor.press(OFFER, "A pile")
    reader.is_at("pile", "A pile")

    page.go_back()
    expect(page.locator(".lesson")).to_have_count(0)
    assert visitor.run("world.tick") == tick  # so the link was not opened again
    page.go_forward()
    reader.is_at("pile", "A pile")

    # Its own button leaves no step behind either.
    visitor.press("Leave the lesson")
    expect(page).not_to_have_url(re.compile("#lesson"))
    assert visitor.run("world.tick") == tick
    page.go_back()
    expect(page).to_have_url(f"{site}licenses.txt")
    assert not visitor.errors


def test_on_a_phone_it_is_offered_once_and_a_reload_keeps_the_chapter(newcomer, site):
    visitor = newcomer(**PHONE | {"device_scale_factor": 1}, reduced_motion="reduce").open(site)
    page, reader = visitor.page, Reader(visitor)
    offer, canvas = visitor.button(OFFER).bounding_box(), visitor.canvas.bounding_box()
    assert offer["y"] + offer["height"] < canvas["y"] + canvas["height"] / 4, "it is in the sky"
    visitor.drag((100, 200))  # work of their own, which the reload will resume
    page.wait_for_function("() => history.state?.autosave")
    visitor.button(OFFER).tap()

    expect(visitor.button("Play the lesson")).to_be_visible()
    expect(visitor.button("Launch the ball")).to_be_visible()
    for button in reader.lesson.get_by_role("button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= 390 - box["width"]
    assert reader.faults() == []
    page.touchscreen.tap(250, 350)
    expect(visitor.button("Launch the ball")).to_be_hidden()
    visitor.button("Water").and_(reader.lesson.locator("*")).tap()
    expect(page).to_have_url(re.compile("#lesson=water$"))

    page.reload()
    expect(reader.caption).to_contain_text("you have water")
    assert reader.sand_pixels() > 1000
    visitor.button("Leave the lesson").tap()
    expect(page.locator(".lesson")).to_have_count(0)
    assert visitor.count("sand") > 0
    expect(visitor.button(OFFER)).to_have_count(0)
    assert not visitor.errors
