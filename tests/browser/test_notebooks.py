"""The live view, in a real JupyterLab and a real marimo."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from notebooks import TALL, LabReader, Reader, jupyterlab, marimo
from particle_playground import World
from visitor import AXE

START = """
from particle_playground import World
from particle_playground.notebook import view
world = World(200, 100, capacity=1000)
"""
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with jupyterlab(home) as address:
        yield home, address


@pytest.fixture(scope="module")
def usual_lab(browser, server):
    with browser.new_context(**TALL) as profile:
        yield LabReader(profile.new_page(), *server, "usual")


@pytest.fixture
def lab(usual_lab):
    usual_lab.errors.clear()
    yield usual_lab
    assert not [error for error in usual_lab.errors if "blob:" in error]  # ours comes from one


def test_what_is_played_and_painted_is_there_for_the_next_cell(lab):
    lab.show(START + "world.paint('sand', 100, 20)\nview(world, play=False)")
    assert lab.tick() == 0
    lab.button("Step").click()
    lab.until_tick_passes(0)
    lab.run("assert world.tick == 1")
    lab.button("Play").click()
    lab.until_tick_passes(90)
    lab.button("Pause").click()
    lab.run("paused_at = world.tick\nassert world.mask('sand')[80:].sum() == world.count('sand')")
    lab.choose("Stone")
    lab.view.get_by_label("Brush size").fill("2")
    lab.stroke((0.1, 0.305), (0.9, 0.305))
    lab.run("""
stone = world.mask('stone')
assert stone[29:32, 21:179].all() and not stone[:27].any() and not stone[34:].any()
assert world.tick == paused_at""")
    lab.button("Eraser").click()
    lab.stroke((0.5, 0.2), (0.5, 0.4))
    lab.run("assert not world.mask('stone')[:, 100].any() and world.mask('stone')[30, 110]")


def test_a_paused_view_shows_exactly_what_a_later_cell_did(lab):
    lab.show(START + "view(world, play=False, scale=2)")
    twin = World(200, 100, capacity=1000)
    twin.fill("wood", 20, 30, 90, 40)
    lab.run(f"""
world.fill('wood', 20, 30, 90, 40)
world.label({MARKUP!r}, 100, 10)
world.define('@material(color="#7fdc5a", phase="solid")\\ndef jelly(cell): pass')""")
    lab.until(lambda: np.array_equal(lab.picture(), twin.render(2)[..., :3]))
    expect(lab.view.get_by_text(MARKUP)).to_be_visible()
    lab.choose("Jelly")
    lab.stroke((0.9025, 0.505))
    lab.run("assert world.mask('jelly')[50, 180]")


def test_a_paused_view_sleeps_until_other_code_has_run(lab):
    lab.show(
        START
        + """
from ipywidgets import Button
other = Button(description='Advance')
other.on_click(lambda _: world.step(7))
display(other, view(world, play=False))"""
    )
    lab.until(lab.is_quiet)
    lab.page.get_by_role("button", name="Advance", exact=True).click()
    lab.until_tick_passes(6)
    lab.until(lab.is_quiet)


def test_a_script_has_its_hooks_pointer_controls_and_charts(lab):
    lab.show(f"""{START}
rate, presses, seen = world.slider('Rate', 0, 10, 3), [], set()
world.button({MARKUP!r}, lambda: (presses.append(rate.value), print('<b>', presses)))
@world.every_tick
def watch():
    seen.add((int(world.pointer.x), int(world.pointer.y), world.pointer.down))
    world.plot('Rates', {{'now': rate.value, 'most': 10}})
view(world, material=None)""")
    lines = lab.view.get_by_role("img", name="Chart of Rates").locator("path[d*=L]")
    expect(lines).to_have_count(2)
    slider = lab.view.get_by_role("slider", name="Rate")
    slider.press("ArrowRight")
    lab.button(MARKUP).click()
    expect(lab.view.get_by_text("<b> [4]")).to_be_visible()
    lab.stroke((0.2525, 0.755))
    lab.run("assert presses == [4]\nrate.value = 9")
    expect(slider).to_have_value("9")
    lab.until_tick_passes(lab.tick() + 2)
    lab.run("assert (50, 75, True) in seen and not world.pointer.down and not world.cells.any()")
    lab.view.get_by_role("button", name="Material: ").click()
    lab.page.evaluate(AXE.read_text())
    found = lab.page.evaluate("axe.run('.pp-view', { preload: false })")["violations"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []


def test_a_hook_that_raises_is_stopped_and_shown_once(lab):
    lab.show(f"""{START}
@world.every_tick
def faulty():
    raise RuntimeError({MARKUP!r})
