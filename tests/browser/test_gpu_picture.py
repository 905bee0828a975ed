"""The picture that WebGPU draws, on a software adapter, and how the page chooses it."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from particle_playground import World
from particle_playground.render.sprites import MOST_HALOS
from visitor import Visitor, pixels_of

HAS_GPU = True
DEVICE = {"viewport": {"width": 720, "height": 520}, "reduced_motion": "reduce"}
SIZE = 120, 60
ONLY_THE_WORLD = ".floating, .figures { visibility: hidden }"
# It notes each device, and lets a test replace a method of WebGPU's until `mend` is called.
FIRST_SCRIPT = """
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function () {
        return (window.device = await requestDevice.call(this));
    };
    const mendings = [];
    window.mend = () => mendings.splice(0).reverse().forEach((mending) => mending());
    window.swap = ({ prototype }, name, descriptor) => {
        const usual = Object.getOwnPropertyDescriptor(prototype, name);
        mendings.push(() => Object.defineProperty(prototype, name, usual));
        Object.defineProperty(prototype, name, descriptor);
    };
"""
AS_HARDWARE = "swap(GPUAdapterInfo, 'isFallbackAdapter', { get: () => false })"
UNSENT = "swap(GPUQueue, 'submit', { value() {} })"  # which spares the processor the timed frames
AS_QUICK = "swap(Performance, 'now', { value: () => 0 })"
AS_SLOW = "{ let now = 0; swap(Performance, 'now', { value: () => (now += 300) }) }"
EMBED = """async (site) => {
    await import(`${site}embed.js`);
    const markup = '<particle-playground scene="empty" size="40x20" controls="readout">';
    document.body.insertAdjacentHTML("afterbegin", `<div id="post" popover>${markup}</div>`);
    post.showPopover();
}"""
ALL_SHAPES = """
from particle_playground import Effect
from particle_playground.particles.effect import SPRITES
world.fill("stone", 0, 54, 120, 6)
world.fill("sand", 5, 46, 20, 8)
world.fill("water", 30, 46, 20, 8)
world.paint("bird", 100, 48, radius=0)
wedge = [[[255, 255, 255, 255 * (x <= y)] for x in range(16)] for y in range(16)]
for n, sprite in enumerate([*SPRITES, wedge]):
    for y, blend in ((8, "add"), (28, "normal")):
        look = dict(sprite=sprite, blend=blend, colors="#ff9040", size=3, variety=0)
        world.emit(Effect(count=1, speed=0, **look), 6 + 12 * n, y)
"""


@pytest.fixture
def visitor(visitor):
    visitor.start_afresh(size=SIZE)
    if not visitor.control("Draw on the GPU").count():
        visitor.press("World")
    yield visitor
    visitor.page.evaluate("mend()")


def readout(visitor):
    return visitor.page.get_by_role("region", name="Readout")


def choose(visitor, setting):
    visitor.control("Draw on the GPU").select_option(setting)
    is_on = expect(readout(visitor)).to_contain_text
    is_off = expect(readout(visitor)).not_to_contain_text
    (is_on if setting == "on" else is_off)("drawn on the GPU")


def expect_refusal(visitor, reason):
    expect(visitor.page.get_by_text(f"{reason} The CPU is used instead.")).to_be_visible()
    expect(readout(visitor)).not_to_contain_text("drawn on the GPU")


def seen(visitor, size=None):
    """What the window shows of the world, as colours [y, x, 3]."""
    visitor.page.evaluate("async () => window.device?.queue.onSubmittedWorkDone()")
    shot = visitor.page.screenshot(clip=visitor.canvas.bounding_box(), style=ONLY_THE_WORLD)
    with Image.open(io.BytesIO(shot)) as image:
        return np.array(image.convert("RGB").resize(size or image.size, Image.Resampling.BOX), int)


def reference(visitor):
    """The worker's own picture, with one entry for each cell."""
    saved = bytes(visitor.page.evaluate("async () => [...(await playground.save())]"))
    pixels = World.load(saved).render(2)[..., :3]
    return pixels.reshape(SIZE[1], 2, SIZE[0], 2, 3).mean(axis=(1, 3))


