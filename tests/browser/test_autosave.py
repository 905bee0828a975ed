"""Whatever is on screen comes back: after a reload, a closed tab, a closed browser or a Stop."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from hosting import DESKTOP, SHORT_VISITS
from particle_playground import World
from visitor import Visitor

STILL = {"reduced_motion": "reduce"}  # the page starts paused, so cells can be counted
DEVICE = STILL
OLD_STORE = Path(__file__).with_name("fixtures") / "store-version-1.json"
WRITE_STORE = """(records) => new Promise((done) => {
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const opening = indexedDB.open("particle-playground", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("scenes", { keyPath: "id" });
    opening.onsuccess = () => {
        const transaction = opening.result.transaction("scenes", "readwrite");
        for (const each of records) transaction.objectStore("scenes")
            .put({ ...each, data: bytes(each.data), thumbnail: bytes(each.thumbnail) });
        transaction.oncomplete = () => done();
    };
})"""
STROKE = (200, 20), (230, 20), (260, 20)


def draw_unsaved(visitor, material, release=True):
    """Python's answers are cut off first, so no autosave can hold this stroke."""
    visitor.press(material.capitalize())
    first, *rest = visitor.spots(*STROKE)
    visitor.page.workers[0].evaluate("() => { self.postMessage = () => {}; }")
    visitor.page.mouse.move(*first)
    visitor.page.mouse.down()
    for spot in rest:
        visitor.page.mouse.move(*spot)
    if release:
        visitor.page.mouse.up()


def has_stroke(visitor, material):
    return visitor.mask(material)[20, 200:261].all()


def reload(visitor):
    visitor.page.reload()
    return visitor.ready()


def test_a_stroke_outlives_an_instant_reload_and_is_done_only_once(newcomer, site):
    visitor = newcomer(**STILL).open(f"{site}?scene=hourglass")
    sand = visitor.count("sand")
    draw_unsaved(visitor, "wood")
    assert has_stroke(reload(visitor), "wood")
    assert (visitor.count("sand"), visitor.page.url) == (sand, site)

    visitor.press("Clear")
    draw_unsaved(visitor, "ice", release=False)
    assert has_stroke(reload(visitor), "ice")
    assert visitor.count("sand") == 0

    visitor.run("world.clear(); world.fill('glass', 0, 0, 5, 5); import js; js.ran = True")
    visitor.until_saved("glass", 25)
    visitor.press("Play", "Metal")
    visitor.drag(*STROKE)
    assert has_stroke(reload(visitor), "metal")
    assert (visitor.count("glass"), visitor.count("ice")) == (25, 0)
    assert not visitor.run("import js; hasattr(js, 'ran')")
    assert len(visitor.saved()) == 1
    assert not visitor.errors


def test_two_tabs_closed_at_once_both_keep_their_last_strokes(newcomer, site):
    first = newcomer(**STILL).open(site)
    profile = first.page.context
    second = Visitor(profile.new_page()).open(site)
    for visitor, material in ((first, "honey"), (second, "ice")):
        draw_unsaved(visitor, material)
        visitor.page.close()

    visitor = Visitor(profile.new_page()).open(site)
    assert has_stroke(visitor, "ice")
    assert visitor.count("honey") == 0
    visitor.press("Scenes")
    cards = visitor.page.get_by_role("button", name="Autosave").filter(has_text="Autosave")
    expect(cards).to_have_count(2)
    cards.last.click()
    visitor.until("world.count('honey')")
    assert has_stroke(visitor, "honey")


def test_an_opened_file_comes_back_rather_than_older_work(newcomer, site, tmp_path):
    visitor = newcomer(**STILL).open(site)
    visitor.start_afresh("world.fill('wood', 0, 0, 5, 5)")
    world = World(64, 36)
    world.fill("glass", 0, 0, 6, 6)
    (tmp_path / "Pane.playground").write_bytes(world.save())
    visitor.press("Scenes")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Open")
    chooser.value.set_files(tmp_path / "Pane.playground")
    visitor.until("world.count('glass') == 36")
    assert reload(visitor).count("glass") == 36
    visitor.press("Scenes")
    expect(visitor.control("Scene name")).to_have_value("Pane")
    assert [each.count("wood") for each in visitor.saved()] == [25]


def test_kept_scenes_and_the_last_stroke_outlive_the_browser(browser, site, tmp_path):
    def launch():
        return browser.browser_type.launch_persistent_context(
            tmp_path,
            executable_path=shutil.which("chromium"),
            args=SHORT_VISITS,
            **DESKTOP,
            **STILL,
        )

    with launch() as profile:
        visitor = Visitor(profile.new_page()).open(site)
        visitor.start_afresh("world.fill('glass', 9, 9, 9, 9)")
        visitor.press("Scenes")
        visitor.control("Scene name").fill("Pane")
        visitor.press("Keep")
        expect(visitor.button("Pane")).to_be_visible()
        visitor.press("Scenes", "Clear")
        draw_unsaved(visitor, "wood")

    with launch() as profile:
        visitor = Visitor(profile.new_page()).open(site)
        assert has_stroke(visitor, "wood")
        visitor.press("Scenes", "Pane")
        visitor.until("world.count('glass') == 81")
        assert (reload(visitor).count("glass"), visitor.count("wood")) == (81, 0)


def test_the_first_releases_store_opens_whole(newcomer, site):
    visitor = newcomer(**STILL)
    visitor.page.goto(f"{site}licenses.txt")
    visitor.page.evaluate(WRITE_STORE, json.loads(OLD_STORE.read_text("utf-8")))
    assert visitor.open(site).count("wood") == 100
    visitor.press("Scenes")
    twins, blank = visitor.button("Twin"), visitor.button("Untitled")
    old_autosave = visitor.page.get_by_role("button").filter(has_text="Autosave")
    cards = {"metal": twins.first, "glass": twins.last, "ice": blank, "wood": old_autosave}
    for material, card in cards.items():
        card.click()
        visitor.until(f"world.count({material!r}) == 100")
    assert not visitor.errors


def test_no_number_of_other_scenes_pushes_out_a_drawing(visitor):
    visitor.run("world.fill('honey', 0, 0, 7, 7)")
    visitor.press("Scenes")
    for nth in range(13):
        visitor.press("U tube")
        visitor.until("world.count('water') and not world.count('ice')")
        visitor.run(f"world.fill('ice', 0, 0, {nth + 1}, 1)")
    visitor.until_saved("ice", 13)
    assert visitor.saved()[13].count("honey") == 49
    visitor.press("Delete 2 older")
    expect(visitor.button("Show 2 older")).to_have_count(0)
    visitor.press("Undo that", "Show 2 older")
    visitor.page.get_by_role("button").filter(has_text="Autosave").nth(13).click()
    visitor.until("world.count('honey') == 49")
    visitor.press("Scenes")


def test_an_endless_script_is_stopped_from_the_page_and_undo_survives(visitor):
    for material, y in (("Wood", 100), ("Ice", 140)):
        visitor.press(material)
        visitor.drag((100, y))
    [spot] = visitor.spots((150, 60))
    visitor.press("Code")
    visitor.page.get_by_role("tab", name="Script").click()
    editor = visitor.page.get_by_role("textbox", name="Script source")
    editor.fill("world.clear()\nwhile True: pass")
    editor.press("Control+Enter")
    visitor.press("Code")
    expect(visitor.page.get_by_text("A script is running")).to_be_visible()

    visitor.page.mouse.click(*spot)
    visitor.press("Clear", "Scenes", "Volcano")
    expect(visitor.page.locator(".notice")).to_contain_text("Stop the script first")
    visitor.press("Scenes", "Stop the script")
    expect(visitor.page.get_by_text("A script is running")).to_have_count(0)
    ice = visitor.mask("ice")
    assert (ice[140, 100], ice[60, 150], visitor.count("lava")) == (True, False, 0)
    visitor.press("Undo")
    visitor.until("world.count('wood') and not world.count('ice')")
    visitor.press("Redo")
    visitor.until("world.count('ice')")
