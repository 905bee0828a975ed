"""Playgrounds in somebody else's page, at another origin."""

import pytest
from playwright.sync_api import expect

from hosting import PHONE, serving
from particle_playground import World
from visitor import Fingers, Visitor

PAGE = """<!doctype html><html lang="en"><title>A post</title>
<meta name="viewport" content="width=device-width">
<style>button, canvas, p {{ color: rgb(1, 2, 3); margin: 7px; text-transform: lowercase }}</style>
<script type="module" src="{site}embed.js"></script>
<main style="max-width: 700px"><h1>A post</h1><p>Words</p><input aria-label="Comment">{body}
<div style="height: 4000px"></div></main>"""
ADD = """(markup) => {
    document.querySelector("#spot").innerHTML = markup;
    window.embed = document.querySelector("particle-playground");
    window.heard = [];
    for (const name of ["ready", "play", "pause", "change", "error"]) {
        embed.addEventListener(name, () => heard.push(name));
    }
}"""
WORLDS = "import particle_playground.worker as worker; len(worker.sessions)"


def drawing():
    world = World(90, 60)
    world.fill("glass", 5, 5, 11, 7)
    return world


@pytest.fixture(scope="module")
def blog(tmp_path_factory, site):
    """Publishes a page on a host of its own, and returns its address."""
    folder = tmp_path_factory.mktemp("blog")
    (folder / "mine.playground").write_bytes(drawing().save())
    with serving(folder, rules=[]) as address:

        def publish(name, body, template=PAGE):
            (folder / name).write_text(template.format(site=site, body=body), "utf-8")
            return address.replace("127.0.0.1", "localhost") + name

        yield publish


@pytest.fixture(scope="module")
def post(browser, blog):
    with browser.new_context(**PHONE | {"viewport": {"width": 720, "height": 844}}) as profile:
        reader = Visitor(profile.new_page())
        reader.page.goto(blog("post.html", '<div id="spot"></div>'))
        yield reader


@pytest.fixture
def show(post):
    def put(attributes, python=""):
        child = f'<script type="text/python">{python}</script>' if python else ""
        post.page.evaluate("scrollTo(0, 0)")
        post.page.evaluate(ADD, f"<particle-playground {attributes}>{child}</particle-playground>")
        post.page.evaluate("() => { window.playground = embed; return embed.ready }")
        return post

    yield put
    assert not post.errors


def test_attributes_choose_the_tools_controls_and_size_and_the_pointer_hits_its_cell(show):
    reader = show(
        'scene="empty" size="100x50" width="500" tools="Stone, fireworks" '
        'autoplay="false" controls="step wind size"'
    )
    buttons = reader.page.get_by_role("button")
    assert [each.get_attribute("aria-label") or each.inner_text() for each in buttons.all()] == [
        *("Stone", "Fireworks", "Step")
    ]
    assert reader.canvas.bounding_box()["width"] == 500
    reader.page.evaluate("scrollTo(0, 60)")
    reader.slide("Brush size", 0)
    reader.drag((71, 13))
    assert reader.run("world.mask('stone').nonzero()") == [[13], [71]]
    assert reader.run("world.tick") == 0
    assert reader.violations() == []


def test_the_api_works_and_events_are_fired(show):
    reader = show('scene="Hourglass"')
    page = reader.page
    reader.until("world.tick > 3")
    page.evaluate("embed.pause(); window.kept = embed.save()")
    reader.drag((20, 20))
    page.evaluate("kept.then((data) => embed.load(data))")
    tick = page.evaluate("embed.stats.tick")
    reader.step(7)
    assert page.evaluate("embed.stats.tick") == tick + 7
    reader.press("Play")
    assert list(dict.fromkeys(page.evaluate("heard"))) == ["ready", "pause", "change", "play"]


def test_the_script_can_import_what_start_up_did_not_download(show):
    script = "import numpy; world.fill('wood', 0, 0, int(numpy.random.randint(5, 6)), 1)"
    assert show('scene="empty"', script).count("wood") == 5


