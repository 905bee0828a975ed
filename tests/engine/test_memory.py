"""The worker when its WebAssembly memory grows, and when it runs out. Only Pyodide has either."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from particle_playground import World

pyodide_js = pytest.importorskip("pyodide_js")
MEGABYTE = 1 << 20


@pytest.fixture
def ask(monkeypatch):
    """Sends the worker a message as the page does, lending it each world's last picture."""
    from particle_playground import worker

    replies, lent = [], {}
    monkeypatch.setattr(worker, "sessions", {})
    monkeypatch.setattr(worker.js, "postMessage", lambda reply, _: replies.append(reply), False)

    def ask(world, request, *details, data=None, commands=()):
        text = json.dumps([world, 1, commands, request, details])
        data = data and worker.to_js(data)
        worker.answer(
            SimpleNamespace(data=SimpleNamespace(json=text, data=data, pixels=lent.get(world)))
        )
        reply = replies.pop()
        lent[world] = getattr(reply, "pixels", None)
        return reply

    return ask


def heap_bytes():
    return pyodide_js._module.memory.buffer.byteLength


def all_memory_but(megabytes):
    """Blocks that are never written to, so that the machine need not really have them."""
    spare, blocks = np.empty(megabytes * MEGABYTE, np.uint8), []
    for size in (256, 16, 1):
        with pytest.raises(MemoryError):  # noqa: PT012
            while True:
                blocks.append(np.empty(size * MEGABYTE, np.uint8))
    del spare
    return blocks


def picture_after(ask, world, ticks):
    ask(world, "step", ticks)
    return ask(world, "frame", None).pixels.to_bytes()


def test_the_frame_after_memory_has_grown_is_right(ask):
    for world in (1, 2):
        ask(world, "start", 160, 100)
        first = picture_after(ask, world, 20)
    expected, before = picture_after(ask, 1, 20), heap_bytes()
    blocks = []
    while heap_bytes() == before:
        blocks.append(np.empty(32 * MEGABYTE, np.uint8))
    assert picture_after(ask, 2, 20) == expected != first


def test_a_world_at_the_very_top_of_the_memory_runs_like_any_other(ask):
    ask(1, "start", 160, 100)
    blocks = all_memory_but(1)
    assert 0.9 * 2**31 < heap_bytes() <= 2**31
    blocks = [block for block in blocks if block.ctypes.data < 2**31 - 400 * MEGABYTE]
    ask(2, "start", 160, 100)
    assert picture_after(ask, 2, 20) == picture_after(ask, 1, 20)


@pytest.mark.parametrize("how", ["resize", "load"])
def test_a_world_that_does_not_fit_is_refused_and_the_current_one_stays(ask, how):
    """Memory runs out at each stage of opening it in turn, until there is enough."""
    size = [1920, 1080]
    details, data = (size, None) if how == "resize" else ([], World(*size).save())
    ask(1, "start", 160, 100)
    ask(1, "frame", None)
    before = ask(1, "save").result.to_bytes()
    for megabytes in range(16, 320, 6):
        blocks = all_memory_but(megabytes)
        reply = ask(1, how, *details, data=data)
        frame = ask(1, "frame", None)
        del blocks
        assert not hasattr(frame, "error"), f"with {megabytes} MB free"
        if not hasattr(reply, "error"):
            break
        assert "memory" in reply.error
        assert ask(1, "save").result.to_bytes() == before
    assert megabytes > 16
    assert frame.width == 1920
