"""The Code drawer: writing a material, and running a script."""

from urllib.parse import quote

import pytest
from playwright.sync_api import Error, expect

from coder import Coder
from hosting import PHONE
from particle_playground import World

GOO = """\
@material(color="#20ff20", phase="powder")
def goo(cell):
    '<b>Sticky</b>'
"""
RISING_GOO = '@material(color="#ff2020")\ndef goo(cell):\n    cell.move(UP)\n'
BOTTOMLESS = """\
import sys
sys.setrecursionlimit(10_000)
class Pit:
    def __getattr__(self, name):
        return getattr(self, name)
Pit().bottom
"""
WEBKIT = (
    "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1"
)


@pytest.fixture
def materials(visitor):
    return Coder(visitor, "Materials")


@pytest.fixture
def script(visitor):
    return Coder(visitor, "Script")


def test_a_material_is_written_painted_with_and_changed(visitor, materials):
    visitor.press("Fireworks")
    materials.run(GOO, "Goo is in the palette")
    expect(visitor.button("Goo")).to_have_attribute("aria-pressed", "true")
    expect(visitor.page.get_by_text("<b>Sticky</b>", exact=True)).to_be_visible()
    visitor.drag((100, 100))
    visitor.until("world.count('goo')")
    assert visitor.picture()[100, 100].argmax() == 1

    materials.run(RISING_GOO, "Goo is in the palette")
    visitor.step(40)
    red, green, _ = visitor.picture()[60, 100]
    assert red > 150 > green


def test_an_effect_can_land_as_an_own_material(visitor, materials):
    visitor.press("Particles")
    materials.run(GOO, "Goo is in the palette")
    visitor.press("Particles", "Rain")
    visitor.page.locator("summary", has_text="End").click()
    visitor.control("Lands as").select_option("goo")
    visitor.step(90)
    assert visitor.count("goo") > 20
    visitor.press("Reset")


def test_a_mistake_is_underlined_and_the_last_good_version_runs_on(visitor, materials):
    materials.run(RISING_GOO, "in the palette")
    visitor.run("world.fill('goo', 9, 170, 1, 1)")
    visitor.press("Play")
    materials.run(RISING_GOO.replace("cell.move(UP)", "'🔥'; cell.move(DWON)"), "Line 3")
    expect(materials.said).to_have_text("Line 3: Nothing is called DWON. Did you mean DOWN?")
    expect(materials.underlined).to_have_text("DWON")
    assert visitor.violations() == []
    visitor.until("world.mask('goo')[0, 9]")
    materials.run(RISING_GOO, "in the palette")
    expect(materials.underlined).to_have_count(0)


def test_every_example_runs_and_a_draft_outlasts_them(visitor, materials):
    materials.write("@material\ndef unfinished(")
    examples = materials.picker.locator("optgroup[label=Examples] option").all_inner_texts()
    assert len(examples) == 11
    for title in examples:
        materials.picker.select_option(label=title)
        visitor.press("Run")
        expect(materials.said).to_contain_text("is in the palette")
    expect(visitor.button("Bomb")).to_be_in_viewport()
    visitor.press("Code", "Code")
    materials.picker.select_option(label="unfinished")
    expect(materials.editor).to_contain_text("def unfinished(")


def test_the_keyboard_can_indent_complete_and_always_get_out(visitor, materials):
    keyboard = visitor.page.keyboard
    materials.write("cell.tou")
    visitor.page.get_by_role("option", name="cell.touches").click()
    keyboard.press("Tab")
    assert materials.editor.inner_text() == "    cell.touches"
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(materials.panel.get_by_text("What a cell can do")).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(materials.editor).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(visitor.button("Run")).to_be_focused()


def test_a_loaded_scene_shows_its_source(visitor, materials):
    world = World(40, 30)
    world.define(GOO.replace("goo", "heirloom"))
    visitor.page.evaluate("bytes => playground.load(new Uint8Array(bytes))", list(world.save()))
    expect(materials.editor).to_contain_text("def heirloom(cell):")
    visitor.press("Yours group")
    expect(visitor.button("Heirloom")).to_be_visible()
    visitor.page.keyboard.press("Escape")


def test_a_script_shows_its_output_value_and_traceback_as_text(visitor, script):
    script.run("world.fill('wood', 90, 90, 20, 20)\nprint('<i>hi</i>')\n6 * 7", "Done")
    assert script.output.inner_text() == "<i>hi</i>\n42"
    red, _, blue = visitor.picture()[100, 100]
    assert red > 2 * blue
    script.run("print('before')\n1 / 0", "failed")
    expect(script.output).to_contain_text("before")
    expect(script.output).to_contain_text("ZeroDivisionError")
    assert "".join(script.underlined.all_inner_texts()) == "1 / 0"
    assert visitor.violations() == []


def test_stop_ends_an_endless_loop_and_brings_back_the_world_and_settings(visitor, script):
    visitor.press("Particles", "Confetti")  # Python changes the settings for a preset
    rule = visitor.page.get_by_label("Update rule")
    expect(rule).to_contain_text("sin")
    before = rule.inner_text()
    visitor.run(f"world.define({GOO!r})\nworld.fill('goo', 90, 90, 20, 20)")
    script.run("world.clear()\nwhile True: pass", "Running")
    visitor.press("Stop")
    expect(script.said).to_contain_text("The world is back")
    visitor.ready()
    assert visitor.picture()[100, 100].argmax() == 1
    script.run("world.count('goo')", "Done")
    expect(script.output).to_have_text("400")
    assert rule.inner_text() == before