def test_by_itself_the_page_refuses_a_software_adapter(visitor):
    expect(visitor.control("Draw on the GPU")).to_have_value("auto")
    expect_refusal(visitor, "The GPU is only software.")
    assert visitor.page.evaluate("window.device") is None


@pytest.mark.parametrize("background", ["night", "day"])
def test_every_shape_looks_much_as_the_worker_draws_it(visitor, background):
    choose(visitor, "on")
    visitor.run(f"world.background = {background!r}")
    bare = seen(visitor, SIZE)
    visitor.run(ALL_SHAPES + "None")
    drawn, wanted = seen(visitor, SIZE), reference(visitor)
    assert not pixels_of(visitor.canvas).any(), "the worker's picture must not hide the GPU's"
    assert abs(drawn - wanted).mean() < 10
    for top in (0, 20, 40):
        for left in range(0, 120, 12):
            box = slice(top, top + 20), slice(left, left + 12)
            ours, theirs = ((each[box] - bare[box]).ravel() for each in (drawn, wanted))
            assert np.corrcoef(ours, theirs)[0, 1] > 0.85, (left, top)


def test_with_no_light_the_cells_have_exactly_their_own_colours(visitor):
    choose(visitor, "on")
    visitor.run("world.fill('stone', 0, 0, 120, 60); world.fill('sand', 0, 0, 60, 30)")
    visitor.run("world.fill('wood', 20, 42, 70, 5)")  # only some of the rows are sent
    drawn = seen(visitor)
    ys, xs = ((np.arange(SIZE[1 - n]) + 0.5) * drawn.shape[n] / SIZE[1 - n] for n in (0, 1))
    assert abs(drawn[np.ix_(ys.astype(int), xs.astype(int))] - reference(visitor)).max() <= 1


def test_a_spark_is_sharper_than_the_workers(visitor):
    spark = "Effect(count=1, speed=0, size=0.2, variety=0, fade=0)"
    visitor.run(f"from particle_playground import Effect\nworld.emit({spark}, 60, 30)")
    visitor.run("world.background = '#000000'")
    choose(visitor, "off")
    coarse = seen(visitor)[..., 1]
    choose(visitor, "on")
    fine = seen(visitor)[..., 1]
    assert fine.max() > 3 * coarse.max() > 0
    assert 0 < (fine > fine.max() / 2).sum() < (coarse > coarse.max() / 2).sum() / 2


def test_the_last_of_many_sparks_still_has_a_halo_and_blooms(visitor):
    choose(visitor, "on")
    visitor.run(
        f"""from particle_playground import Effect
world.background = "#000000"
spark = Effect(speed=0, size=3, variety=0, sprite="glow")
world.emit(spark.but(count={MOST_HALOS}, size=0.1, opacity=0.01), 10, 30)
world.emit(spark.but(count=1), 90, 30)"""
    )
    row = seen(visitor, SIZE)[30, :, 1]
    assert row[90] > 240 > row[93] > 60
    assert row[93] > row[99] > row[119]  # the sprite itself ends at 97


def test_a_wall_one_cell_thick_casts_a_shadow_and_glass_does_not(visitor):
    choose(visitor, "on")
    visitor.run(
        """world.background = "#000000"
world.fill("lava", 50, 22, 20, 16)
world.fill("stone", 85, 15, 1, 30)
world.fill("glass", 34, 15, 1, 30)"""
    )
    red = seen(visitor, SIZE)[..., 0]
    assert min(red[30, 82], red[30, 10], red[2, 92]) > 12
    assert red[25:35, 108:112].max() <= 2


def test_a_transparent_world_lets_the_page_show(visitor):
    choose(visitor, "on")
    visitor.run("world.background = 'transparent'; world.fill('lava', 0, 50, 120, 10)")
    drawn = seen(visitor, SIZE)
    choose(visitor, "off")
    assert abs(drawn - seen(visitor, SIZE))[:48].max() <= 1
    assert drawn[55, :, 0].mean() > 180


