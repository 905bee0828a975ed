"""Odd files that are opened, and what a recorded video shows when it is played."""

import base64
import io
import time

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'
SQUARE = '<rect x="5" y="5" width="10" height="10"/>'
PLAY = """async (base64) => {
    const video = Object.assign(document.createElement("video"), { muted: true, playbackRate: 4 });
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const event = (name) => new Promise((resolve, reject) => {
        video.addEventListener(name, resolve);
        video.addEventListener("error", () => reject(new Error(video.error.message)));
    });
    const middle = () => {
        const context = new OffscreenCanvas(9, 9).getContext("2d");
        context.drawImage(video, 0, 0, 9, 9);
        return [...context.getImageData(4, 4, 1, 1).data];
    };
    video.src = URL.createObjectURL(new Blob([bytes]));
    await Promise.all([event("ended"), video.play()]);
    return { width: video.videoWidth, last: middle() };
}"""
# As in Chromium on a busy machine: what is encoded comes late, and stopping drops the rest.
FALL_BEHIND = """() => {
    const Usual = MediaRecorder;
    window.MediaRecorder = class extends Usual {
        constructor(...details) {
            super(...details);
            window.MediaRecorder = Usual;
            this.addEventListener("dataavailable", (event) => {
                if (!event.isTrusted) return;
                event.stopImmediatePropagation();
                const late = new BlobEvent(event.type, { data: event.data });
                setTimeout(() => this.state === "recording" && this.dispatchEvent(late), 2000);
            });
        }
        start() { super.start(100); }
    };
}"""


@pytest.fixture
def visitor(visitor):
    visitor.press("Scenes")
    yield visitor
    visitor.press("Scenes")


def choose(visitor, name, kind, data):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Open")
    chooser.value.set_files({"name": name, "mimeType": kind, "buffer": data})


def png(image):
    file = io.BytesIO()
    image.save(file, "png")
    return file.getvalue()


def stop(visitor):
    with visitor.page.expect_download() as download:
        visitor.press("Stop recording")
    expect(visitor.button("Stop recording")).to_be_hidden()
    return download.value.path().read_bytes()


def decoded(data, **track):
    with av.open(io.BytesIO(data)) as video:
        return list(video.decode(**track))


def stop_and_play(visitor):
    data = stop(visitor)
    return visitor.page.evaluate(PLAY, base64.b64encode(data).decode()) | {"data": data}


@pytest.mark.parametrize("name", ["nothing.playground", "nothing.json"])
def test_an_empty_file_is_called_empty(visitor, name):
    choose(visitor, name, "", b"")
    expect(visitor.page.get_by_text(f"{name} is empty.")).to_be_visible()


def test_a_black_logo_on_a_clear_ground_becomes_cells(visitor):
    logo = Image.new("RGBA", (20, 20))
    logo.paste("black", (5, 5, 15, 15))
    choose(visitor, "logo.png", "image/png", png(logo))
    visitor.until("(~world.mask('empty')).sum() == 90 * 90")


@pytest.mark.parametrize("size", ['viewBox="0 0 20 20"', 'width="20" height="20"'])
def test_an_svg_becomes_cells_and_runs_nothing(visitor, size):
    script = "<script>top.hasRun = true</script>"
    choose(visitor, "logo.svg", "image/svg+xml", SVG.format(size, SQUARE + script).encode())
    visitor.until("(~world.mask('empty')).sum() == 90 * 90")
    assert not visitor.page.evaluate("window.hasRun")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(png(Image.new("RGBA", (9, 9))), "makes no cells"), (b"junk", "is not a picture")],
    ids=["clear", "junk"],
)
def test_a_useless_picture_is_refused_and_the_world_plays_on(visitor, data, cause):
    visitor.press("Play")
    choose(visitor, "odd.png", "image/png", data)
    expect(visitor.page.get_by_text(cause)).to_be_visible()
    expect(visitor.button("Pause")).to_be_visible()


def test_a_video_of_a_paused_scene_plays_even_if_stopped_at_once(visitor):
    visitor.run("world.fill('lava', 0, 0, 320, 180)")
    visitor.press("Record a video")
    video = stop_and_play(visitor)
    red, _, blue, _ = video["last"]
    assert video["width"] == 640
    with av.open(io.BytesIO(video["data"])) as file:
        assert file.duration / av.time_base == list(file.decode(video=0))[-1].time >= 1
    assert red > 180 > 100 > blue


def test_a_picture_is_saved_and_a_video_has_sound_and_keeps_its_ending(visitor):
    visitor.run("world.fill('lava', 0, 150, 320, 30); world.show = True")
    with visitor.page.expect_download() as download:
        visitor.press("Save a picture")
    with Image.open(download.value.path()) as picture:
        assert picture.size == (640, 360)
        red, _, blue = np.array(picture.convert("RGB"))[310:].mean(axis=(0, 1))
        assert red > 180 > 80 > blue
    visitor.press("Record a video", "Play")
    visitor.until("world.tick > 100")
    visitor.run("world.fill('lava', 0, 0, 320, 180)")
    video = stop_and_play(visitor)
    red, _, blue, _ = video["last"]
    assert red > 180 > 100 > blue
    assert b"V_VP" in video["data"]
    assert b"A_OPUS" in video["data"]
    assert len(video["data"]) > 10_000


def test_a_video_keeps_its_ending_when_the_encoder_is_far_behind(visitor):
    visitor.page.evaluate(FALL_BEHIND)
    visitor.press("Record a video")
    visitor.run("world.fill('lava', 0, 0, 320, 180)")
    red, _, blue = decoded(stop(visitor), video=0)[-1].to_ndarray(format="rgb24").mean(axis=(0, 1))
    assert red > 180 > 100 > blue


def test_the_sound_goes_on_to_the_end_after_the_last_bang_is_forgotten(visitor):
    visitor.press("Record a video", "Play")
    began = time.monotonic()
    visitor.run("world.blast(160, 90)")
    visitor.until("world.tick > 150")
    for _ in range(3):
        visitor.page.request_gc()
    visitor.until("world.tick > 180")
    seconds = time.monotonic() - began
    sound = decoded(stop(visitor), audio=0)
    assert max(abs(frame.to_ndarray()).max() for frame in sound) > 0.05
    assert sound[-1].time > seconds
