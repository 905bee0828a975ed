"""The Push tool, with a mouse and with a finger."""

from playwright.sync_api import expect

from hosting import PHONE
from visitor import Fingers

LAKE = "world.fill('water', 0, 140, world.width, 40)"
WAVE = "world.mask('water')[:132].any()"


def test_a_drag_makes_a_wave_in_a_running_world(visitor):
    visitor.start_afresh(LAKE)
    visitor.press("Motion", "Push", "Play")
    visitor.slide("Hand size", 20)
    visitor.drag((100, 165), (130, 155), (160, 135))
    visitor.until(WAVE)
    assert visitor.count("water") == 320 * 40
    visitor.canvas.press("b")
    visitor.canvas.press("p")
    expect(visitor.control("Hand size")).to_have_value("20")


def test_a_finger_makes_a_wave_and_the_dock_fits_a_narrow_phone(newcomer, site):
    visitor = newcomer(**PHONE | {"viewport": {"width": 360, "height": 740}}).open(site)
    visitor.start_afresh(LAKE, size=(120, 180))
    for name in ("Sand", "Tools", "Powders group", "Search"):
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    visitor.reach("Motion").tap()
    Fingers(visitor.page).sweep([visitor.spots((30 + 6 * n, 165 - 4 * n)) for n in range(8)])
    visitor.step(25)
    assert visitor.run(f"bool({WAVE})")
