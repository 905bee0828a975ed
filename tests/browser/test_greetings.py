"""Making a greeting, and opening its link."""

from pathlib import Path

import av
import numpy as np
import pytest
from playwright.sync_api import expect

from hosting import PHONE
from visitor import pixels_of

MESSAGE = "<b>Zoë</b> & Привет ♥"
LINK = """async (greeting) => {
    const main = document.querySelector("script[src$='main.js']").src;
    const { linkTo, greetingIn } = await import(new URL("greeting/link.js", main));
    const link = linkTo(greeting);
    return [link, greetingIn(`${new URL(link).hash}).`)];
}"""


def words_in(visitor):
    """The colours of the bright pixels in the sky, from left to right, once there are many."""
    canvas = visitor.page.get_by_role("dialog", name="Fireworks").locator("canvas")
    for _ in range(600):
        pixels = pixels_of(canvas)
        sky = pixels[: len(pixels) * 6 // 10].transpose(1, 0, 2)
        bright = sky[sky[..., :3].max(axis=2) > 150]
        if len(bright) > 0.015 * sky[..., 0].size:
            return bright.astype(int)
        visitor.page.wait_for_timeout(100)
    raise AssertionError("there are no words in the sky")


@pytest.fixture(scope="module")
def link(regular):
    page = regular.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    regular.start_afresh("world.fill('wood', 0, 0, 5, 5)")
    regular.press("Send fireworks", "Copy link")
    expect(page.get_by_text("Type a message first.")).to_be_visible()
    page.keyboard.type(MESSAGE)  # its keys are shortcuts on the page behind
    regular.control("First colour").fill("#ff2000")
    regular.control("Second colour").fill("#0060ff")
    regular.press("Love", "Save as video")
    page.keyboard.press("Escape")  # which leaves the show, and not the maker
    regular.press("Copy link")
    expect(page.get_by_text("The link is on the clipboard")).to_be_visible()
    words_in(regular)
    assert regular.violations() == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Fireworks")).to_have_count(0)
    assert regular.run("world.count('wood'), world.tick") == [25, 0]
    assert not regular.errors
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("text", ["?", "語" * 60, "👩‍👩‍👧" * 7, "a+b/c=d #&%"])
def test_any_message_makes_a_short_link_that_reads_back(regular, text):
    greeting = {"text": text, "mood": "celebration", "colors": ["#ffc247", "#ff55c0"]}
    link, read = regular.page.evaluate(LINK, greeting)
    assert read == greeting
    assert len(link.partition("#")[2]) <= 290


def test_a_link_that_was_sent_long_ago_is_still_made_and_read_the_same(regular):
    greeting = {"text": "Zoë! 🎂", "mood": "love", "colors": ["#ff3b4e", "#ff8fd0"]}
    link, read = regular.page.evaluate(LINK, greeting)
    assert link.endswith("/greeting.html#words=Wm_DqyEg8J-Ogg&colors=ff3b4e-ff8fd0&mood=love")
    assert read == greeting


def test_on_a_phone_it_fills_the_screen_ends_with_the_words_and_is_filmed(newcomer, link):
    reader = newcomer(**PHONE | {"device_scale_factor": 1})
    page = reader.open(link).page
    box = reader.canvas.bounding_box()
    assert (box["width"], box["height"]) == pytest.approx(tuple(page.viewport_size.values()), abs=2)
    expect(reader.button("Make your own")).to_be_hidden()
    reader.press("Skip to the end")
    expect(page.get_by_role("heading", level=1)).to_have_text(MESSAGE)
    with page.expect_download(timeout=240_000) as download:
        reader.press("Save as video")
    stars = words_in(reader)
    left, right = stars[: len(stars) // 6].mean(axis=0), stars[-len(stars) // 6 :].mean(axis=0)
    assert left[0] > left[2] + 40
    assert right[2] > right[0] + 40
    assert reader.violations() == []
    with av.open(str(Path(download.value.path()))) as video:
        frames = [
            frame.to_ndarray(width=70, height=150, format="gray") for frame in video.decode(video=0)
        ]
    assert np.mean(frames[-1][:90] > 60) > 0.02 > np.mean(frames[0][:90] > 60)
    reader.press("Make your own")
    expect(reader.control("Message")).to_be_focused()
    assert not reader.errors


def test_with_reduced_motion_it_is_a_still_and_a_cut_link_is_explained(newcomer, link):
    reader = newcomer(reduced_motion="reduce").open(link)
    words_in(reader)
    expect(reader.button("Play")).to_be_visible()
    expect(reader.button("No flashes")).to_have_attribute("aria-pressed", "true")
    reader.press("Watch the show")
    expect(reader.button("Pause")).to_be_visible()
    reader.page.goto(link[:-20])
    expect(reader.page.get_by_text("This greeting's link is incomplete")).to_be_visible()
    assert not reader.errors