@pytest.mark.parametrize(
    "scene",
    ["mine.playground", f"https://a.test/#scene={drawing().to_link()}"],
    ids=["file", "link"],
)
def test_a_scene_comes_from_a_file_or_a_link_and_the_script_adds_to_it(show, scene):
    reader = show(f'scene="{scene}"', "\n    if True:\n        world.fill('wood', 0, 50, 9, 1)\n  ")
    assert (reader.count("glass"), reader.count("wood")) == (77, 9)
    reader.run("world.clear()")
    reader.press("Reset")
    reader.until("world.count('glass') == 77 and world.count('wood') == 9")


@pytest.mark.parametrize(
    ("attributes", "python", "words"),
    [
        ('scene="atlantis"', "", "atlantis"),
        ('scene="lost.playground"', "", "could not be downloaded"),
        ('scene="post.html"', "", "not a"),
        ('tools="sand <b>brie</b>"', "", '"<b>brie</b>"'),
        ('controls="warp"', "", "controls attribute"),
        ('size="huge"', "", "size attribute"),
        ('size="9000x9"', "", "4096"),
        ('height="tall"', "", "height attribute"),
        ('autoplay="perhaps"', "", "autoplay attribute"),
        ("", "world.paint('sand')", "TypeError"),
    ],
)
def test_a_mistake_is_explained_inside_the_element(show, attributes, python, words):
    reader = show(attributes, python)
    expect(reader.page.locator("particle-playground").get_by_role("alert")).to_contain_text(words)
    assert "error" in reader.page.evaluate("heard")


def test_changing_the_tools_keeps_the_world_and_changing_the_scene_does_not(show):
    reader = show('scene="mine.playground"')
    reader.run("world.fill('ice', 0, 0, 2, 2)")
    reader.page.evaluate("embed.setAttribute('tools', 'lava')")
    expect(reader.button("Lava")).to_have_attribute("aria-pressed", "true")
    assert reader.count("glass") == 77
    reader.page.evaluate("embed.setAttribute('scene', 'empty')")
    assert reader.count("glass") == 0


def test_the_hosts_styles_keys_and_scrolling_are_left_alone(show):
    reader = show('scene="empty" tools="stone"')
    page, fingers = reader.page, Fingers(reader.page)
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1
    assert reader.button("Stone").inner_text() == "Stone"
    page.get_by_label("Comment").press_sequentially("b e.[")
    expect(page.get_by_label("Comment")).to_have_value("b e.[")
    expect(reader.button("Pause")).to_be_visible()

    def scrolls(move):
        page.evaluate("scrollTo(0, 0)")
        page.evaluate(
            "() => { window.ended = new Promise((go) => (onscrollend = () => scrollY && go())) }"
        )
        move()
        return page.evaluate("ended.then(() => scrollY)")

    across = [reader.spots((x, 90)) for x in range(40, 280, 20)]
    up = [reader.spots((160, y)) for y in range(170, 20, -30)]
    fingers.sweep(across)
    painted = reader.count("stone")
    assert painted > 2000
    page.mouse.move(*across[3][0])
    assert scrolls(lambda: page.mouse.wheel(0, 100)) > 20
    assert scrolls(lambda: fingers.sweep(up)) > 20


def test_a_reader_edits_the_example_sees_a_mistake_and_stops_a_loop(show):
    reader = show("editable", "world.fill('wood', 0, 0, 5, 5)")
    editor = reader.page.get_by_role("textbox", name="Python")

    def run(python):
        editor.fill(python)
        reader.press("Run")

    expect(editor).to_have_text("world.fill('wood', 0, 0, 5, 5)")
    run("world.fill('ice', 0, 0, 6, 6)")
    reader.until("world.count('wood') == 0 and world.count('ice') == 36")
    run("wrold.clear()")
    expect(reader.page.get_by_text("NameError").first).to_be_visible()
    run("while True: pass")
    reader.press("Stop")
    expect(reader.button("Stop")).to_be_hidden()
    assert reader.count("ice") == 36


