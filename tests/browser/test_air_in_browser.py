"""Fans, blasts and the air view, with a mouse and on a phone."""

import re

from playwright.sync_api import expect

from hosting import PHONE


def test_a_dragged_fan_shows_in_the_air_view_and_the_pointer_reads_its_wind(visitor):
    visitor.start_afresh()
    visitor.press("Wind", "Fan")
    visitor.drag((120, 90), (140, 90), (160, 90))
    visitor.step(60)
    expect(visitor.page.get_by_text(re.compile(r"wind \d+ cells/s →.* pressure"))).to_be_visible()
    visitor.canvas.press("t")
    visitor.canvas.press("a")
    expect(visitor.page.get_by_role("img", name="Thermal scale")).to_be_hidden()
    expect(visitor.page.get_by_role("img", name="Pressure scale")).to_be_visible()
    visitor.step(1)
    picture = visitor.picture()
    assert visitor.violations() == []
    visitor.canvas.press("a")
    assert (picture[80:100, 135:190, 1] > 100).sum() > 5


def test_a_tap_sets_off_a_blast_and_the_wind_tools_fit_a_narrow_phone(newcomer, site):
    visitor = newcomer(**PHONE | {"viewport": {"width": 360, "height": 740}}).open(site)
    visitor.start_afresh(size=(120, 180))
    visitor.reach("Wind").tap()
    for name in ("Blow", "Fan", "Blast"):
        expect(visitor.button(name)).to_be_in_viewport(ratio=1)
    visitor.button("Blast").tap()
    visitor.page.touchscreen.tap(*visitor.spots((60, 90))[0])
    visitor.until("world.air.pressure.max() > 10")
    visitor.button("Undo").tap()
    visitor.until("world.count('fire') == 0")
