"""An embed that lies over its host's page."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from visitor import Visitor, pixels_of

PLAIN = {"count": 1, "speed": 0, "gravity": 0, "size": 5, "end_size": 1, "lifetime": 99}
PLAIN |= {"variety": 0, "fade": 0, "colors": "#0000ff", "blend": "normal"}


@pytest.fixture(scope="module")
def article(browser, site):
    with browser.new_context(viewport={"width": 800, "height": 600}) as profile:
        reader = Visitor(profile.new_page())
        reader.page.goto(f"{site}article.html")
        reader.page.evaluate("() => { window.playground = sky; return sky.ready }")
        reader.canvas = reader.page.locator("#sky canvas")
        yield reader
        assert not reader.errors


@pytest.fixture
def reader(article):
    article.run("world.clear()")
    article.button("Throw confetti").scroll_into_view_if_needed()
    return article


def blue_spot(reader):
    red, _, blue = np.array(Image.open(io.BytesIO(reader.page.screenshot())).convert("RGB")).T
    return np.mean(np.nonzero((blue > 250) & (red < 5)), axis=1)


def test_it_is_unseen_lets_clicks_through_and_leaves_nothing_behind(reader):
    assert not pixels_of(reader.canvas).any()
    for name in ("Throw confetti", "Throw 🎈", "Launch a rocket", "Say thank you"):
        reader.run("world.clear()")
        reader.press(name)
        reader.until("len(world.particles) > 10")
        assert pixels_of(reader.canvas)[..., 3].max() > 100
    reader.press("Throw confetti")
    reader.until("world.step(120) or not len(world.particles)")
    assert not pixels_of(reader.canvas).any()


@pytest.mark.parametrize("size", [(800, 600), (390, 700)])
def test_a_burst_is_where_the_page_says_after_scrolling_and_resizing(reader, size):
    page = reader.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    reader.until(f"abs(world.width / world.height - {size[0] / size[1]}) < 0.03")
    page.evaluate("scrollTo(0, 300)")
    page.evaluate("effect => sky.emit(effect, 120, 500)", PLAIN)
    assert blue_spot(reader) == pytest.approx((120, 200), abs=2)


def test_it_lies_over_a_modal_dialog(reader):
    reader.page.evaluate(
        """(effect) => {
            const dialog = document.body.appendChild(document.createElement("dialog"));
            dialog.style.cssText = "width: 200px; height: 200px";
            dialog.showModal();
            return sky.emit("sparks", dialog, effect);
        }""",
        PLAIN | {"sprite": "disc"},
    )
    middle = [side / 2 for side in reader.page.viewport_size.values()]
    assert blue_spot(reader) == pytest.approx(middle, abs=10)
    reader.page.keyboard.press("Escape")


def test_a_bad_call_is_rejected_with_its_cause(reader):
    for call, cause in [
        ("sky.emit('confeti')", "effect must be one of"),
        ("sky.emit('confetti', 5)", "both be numbers"),
        ("sky.emit('sparks', 5, 5, { sise: 2 })", "'sise' is not a field"),
        ("sky.launch({ colour: '#fff' })", "'colour' is not an option"),
    ]:
        with pytest.raises(Error, match=cause):
            reader.page.evaluate(call)


def test_paused_it_throws_nothing_that_would_hang_over_the_page(reader):
    reader.page.evaluate("sky.pause(); sky.emit()")
    assert reader.run("len(world.particles)") == 0
    reader.page.evaluate("sky.play()")


def test_an_ordinary_embed_takes_a_background(reader):
    embed = reader.page.locator("particle-playground").first
    embed.scroll_into_view_if_needed()
    embed.evaluate("each => each.ready")
    embed.evaluate("each => each.setAttribute('background', 'Transparent')")
    assert embed.evaluate("each => each.run('world.background')") == "transparent"
    picture = Image.open(io.BytesIO(embed.locator("canvas").screenshot())).convert("RGB")
    assert picture.getpixel((20, 20)) == (250, 247, 240)  # the article's paper
    embed.evaluate("each => each.setAttribute('background', 'dusk')")
    expect(embed.get_by_role("alert")).to_contain_text("background attribute")