view(world)""")
    lab.until_tick_passes(20)
    alert = lab.view.get_by_role("alert")
    expect(alert).to_have_count(1)
    expect(alert).to_contain_text("in faulty")
    expect(alert).to_contain_text(f"RuntimeError: {MARKUP}")
    lab.button("Dismiss").click()
    expect(alert).to_have_count(0)


def test_a_view_out_of_sight_or_closed_asks_for_nothing(lab):
    def until_quiet():
        lab.until(lab.is_quiet)
        lab.run("tick = world.tick")
        assert lab.is_quiet()
        lab.run("assert world.tick == tick")

    lab.show(START + "shown = view(world)\nshown")
    lab.until_tick_passes(0)
    lab.view.evaluate("view => view.style.translate = '0 -5000px'")
    lab.view.evaluate("view => new Promise((go) => new IntersectionObserver(go).observe(view))")
    until_quiet()
    lab.view.evaluate("view => view.style.translate = ''")
    lab.until_tick_passes(lab.tick())
    lab.run("shown.close()")
    expect(lab.view).to_have_count(0)
    until_quiet()


def test_a_saved_notebook_holds_one_picture_and_no_frames(lab):
    lab.show(START + "world.pin('fountain', 100, 90)\nview(world) # saved")
    lab.until_tick_passes(30)
    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and "/contents/" in response.url
    ):
        lab.page.keyboard.press("ControlOrMeta+s")
    lab.until(lambda: "# saved" in lab.file.read_text("utf-8"))
    (output,) = json.loads(lab.file.read_text("utf-8"))["cells"][0]["outputs"]
    assert output["data"]["image/png"].startswith("iVBOR")
    assert lab.file.stat().st_size < 30_000


def keeps_out_of_a_busy_cell(lab):
    gate = lab.file.with_suffix(".gate")
    lab.show(START + "world.pin('fountain', 100, 90)\nview(world, material='wall')")
    lab.until_tick_passes(0)
    lab.start(f"""
import os, time
tick = world.tick
print('busy', 'now')
while not os.path.exists({gate.name!r}): time.sleep(0.02)
print('ticks:', world.tick - tick, 'walls:', world.count('wall'))""")
    expect(lab.cells.nth(1)).to_contain_text("busy now")
    expect(lab.view.get_by_role("status")).to_have_text("Waiting for Python…")
    before = lab.requests
    lab.stroke((0.1, 0.2), (0.3, 0.2), (0.5, 0.2))
    lab.page.wait_for_timeout(300)
    assert lab.requests - before <= 2  # the frame that waits, and the stroke
    gate.touch()
    expect(lab.finish()).to_contain_text("ticks: 0 walls: 0")
    lab.until_tick_passes(lab.tick())
    lab.run("assert world.mask('wall')[20, 20:100].all()")


def interrupts_an_endless_hook(lab):
    gate = lab.file.with_suffix(".stuck")
    lab.show(f"""{START}
@world.every_tick
def endless():
    open({gate.name!r}, 'w').close()
    while True: pass
view(world, play=False)""")
    lab.button("Play").click()
    lab.until(gate.exists)
    lab.page.get_by_role("button", name="Interrupt the kernel").click()
    expect(lab.view.get_by_role("alert")).to_contain_text("in endless")
    expect(lab.button("Play")).to_be_visible()
    lab.run("assert world.tick == 1")


def test_frames_wait_for_a_busy_cell_and_do_not_pile_up(lab):
    keeps_out_of_a_busy_cell(lab)


def test_interrupt_gets_out_of_an_endless_hook(lab):
    interrupts_an_endless_hook(lab)


def test_the_same_holds_when_messages_come_on_a_subshells_thread(browser, server):
    with browser.new_context(**TALL) as profile:
        lab = LabReader(profile.new_page(), *server, "threads", subshells="perCommTarget")
        keeps_out_of_a_busy_cell(lab)
        lab.run("assert get_ipython().kernel.shell_channel_thread.manager.list_subshell()")
        interrupts_an_endless_hook(lab)


def test_marimo_plays_paints_and_shows_what_a_cell_did(browser, tmp_path):
    cells = (
        START + "world.paint('sand', 100, 20)\nview(world, play=False)",
        "import marimo as mo\nlook = mo.ui.run_button(label='Look')\nlook",
        """
mo.stop(not look.value)
world.label('From a cell', 100, 10)
mo.md(f"Fell: {world.mask('sand')[99].any()}. Stone: {world.mask('stone')[30, 21:179].all()}.")""",
    )
    with marimo(tmp_path, *cells) as address, browser.new_context(**TALL) as profile:
        reader = Reader(profile.new_page())
        reader.page.goto(address("?access_token"))
        reader.button("Play").click()
        reader.until_tick_passes(90)
        reader.button("Pause").click()
        reader.choose("Stone")
        before = reader.picture()
        reader.stroke((0.1, 0.305), (0.9, 0.305))
        reader.until(lambda: (reader.picture() != before)[122, 700].any())
        reader.page.get_by_role("button", name="Look", exact=True).click()
        expect(reader.page.get_by_text("Fell: True. Stone: True.")).to_be_visible()
        expect(reader.view.get_by_text("From a cell")).to_be_visible()
