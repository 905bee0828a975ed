"""A script that goes on running: its hooks, controls and charts, in the page."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from coder import Coder

TAP = """\
flow = world.slider("<b>Flow</b>", 1, 9, value=2)
world.button("Wipe", world.clear)
@world.every_tick
def pour():
    world.fill("stone", 0, world.tick, flow.value, 1)
    world.plot("Größe", world.count("stone"))
"""


@pytest.fixture
def script(visitor):
    return Coder(visitor, "Script")


def test_a_script_has_its_slider_button_and_chart_and_the_data_can_be_downloaded(visitor, script):
    page = visitor.page
    script.run(TAP, "runs on")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not any("uplot" in address for address in fetched)
    visitor.step(2)
    visitor.slide("<b>Flow</b>", 7)
    visitor.step(1)
    chart = page.get_by_role("group", name="Größe")
    expect(chart).to_contain_text("11")
    plot = chart.get_by_role("img")
    red, _, blue = np.array(Image.open(io.BytesIO(plot.screenshot())).convert("RGB"), int).T
    assert (red > blue + 80).any(axis=1).mean() > 0.8  # the line crosses it
    assert plot.bounding_box()["y"] >= sum(
        visitor.canvas.bounding_box()[side] for side in ("y", "height")
    )
    assert visitor.violations() == []

    with page.expect_download() as download:
        visitor.press("Download Größe as CSV")
    rows = [row.split(",") for row in Path(download.value.path()).read_text("utf-8-sig").split()]
    assert [row[1] for row in rows] == ["Größe", "2.0", "4.0", "11.0"]

    visitor.press("Wipe")
    visitor.until("not world.count('stone')")
    visitor.press("Undo")
    visitor.until("world.count('stone') == 11")
    visitor.press("Stop script")
    expect(script.said).to_have_text("Stopped.")
    visitor.step(5)
    assert visitor.count("stone") == 11
    visitor.press("Close charts")
    expect(page.get_by_role("group", name="Script")).to_be_hidden()


def test_a_hook_follows_the_pointer_and_its_failure_is_shown_once(visitor, script):
    lines = "@world.every_tick", "def follow(p=world.pointer):", "    if p.down:"
    script.run("\n".join([*lines, "        print(int(p.x), int(p.y)); 1 / 0"]), "runs on")
    visitor.press("Point only", "Play")
    visitor.drag((40, 120))
    expect(script.output).to_contain_text("ZeroDivisionError")
    visitor.drag((50, 120))
    visitor.until(f"world.tick > {visitor.run('world.tick') + 20}")
    said = script.output.inner_text()
    assert said.startswith("40 120\nTraceback")
    assert said.count("ZeroDivisionError") == 1
    assert "".join(script.underlined.all_inner_texts()).endswith("1 / 0")
    assert visitor.count("sand") == 0


def test_a_hook_that_never_ends_is_stopped_and_nothing_is_lost(visitor, script):
    script.run("kept = 42\n@world.after(0)\ndef stuck():\n    while True: pass", "runs on")
    visitor.press("Code", "Play")
    expect(visitor.page.locator(".notice")).to_contain_text("had not returned after 5 seconds")
    assert visitor.run("kept") == 42
    visitor.until("world.tick > 10")


def test_flat_out_a_frame_holds_more_ticks_than_any_other_speed_allows(visitor):
    visitor.start_afresh("world.every_tick(lambda: None)", size=(40, 30))
    visitor.press("World")
    visitor.control("Speed").select_option(label="As fast as it goes")
    visitor.press("Play")
    visitor.page.wait_for_function(
        "(seen) => { const { tick } = playground.stats, gain = tick - (seen.tick ?? tick);"
        "seen.tick = tick; return gain > 20 }",  # 4× gives a frame 14 at most
        arg={},
    )
    visitor.control("Speed").select_option(label="1×")
    visitor.press("World")
    assert visitor.run("world.tick") > 20


def test_every_example_runs_and_a_reload_keeps_its_work_but_not_its_hooks(visitor, script):
    examples = script.picker.locator("optgroup[label=Examples] option").all_inner_texts()
    assert len(examples) == 4
    for title in examples:
        script.picker.select_option(label=title)
        visitor.press("Run")
        expect(script.said).to_contain_text("Done")
        visitor.step(20)
        expect(script.said).to_contain_text("Done")
    script.run(TAP + "world.button('Log', lambda: world.fill('wood', 90, 9, 3, 3))", "runs on")
    visitor.press("Log")
    visitor.until_saved("wood", 9)
    visitor.page.reload()
    assert visitor.ready().run("world.count('wood'), world.live.is_running") == [9, False]
    expect(visitor.button("Log")).to_be_hidden()