def test_an_example_shows_what_it_prints_and_reset_brings_its_code_back(show):
    original = "print('<b>hello</b>')"
    reader = show("editable", original)
    editor, output = (
        reader.page.get_by_role("textbox", name="Python"),
        reader.page.get_by_role("log"),
    )
    expect(output).to_have_text("<b>hello</b>")
    editor.fill("world.gravty = 5")
    reader.press("Run")
    expect(output).to_contain_text("gravity")
    reader.press("Reset")
    expect(editor).to_have_text(original)
    expect(output).to_have_text("<b>hello</b>")
    editor.press("ControlOrMeta+z")
    expect(editor).to_have_text("world.gravty = 5")
    assert reader.violations() == []


@pytest.mark.parametrize(
    ("python", "cause"), [("if True:", "IndentationError"), ("wrold.clear()", "NameError")]
)
def test_an_example_that_fails_leaves_the_world_and_quotes_only_its_own_lines(show, python, cause):
    reader = show("editable", "world.fill('wood', 0, 0, 5, 5)")
    reader.page.get_by_role("textbox", name="Python").fill(python)
    reader.press("Run")
    output = reader.page.get_by_role("log")
    expect(output).to_contain_text(cause)
    assert python in output.inner_text()
    assert "None" not in output.inner_text()
    assert reader.count("wood") == 25


def test_an_example_that_fails_leaves_no_step_to_undo(show):
    reader = show('editable controls="undo"', "world.fill('wood', 0, 0, 5, 5)")
    editor = reader.page.get_by_role("textbox", name="Python")
    editor.fill("world.fill('ice', 0, 0, 6, 6)")
    reader.press("Run")
    reader.until("world.count('ice')")
    expect(reader.button("Stop")).to_be_hidden()
    editor.fill("world.fill('glass', 0, 0, 2, 2)\nwrold")
    reader.press("Run")
    expect(reader.page.get_by_role("log")).to_contain_text("NameError")
    reader.press("Undo")
    reader.until("not world.count('ice')")
    assert (reader.count("wood"), reader.count("glass")) == (25, 0)


def test_one_undo_takes_a_reset_back(show):
    reader = show('controls="undo reset"', "world.fill('wood', 0, 0, 5, 5)")
    reader.run("world.fill('glass', 9, 9, 2, 2)")
    reader.press("Reset")
    reader.until("not world.count('glass') and world.count('wood')")
    reader.press("Undo")
    reader.until("world.count('glass') == 4")


def test_a_scenes_own_materials_are_offered_unless_the_author_lists_the_tools(show):
    world = drawing()
    world.define("@material\ndef wet_goo(cell): pass")
    reader = show(f'scene="https://a.test/#scene={world.to_link()}"')
    expect(reader.button("Wet_goo")).to_have_attribute("aria-pressed", "true")
    expect(reader.button("Sand")).to_be_visible()
    reader.drag((50, 30))
    reader.until("world.count('wet_goo')")
    reader.page.evaluate("embed.setAttribute('tools', 'sand')")
    expect(reader.button("Wet_goo")).to_have_count(0)


def test_the_article_boots_once_when_it_is_neared_and_runs_only_what_is_seen(
    newcomer, site, site_folder, blog
):
    article = (site_folder / "article.html").read_text("utf-8")
    reader = newcomer()
    page, requests = reader.page, []
    page.context.on("request", lambda request: requests.append(request.url))
    body = (
        '<div style="height: 3000px"></div>'
        + article.partition("<main>")[2].partition("</main>")[0]
    )
    page.goto(blog("article.html", body))
    embeds = page.locator("particle-playground")
    expect(embeds.locator("canvas")).to_have_count(5)
    page.wait_for_load_state("networkidle")
    assert not [url for url in requests if url.endswith((".wasm", ".zip"))]

    for embed in embeds.all():
        embed.scroll_into_view_if_needed()
        embed.evaluate("embed => embed.ready")
        expect(embed.get_by_role("alert")).to_have_text("")
    assert sum(url.endswith(".wasm") for url in requests) == len(page.workers) == 1
    page.evaluate(
        "() => { window.playground = [...document.querySelectorAll('particle-playground')].pop() }"
    )
    first_tick = embeds.first.evaluate("embed => embed.stats.tick")
    reader.until(f"world.tick > {reader.run('world.tick') + 30}")
    assert embeds.first.evaluate("embed => embed.stats.tick") == first_tick
    assert reader.run(WORLDS) == 5
    embeds.first.evaluate("embed => embed.remove()")
    assert reader.run(WORLDS) == 4
    assert not reader.errors