def test_a_link_fills_the_panel_and_never_runs(visitor, script):
    text = "world.fill('wood', 0, 0, 5, 5)  # 100% + é & more"
    visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    script.write(text)
    visitor.press("Copy link")
    expect(script.said).to_contain_text("on the clipboard")
    script.write("my_own = 1")
    visitor.press("Code")
    visitor.page.goto(visitor.page.evaluate("navigator.clipboard.readText()"))
    expect(script.said).to_contain_text("has not been run")
    expect(script.editor).to_have_text(text)
    assert visitor.count("wood") == 0
    script.picker.select_option(label="my_own = 1")
    expect(script.editor).to_have_text("my_own = 1")


@pytest.mark.parametrize(
    ("python", "cause"),
    [(BOTTOMLESS, "nested too deeply"), ("import os\nos._exit(3)", "exit(3)")],
)
def test_a_script_that_kills_python_is_explained_and_undone(visitor, script, python, cause):
    visitor.run("world.fill('wood', 0, 0, 5, 5)")
    script.run(f"world.clear()\n{python}", "Python crashed")
    expect(script.said).to_contain_text(cause)
    visitor.ready()
    assert visitor.count("wood") == 25


def test_run_rejects_if_it_kills_python(visitor):
    with pytest.raises(Error, match="Python crashed"):
        visitor.run(BOTTOMLESS)
    visitor.press("Retry")
    assert visitor.ready().run("6 * 7") == 42


def test_typing_over_a_script_keeps_the_last_one(script):
    for n in range(3):
        script.run(f"# Script {n}\nprint('the same long line in each')", "Done")
    script.write("# Never run\npass")
    script.editor.press("ControlOrMeta+a")
    script.editor.press("Delete")
    script.editor.press_sequentially("# Typed")
    script.editor.press("Control+Enter")
    expect(script.said).to_have_text("Done.")
    for _ in "Typed":
        script.editor.press("Backspace")
    script.editor.press_sequentially("Retyped")
    titles = script.picker.locator("optgroup[label='Your drafts'] option").all_inner_texts()
    assert titles[:6] == ["Retyped", "Typed", "Never run", "Script 2", "Script 1", "Script 0"]


def test_unrun_edits_stay_in_view_through_undo_and_reload(visitor, materials):
    first, second = (f"{GOO}    cell.heat({degrees})" for degrees in (1, 2))
    materials.run(first, "in the palette")
    materials.run(second, "in the palette")
    visitor.press("Undo")
    expect(materials.editor).to_contain_text("cell.heat(1)")
    materials.editor.press("ControlOrMeta+End")
    materials.editor.press_sequentially(" # unrun")
    visitor.press("Redo")
    visitor.until("'heat(2)' in world.simulation.rules.book.sources[0]")
    expect(materials.editor).to_contain_text("# unrun")
    visitor.page.reload()
    expect(Coder(visitor.ready(), "Materials").editor).to_contain_text("# unrun")


def test_a_link_puts_its_own_material_in_hand_and_in_the_editor(visitor, materials, site):
    world = World(60, 40)
    world.define(GOO.replace("goo", "gift"))
    materials.write("# my own notes")
    visitor.page.goto("about:blank")
    visitor.open(f"{site}#scene={world.to_link()}")
    expect(visitor.page.get_by_text("This scene has its own material, Gift.")).to_be_visible()
    expect(visitor.button("Gift")).to_have_attribute("aria-pressed", "true")
    expect(visitor.button("Gift")).to_be_in_viewport(ratio=0.9)
    expect(Coder(visitor, "Materials").editor).to_contain_text("def gift(cell):")


def does_without_wasm_gc(visitor):
    visitor.run("import js\njs.Error.stackTraceLimit = 200")
    stack = visitor.run("''.join(js.Error.new().stack for _ in 'a')")  # from within a call of C
    with pytest.raises(Error, match="JsException"):
        visitor.run("js.JSON.parse('{')")
    visitor.page.evaluate("playground.play()")
    visitor.until(f"world.tick > {visitor.run('world.tick') + 10}")
    return "TrampolineCall_JS" in stack


def test_python_uses_wasm_gc_outside_webkit(visitor):
    assert not does_without_wasm_gc(visitor)


def test_on_an_iphone_a_shared_material_opens_and_the_editor_loads_when_wanted(newcomer, site):
    world = World(60, 100)
    world.define(GOO + "# " + "a long line " * 20)
    visitor, fetched = newcomer(**PHONE, user_agent=WEBKIT), []
    visitor.page.on("request", lambda request: fetched.append(request.url))
    visitor.open(f"{site}#scene={world.to_link()}")
    assert not any("codemirror" in address for address in fetched)
    materials = Coder(visitor, "Materials")
    assert any("codemirror" in address for address in fetched)
    expect(materials.editor).to_contain_text("def goo(cell):")
    expect(materials.editor).to_have_css("font-size", "16px")  # or else iOS zooms in
    expect(visitor.button("Run")).to_be_in_viewport(ratio=1)
    visitor.button("Run").tap()
    expect(visitor.button("Goo")).to_be_in_viewport(ratio=0.9)
    visitor.page.touchscreen.tap(*visitor.spots((30, 85))[0])
    visitor.until("world.count('goo')")
    assert does_without_wasm_gc(visitor)

    materials.write("@material\ndef unfinished(")
    visitor.page.goto("about:blank")
    visitor.open(f"{site}#script={quote('world.clear()')}")
    expect(visitor.page.get_by_role("textbox", name="Script source")).to_have_text("world.clear()")
    expect(Coder(visitor, "Materials").picker).to_contain_text("unfinished")
    assert visitor.errors == []