def test_zooming_in_draws_only_what_is_in_view(visitor):
    choose(visitor, "on")
    visitor.run("world.fill('sand', 55, 25, 10, 10)")
    for _ in range(8):
        visitor.canvas.press("+")
    (inside, outside) = visitor.spots((64, 30), (65, 30))
    visitor.page.evaluate("device.queue.onSubmittedWorkDone()")
    with Image.open(io.BytesIO(visitor.page.screenshot(style=ONLY_THE_WORLD))) as shot:
        assert shot.getpixel(inside)[0] > 100 > 60 > shot.getpixel(outside)[0]
    assert visitor.canvas.bounding_box()["width"] > 1440
    assert visitor.page.locator("canvas.gpu").evaluate("canvas => canvas.width") == 720
    visitor.canvas.press("0")


def test_the_air_view_and_a_video_are_the_workers_picture(visitor):
    choose(visitor, "on")
    visitor.run("world.fill('lava', 0, 0, 120, 60)")
    visitor.control("Air view").check()
    expect(readout(visitor)).not_to_contain_text("drawn on the GPU")
    visitor.control("Air view").uncheck()
    expect(readout(visitor)).to_contain_text("drawn on the GPU")
    visitor.press("Scenes", "Record a video")
    expect(readout(visitor)).not_to_contain_text("drawn on the GPU")
    assert visitor.picture()[..., 0].mean() > 180
    with visitor.page.expect_download():
        visitor.press("Stop recording")
    expect(readout(visitor)).to_contain_text("drawn on the GPU")
    with visitor.page.expect_download() as download:
        visitor.press("Save a picture")
    with Image.open(download.value.path()) as picture:
        assert np.array(picture)[..., 0].mean() > 180


def test_by_itself_the_page_takes_a_quick_gpu_and_not_a_slow_one(visitor):
    choose(visitor, "on")
    choose(visitor, "off")
    visitor.page.evaluate(f"{AS_HARDWARE}; {UNSENT}; {AS_SLOW}")
    choose(visitor, "auto")
    expect_refusal(visitor, "The GPU is too slow.")
    choose(visitor, "off")
    visitor.page.evaluate(AS_QUICK)
    visitor.control("Draw on the GPU").select_option("auto")
    expect(readout(visitor)).to_contain_text("drawn on the GPU")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (
            "swap(GPUQueue, 'submit', { value() { throw new TypeError('no') } })",
            "could not be used",
        ),
        ("void device.createBuffer({ size: 4, usage: 0 })", "made an error"),
        ("device.destroy()", "was lost"),
    ],
    ids=["exception", "error", "lost"],
)
def test_a_fault_goes_back_to_the_workers_picture_with_nothing_lost(visitor, fault, reason):
    choose(visitor, "off")
    choose(visitor, "on")
    visitor.run("world.fill('sand', 10, 50, 30, 10)")
    visitor.page.evaluate(fault)
    visitor.run("world.fill('stone', 70, 50, 30, 10)")
    expect_refusal(visitor, f"The GPU {reason}.")
    assert abs(visitor.picture() - reference(visitor)).max() <= 1
    assert visitor.count("sand") == visitor.count("stone") == 300


def test_a_gpu_that_draws_wrongly_is_refused_even_when_forced(visitor):
    choose(visitor, "off")
    visitor.page.evaluate("window.device?.destroy()")
    visitor.page.evaluate("swap(GPUComputePassEncoder, 'dispatchWorkgroups', { value() {} })")
    visitor.control("Draw on the GPU").select_option("on")
    expect_refusal(visitor, "The GPU drew a test picture wrongly.")


def test_the_switch_is_remembered_for_the_next_playground_which_may_be_an_embed(visitor, site):
    choose(visitor, "off")
    choose(visitor, "on")
    visitor.page.evaluate(EMBED, site)
    expect(visitor.page.locator("#post .readout")).to_contain_text("drawn on the GPU")
    visitor.page.evaluate("post.remove()")


def test_without_webgpu_there_is_no_switch_and_nothing_is_loaded(browser, site):
    with browser.new_context(**DEVICE, service_workers="block") as profile:
        visitor, asked = Visitor(profile.new_page()), []
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.page.add_init_script("delete Navigator.prototype.gpu")
        visitor.open(site).press("World")
        expect(visitor.control("No flashes")).to_be_visible()
        assert not visitor.control("Draw on the GPU").count()
        assert visitor.picture().any()
        assert asked
        assert not [url for url in asked if re.search("/web/(gpu/|choice-|device-)", url)]
        assert not visitor.errors
