"""Simulating through the browser's WebGPU, on a software adapter."""

import re

from playwright.sync_api import expect

HAS_GPU = True
DEVICE = {"viewport": {"width": 720, "height": 620}, "reduced_motion": "reduce"}
COMPILING_MS = 600_000  # a software adapter takes half a minute of a core that it has to itself
SCENE = '''
world.fill("water", 0, 10, 20, 30)
world.fill("sand", 30, 0, 10, 10)
world.fill("wood", 45, 30, 10, 10)
world.paint("fire", 50, 27, radius=3)
world.define("""
@material(color="#ff00ff")
def spore(cell):
    if cell.chance(0.3) and cell.temperature / 3 > 1.5:
        cell.spawn(cell.pick(SIDES), SPORE)
""")
world.fill("spore", 24, 2, 4, 8)
'''
TWINS = """
twin = World.load(world.save())
twin.matter.checker(True)
offloader = world.simulation.machine.offloader
taken, left = offloader.taken, offloader.left
world.step(4), twin.step(4)
[world.save() == twin.save(), offloader.taken - taken, offloader.left - left]
"""


def test_the_switch_puts_the_world_on_the_gpu_and_a_lost_device_loses_nothing(visitor):
    page, readout = visitor.page, visitor.page.get_by_role("region", name="Readout")
    visitor.start_afresh("world.fill('sand', 5, 5, 9, 9)", size=(60, 40))
    visitor.press("World")
    visitor.control("Simulate on the GPU").select_option("on")
    page.evaluate("playground.play()")
    expect(readout).to_contain_text("simulated on the GPU", timeout=COMPILING_MS)

    visitor.start_afresh(SCENE, size=(60, 40))
    visitor.until("world.gpu")
    visitor.step(1)
    visitor.until("not world.simulation.gpu.is_compiling")
    is_same, taken, left = visitor.run(TWINS)
    assert (is_same, left) == (True, 0)
    assert taken >= 4 * 4

    visitor.press("Clear", "Undo")
    visitor.until("world.gpu and world.count('sand') == 100")
    visitor.run("world.simulation.gpu._device.destroy(); None")
    assert visitor.run(TWINS)[:2] == [True, 0]
    page.evaluate("playground.play()")
    expect(page.get_by_text("The GPU has failed")).to_contain_text("The CPU is used instead.")
    expect(readout).not_to_contain_text("simulated on the GPU")
    assert visitor.count("sand") == 100
    assert page.evaluate("localStorage['particle-playground/gpu.ticks']") == "on"


def test_with_no_adapter_a_script_is_told_so(browser, site):
    with browser.new_page(service_workers="block") as page:
        page.goto(site)
        attempt = "playground.ready.then(() => playground.run('World(9, 9, gpu=True)'))"
        error = page.evaluate(f"{attempt}.catch((error) => error.message)")
    assert "there is no GPU to use: this browser offers no WebGPU adapter" in error


def test_the_benchmark_page_times_both_and_finds_them_equal(newcomer, site):
    page = newcomer(**DEVICE).page
    page.goto(f"{site}benchmark.html")
    page.get_by_label("World").select_option("96×54")
    page.get_by_label("Particles").select_option("1,000")
    page.get_by_role("button", name="Run").click()
    status = page.get_by_role("status")
    expect(status).to_have_text(re.compile("^(Done|It has stopped)"), timeout=COMPILING_MS)
    expect(status).to_have_text("Done, on google swiftshader.")
    expect(page.get_by_role("cell", name="yes", exact=True)).to_have_count(4)
    expect(page.get_by_role("rowheader", name="By the GPU")).to_be_visible()
