"""The tools for pieces, with a mouse."""

from playwright.sync_api import expect


def test_a_crate_is_dropped_and_carried_and_a_wall_stays(visitor):
    visitor.start_afresh("world.fill('wall', 0, 150, 320, 30)")
    visitor.press("Motion", "Crate")
    visitor.control("Material").select_option("metal")
    visitor.drag((160, 152), release=False)
    expect(visitor.page.locator("polygon.ghost")).to_be_visible()
    visitor.page.mouse.up()
    visitor.until("world.pieces")
    assert visitor.mask("metal")[149, 160]

    visitor.press("Loosen")
    visitor.drag((200, 160))
    expect(visitor.page.get_by_text("Wall never comes loose.")).to_be_visible()

    visitor.press("Push")
    visitor.drag((160, 138), (200, 60), release=False)
    visitor.step(60)
    assert visitor.picture()[50:70, 190:210].max() > 150
    visitor.page.mouse.up()
    visitor.step(120)
    assert visitor.run("world.pieces[0].y") > 130

    visitor.press("Clear", "World")
    expect(visitor.control("Solids can break")).to_be_checked()
