"""The Share dialog, the clipboard, and links as they arrive."""

import pytest
from playwright.sync_api import expect

from particle_playground import World

DEVICE = {"permissions": ["clipboard-read", "clipboard-write"]}
# Safari's rule: nothing may be written once the click's own task is over.
ONLY_WITHIN_A_CLICK = """() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.writeText = undefined;
    navigator.clipboard.write = (items) =>
        window.event?.type === "click" ? write(items) : Promise.reject(new Error("too late"));
}"""
AS_ON_PLAIN_HTTP = """() => {
    window.realClipboard = navigator.clipboard;
    Object.defineProperty(navigator, "clipboard", { value: undefined, configurable: true });
}"""
NO_STORAGE = "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('denied'); } })"


@pytest.fixture
def visitor(visitor):
    visitor.press("Scenes")
    yield visitor
    visitor.press("Scenes")


def dialog(visitor):
    return visitor.page.get_by_role("dialog", name="Share")


def share(visitor):
    """The dialog's words, and its link and snippets by name."""
    visitor.press("Share")
    expect(dialog(visitor)).to_contain_text("The link is on the clipboard")
    names = "Link", "Embed", "Embed with no scripts"
    shared = {name: visitor.control(name).input_value() for name in names}
    shared["words"] = dialog(visitor).inner_text()
    visitor.page.keyboard.press("Escape")
    return shared


def test_a_gallery_scene_is_shared_by_name_until_it_is_edited(visitor, site):
    visitor.press("Forest fire")
    visitor.until("world.count('plant') > 1000")
    visitor.step(5)
    shared = share(visitor)
    assert shared["Link"] == f"{site}?scene=forest-fire"
    assert 'scene="forest-fire"' in shared["Embed"]
    assert f'src="{site}embed.html?scene=forest-fire"' in shared["Embed with no scripts"]
    visitor.drag((200, 60))
    assert share(visitor)["Link"].startswith(f"{site}#scene=")


def test_a_link_past_two_thousand_characters_comes_with_a_warning(visitor):
    assert "chat apps" not in share(visitor)["words"]
    visitor.run(
        "for n in range(1500): world.fill('wood', n * 7919 % 311, n**3 % 179, 1, 1 + n % 3)"
    )
    shared = share(visitor)
    assert 2000 < len(shared["Link"]) < 8000
    assert f"has {len(shared['Link']):,} characters" in shared["words"]


def test_leaving_scenes_before_the_link_is_made_blocks_nothing(visitor):
    buttons = [visitor.button(name).element_handle() for name in ("Share", "Scenes")]
    visitor.page.evaluate("buttons => buttons.forEach((button) => button.click())", buttons)
    expect(visitor.control("Link")).to_be_visible()
    expect(dialog(visitor)).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    dialog(visitor).get_by_role("button", name="Close").click()
    visitor.press("Scenes")
    expect(visitor.button("Share")).to_be_visible()


def test_the_link_is_copied_where_only_a_click_may_write(visitor):
    visitor.page.evaluate(ONLY_WITHIN_A_CLICK)
    visitor.run("world.fill('ice', 1, 1, 5, 5)")
    assert share(visitor)["Link"] == visitor.page.evaluate("navigator.clipboard.readText()")


def test_copy_works_with_no_clipboard_interface(visitor):
    visitor.page.evaluate(AS_ON_PLAIN_HTTP)
    visitor.press("Share", "Copy the embed")
    expect(dialog(visitor)).to_contain_text("The embed is on the clipboard")
    copied = visitor.page.evaluate("delete navigator.clipboard; realClipboard.readText()")
    assert copied == visitor.control("Embed").input_value()
    expect(visitor.button("Copy the embed")).to_be_focused()
    visitor.page.keyboard.press("Escape")


def test_a_mangled_link_opens_in_the_address_and_in_an_embed(newcomer, site):
    world = World(100, 60, capacity=10)
    world.paint("wood", 50, 30, 10)
    link = world.to_link()
    mangled = f"#scene={link[:40]}%0D%0A{link[40:80]} {link[80:]}).?utm_source=x"
    visitor = newcomer(reduced_motion="reduce").open(site + mangled)
    assert visitor.count("wood") == world.count("wood")
    visitor.page.goto(f"{site}embed.html{mangled}")
    embed = visitor.page.locator("particle-playground")
    count = "async (embed) => (await embed.ready, embed.run(`world.count('wood')`))"
    assert embed.evaluate(count) == world.count("wood")


def test_with_storage_denied_it_runs_and_says_so_and_an_edit_is_shared(newcomer, site):
    visitor = newcomer(**DEVICE)
    visitor.page.add_init_script(NO_STORAGE)
    visitor.page.goto(f"{site}?scene=u-tube")
    expect(visitor.page.locator(".notice")).to_contain_text("storage is not allowed")
    visitor.until(f"world.tick > {visitor.run('world.tick') + 10}")
    visitor.page.evaluate("playground.pause()")
    visitor.press("Scenes")
    assert share(visitor)["Link"] == f"{site}?scene=u-tube"
    visitor.drag((200, 60))
    assert "#scene=" in share(visitor)["Link"]
    # PyScript opens a database of its own as it loads, and never uses it.
    assert [error for error in visitor.errors if "/pyscript/" not in error] == []


def test_an_address_that_ends_a_sentence_is_shared_by_name_until_half_a_stroke(newcomer, site):
    visitor = newcomer(**DEVICE).open(f"{site}?scene=U-tube.")
    visitor.press("Scenes")
    assert share(visitor)["Link"] == f"{site}?scene=u-tube"
    visitor.press("Scenes")
    visitor.drag((200, 60), (220, 60), release=False)
    visitor.until("world.count('sand')")
    visitor.page.reload()
    visitor.page.mouse.up()
    visitor.ready().press("Scenes")
    assert visitor.count("sand")
    assert "#scene=" in share(visitor)["Link"]
