"""What iOS is documented to need, checked in Chromium dressed as a phone."""

from playwright.sync_api import expect

from hosting import PHONE

DEVICE = PHONE | {"device_scale_factor": 1}
FIELDS = "select, textarea, input:not([type]), [type=text], [type=number], [contenteditable=true]"


def small_fields(page):
    fields = page.locator(FIELDS).locator("visible=true")
    expect(fields.first).to_be_visible()
    return fields.evaluate_all(
        """(fields) => fields
            .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
            .map((field) => field.ariaLabel)"""
    )


def test_sound_asks_to_be_heard_with_the_ringer_off_only_while_it_is_on(visitor):
    visitor.page.evaluate("navigator.audioSession = { type: 'auto' }")
    visitor.press("Sound")
    assert visitor.page.evaluate("navigator.audioSession.type") == "playback"
    visitor.press("Sound")
    assert visitor.page.evaluate("navigator.audioSession.type") == "auto"


def test_no_field_is_small_enough_to_be_zoomed_in_on(visitor):
    page = visitor.page
    visitor.press("Code")
    expect(page.get_by_role("tabpanel").get_by_role("textbox")).to_be_visible()
    assert small_fields(page) == []
    visitor.press("World")
    assert small_fields(page) == []
    visitor.press("Scenes")
    assert small_fields(page) == []
    visitor.press("Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert small_fields(page) == []


def test_nor_is_the_code_of_an_editable_example(newcomer, site):
    page = newcomer(**DEVICE).page
    page.goto(f"{site}article.html")
    page.locator("particle-playground[editable]").first.scroll_into_view_if_needed()
    assert small_fields(page) == []
