"""Files, links, the browser's own shelf, and autosave."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from hosting import PHONE
from particle_playground import World

DROP = """([bytes, name, type]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    document.querySelector("canvas").dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
IS_ON_TOP = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    element.style.pointerEvents = "auto";
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
}"""
FILL = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


@pytest.fixture
def scenes(visitor):
    visitor.press("Scenes")
    yield
    visitor.press("Scenes")


def downloaded(visitor, button):
    with visitor.page.expect_download() as download:
        visitor.press(button)
    return download.value.path().read_bytes()


def draw_and_wait_for_autosave(visitor, material, *cells):
    visitor.page.evaluate("playground.pause()")
    visitor.press(material.capitalize())
    visitor.drag(*cells)
    amount = visitor.count(material)
    visitor.until_saved(material, amount)
    return amount


def notice(visitor):
    return visitor.page.locator(".notice")


@pytest.mark.usefixtures("scenes")
def test_a_file_goes_to_cpython_and_back_and_carries_on_the_same(visitor, tmp_path):
    visitor.run("world.paint('water', 99, 40, 15); world.launch(200, 170, 90); world.step(20)")
    here = World.load(downloaded(visitor, "Download"))
    here.step(25)
    visitor.step(25)
    assert (here.mask("water") == visitor.mask("water")).all()
    assert here.particles.y.tolist() == pytest.approx(visitor.run("world.particles.y"), abs=0.01)
    here.fill("ice", 0, 0, 7, 7)
    (tmp_path / "mine").write_bytes(here.save())
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Open")
    chooser.value.set_files(tmp_path / "mine")
    visitor.until("world.count('ice') == 49 and world.tick == 45")


def test_a_damaged_file_or_link_is_explained_and_the_world_stays(visitor):
    visitor.run("world.fill('wood', 9, 9, 9, 9)")
    visitor.page.evaluate(DROP, [list(World(50, 50).save()[:-20]), "cut.playground", ""])
    expect(notice(visitor)).to_contain_text("truncated")
    visitor.page.evaluate("location.hash = '#scene=bm90IGEgc2NlbmUgYXQgYWxsLCBub3QgZXZlbiBjbG9zZQ'")
    expect(notice(visitor)).to_contain_text("link")
    assert visitor.count("wood") == 81


def test_a_dropped_picture_becomes_materials(visitor):
    image, file = Image.new("RGBA", (40, 20)), io.BytesIO()
    image.paste("#2a7fdc", (0, 0, 20, 20))
    image.save(file, "png")
    visitor.page.evaluate(DROP, [list(file.getvalue()), "lake.png", "image/png"])
    visitor.until("world.count('water') >= 400")


@pytest.mark.usefixtures("scenes")
def test_a_named_scene_is_kept_with_a_thumbnail_opened_and_deleted(visitor):
    visitor.run("world.fill('glass', 9, 9, 9, 9)")
    visitor.control("Scene name").fill("<b>Glass</b> & co")
    visitor.press("Keep")
    card = visitor.button("<b>Glass</b> & co")
    card.scroll_into_view_if_needed()
    assert (
        card.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 99
    )
    visitor.press("Hourglass")
    visitor.until("world.count('sand') > 1000")
    card.click()
    visitor.until("world.count('glass') == 81")
    visitor.press("Delete <b>Glass</b> & co")
    expect(card).to_have_count(0)


def keep(visitor, name, material):
    visitor.start_afresh(f"world.fill({material!r}, 9, 9, 9, 9)")
    visitor.control("Scene name").fill(name)
    visitor.button("Keep").dblclick()


@pytest.mark.usefixtures("scenes")
def test_a_double_click_keeps_one_scene_and_deletes_one_which_can_be_had_back(visitor):
    for name in ("First", "Second"):
        keep(visitor, name, "ice")
        expect(visitor.button(name)).to_have_count(1)
    expect(visitor.button("Undo that")).to_have_count(0)
    visitor.button("Delete Second").dblclick(delay=100)
    expect(visitor.button("Second")).to_have_count(0)
    expect(visitor.button("First")).to_have_count(1)
    visitor.press("Clear", "Scenes", "Scenes")
    assert visitor.violations() == []
    visitor.press("Undo deleting Second", "Second")
    visitor.until("world.count('ice') == 81")
    keep(visitor, "   ", "ice")
    expect(notice(visitor)).to_contain_text("Give the scene a name")


@pytest.mark.usefixtures("scenes")
def test_keeping_a_name_again_replaces_the_scene_with_an_undo(visitor):
    keep(visitor, "Castle", "stone")
    expect(visitor.button("Castle")).to_be_visible()
    keep(visitor, " castle ", "wood")
    expect(visitor.button("castle")).to_be_visible()
    expect(visitor.button("Castle")).to_have_count(0)
    visitor.press("Undo that", "Castle")
    visitor.until("world.count('stone') == 81")
    expect(visitor.button("castle")).to_have_count(0)


@pytest.mark.usefixtures("scenes")
def test_a_scene_is_renamed_and_downloads_take_its_name(visitor):
    for name in ("Taken", "Draft"):
        keep(visitor, name, "ice")
        expect(visitor.button(name)).to_be_visible()
    for name, key in (("taken", "Enter"), ("Never mind", "Escape"), ("Ice cube", "Enter")):
        visitor.press("Rename Draft")
        visitor.control("New name for Draft").fill(name)
        visitor.page.keyboard.press(key)
        if name == "taken":
            expect(notice(visitor)).to_contain_text("Another scene is named")
    visitor.press("Hourglass", "Ice cube")
    visitor.until("world.count('ice') == 81")
    for button, name in (("Download", "Ice cube.playground"), ("Save a picture", "Ice cube.png")):
        with visitor.page.expect_download() as download:
            visitor.press(button)
        assert download.value.suggested_filename == name


@pytest.mark.usefixtures("scenes")
def test_an_autosaves_card_follows_the_work_and_stays_deleted(visitor):
    visitor.press("U tube")
    visitor.until("world.count('water')")
    visitor.run("world.fill('ice', 0, 0, 5, 5)")
    card = visitor.page.get_by_role("button").filter(has_text="Autosave: U tube")
    before = card.locator("img").get_attribute("src")
    visitor.run("world.fill('lava', 0, 0, 50, 50)")
    expect(card.locator("img")).not_to_have_attribute("src", before)
    visitor.press("Clear", "Undo")
    card.click()
    visitor.until("world.count('lava') == 2500")
    visitor.press("Delete Autosave: U tube")
    expect(card).to_have_count(0)


def test_on_a_phone_keeping_asks_for_lasting_storage_and_messages_show(newcomer, site):
    visitor = newcomer(**PHONE | {"device_scale_factor": 1}, reduced_motion="reduce").open(site)
    visitor.press("Scenes")
    expect(visitor.page.get_by_text("Safari does after a week")).to_be_visible()
    visitor.page.evaluate("() => { navigator.storage.persist = async () => true; }")
    visitor.page.evaluate(FILL)
    keep(visitor, "Pane", "glass")
    expect(visitor.page.get_by_text("has agreed to keep these")).to_be_visible()
    expect(notice(visitor)).to_contain_text("storage is full")
    assert notice(visitor).evaluate(IS_ON_TOP)


@pytest.mark.usefixtures("scenes")
def test_a_scene_too_large_for_a_link_is_offered_as_a_file(visitor):
    visitor.start_afresh(
        "import random\n"
        "for _ in range(45_000):\n"
        "    name = random.choice(['stone', 'wood', 'glass', 'metal'])\n"
        "    world.fill(name, random.randrange(640), random.randrange(360), 1, 1)",
        size=(640, 360),
    )
    visitor.press("Share")
    expect(visitor.page.get_by_role("dialog", name="Share")).to_contain_text("as a file")
    assert World.load(downloaded(visitor, "Download the file")).count("wood") > 6000
    visitor.page.keyboard.press("Escape")


def test_work_outlives_a_link_a_second_tab_a_reload_and_a_dead_worker(newcomer, site):
    visitor = newcomer(permissions=["clipboard-read", "clipboard-write"])
    visitor.open(f"{site}?scene=volcano")
    assert visitor.count("lava") > 100
    honey = draw_and_wait_for_autosave(visitor, "honey", (200, 30), (240, 30))
    visitor.press("Scenes", "Share")
    expect(visitor.page.get_by_role("dialog", name="Share")).to_contain_text("on the clipboard")
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    assert len(link) < 8000

    friend = type(visitor)(visitor.page.context.new_page()).open(link)
    assert friend.count("honey") == pytest.approx(honey, abs=5)
    friend.press("Clear")
    draw_and_wait_for_autosave(friend, "ice", (300, 100))
    friend.page.close()

    visitor.page.keyboard.press("Escape")
    visitor.press("Scenes")
    honey = draw_and_wait_for_autosave(visitor, "honey", (200, 60), (240, 60))
    second_tab = type(visitor)(visitor.page.context.new_page())
    assert second_tab.open(site).count("honey") == pytest.approx(honey, abs=5)
    second_tab.press("Clear")
    draw_and_wait_for_autosave(second_tab, "ice", (300, 100))
    second_tab.page.close()

    visitor.page.reload()
    visitor.ready().page.evaluate("playground.pause()")
    assert (visitor.count("ice"), visitor.count("honey")) == (0, pytest.approx(honey, abs=5))

    wall = draw_and_wait_for_autosave(visitor, "wall", (400, 30), (440, 30))
    visitor.drag((400, 60), release=False)
    worker = visitor.page.workers[0]
    worker.evaluate("self.postMessage = () => close()")
    visitor.page.mouse.move(900, 300, steps=5)
    visitor.page.mouse.up()
    expect(visitor.page.get_by_role("alert")).to_contain_text("stopped")
    visitor.press("Retry")
    assert visitor.ready().count("wall") >= wall
    assert not visitor.errors


def test_with_storage_full_the_playground_says_so(visitor):
    visitor.page.evaluate(FILL)
    visitor.drag((160, 90))
    expect(notice(visitor)).to_contain_text("storage is full")