def test_an_iframe_works_without_storage_and_takes_no_python_or_orders(newcomer, site, blog):
    options = "tools=stone&controls=readout&autoplay=false&editable&script=world.clear()"
    frames = (
        f'<iframe title="One" width="600" height="400" sandbox="allow-scripts allow-same-origin" '
        f'src="{site}embed.html?{options}#scene={drawing().to_link()}"></iframe>'
        f'<iframe title="Two" src="{site}embed.html?scene=https://a.test/x.playground"></iframe>'
    )
    page = newcomer().page
    page.add_init_script(
        "for (const name of ['indexedDB', 'localStorage', 'caches'])"
        "Object.defineProperty(window, name, { get() { throw new DOMException('denied'); } })"
    )
    page.goto(blog("framed.html", frames, template="<!doctype html>{body}"))
    embed = page.frame_locator("[title=One]").locator("particle-playground")
    expect(embed.get_by_role("button", name="Stone")).to_be_visible()
    embed.evaluate("embed => embed.ready")
    embed.get_by_label("Playground", exact=True).click()
    page.evaluate(
        "frames[0].postMessage({ run: 'world.clear()', json: '[1,1,[],\"close\",[]]' }, '*')"
    )
    expect(embed.get_by_role("textbox")).to_have_count(0)
    expect(embed.get_by_text("Paused")).to_be_visible()
    glass, stone = embed.evaluate(
        'embed => embed.run(\'world.count("glass"), world.count("stone")\')'
    )
    assert (glass, stone > 50) == (77, True)
    expect(page.frame_locator("[title=Two]").get_by_text("its own site only")).to_be_visible()


def test_a_live_script_is_replaced_by_the_readers_and_outlasts_one_that_fails(show):
    python = "n = world.slider('Count', 1, 5)\nworld.every_tick(lambda: world.plot('Old', n.value))"
    reader = show('editable size="60x40" tools="point"', python)
    page, editor = reader.page, reader.page.get_by_role("textbox", name="Python")
    reader.slide("Count", 4)
    expect(page.get_by_role("group", name="Old")).to_contain_text("4")
    editor.fill("n = None; 1 / 0")
    reader.press("Run")
    expect(page.get_by_role("log")).to_contain_text("ZeroDivisionError")
    reader.slide("Count", 5)
    expect(page.get_by_role("group", name="Old")).to_contain_text("5")
    editor.fill("world.after(0.1, lambda: (world.plot('New', 1), print('later')))")
    reader.press("Run")
    expect(page.get_by_role("log")).to_have_text("later")
    expect(page.get_by_role("img", name="A chart of New")).to_be_visible()
    expect(page.get_by_role("group", name="Old")).to_be_hidden()
    expect(page.get_by_role("slider")).to_have_count(0)


def test_a_chart_does_not_move_the_page_under_an_embed_that_has_a_height(show):
    python = "world.every_tick(lambda: world.plot('Ticks', world.tick))"
    reader = show('size="60x40" height="420" autoplay="false"', python)
    reader.step(2)
    chart = reader.page.get_by_role("img", name="A chart of Ticks")
    expect(chart).to_be_visible()
    whole, box = reader.page.evaluate("embed.getBoundingClientRect()"), chart.bounding_box()
    assert whole["height"] == 420
    assert box["y"] + box["height"] <= whole["bottom"]


def test_a_hook_that_fails_in_a_plain_embed_is_an_error_event(show):
    reader = show('size="60x40" autoplay="false"', "world.every_tick(lambda: 1 / 0)")
    reader.step(5)
    expect(reader.page.locator(".notice")).to_contain_text("ZeroDivisionError")
    assert reader.page.evaluate("heard").count("error") == 1
