"""The Web Worker's entry. It carries messages between the page and a session for each world."""

import gc
import json
import traceback
from typing import TYPE_CHECKING, Any

import js
from numpy.typing import NDArray
from pyodide.ffi import create_proxy, to_js

from .studio.session import Session
from .studio.transcript import ScriptError

if TYPE_CHECKING:
    from .lesson.projector import Projector

sessions: "dict[int, Session | Projector]" = {}


def _session_for(first_request: str) -> "Session | Projector":
    if first_request != "lesson":
        return Session(js.alarm, has_webgpu=hasattr(getattr(js, "navigator", None), "gpu"))
    from .lesson.projector import Projector  # only now, so that start-up does not pay for it

    return Projector()


def _end_to_end(arrays: list[NDArray[Any]], lent: Any) -> Any:
    """In the buffer that the page has lent, or in a new one with room to grow."""
    size, at = sum(array.nbytes for array in arrays), 0
    buffer = lent if lent and lent.length >= size else js.Uint8ClampedArray.new(size * 3 // 2)
    for array in arrays:
        if array.size:
            buffer.subarray(at, at + array.nbytes).assign(array.reshape(-1).view("B"))
            at += array.nbytes
    return buffer


def answer(event: Any) -> None:
    message = event.data
    world, number, commands, request, arguments = json.loads(message.json)
    if request == "close":
        sessions.pop(world, None)
        gc.collect()
        js.postMessage(to_js({"reply": number}))
        return
    reply: dict[str, object] = {"reply": number}
    transfers = []
    try:
        if message.data is not None:
            arguments.append(message.data.to_bytes())
        session = sessions.get(world) or sessions.setdefault(world, _session_for(request))
        reply["result"] = session.handle(commands, request, arguments)
        pixels, canvas = session.pixels, message.pixels
        if pixels is not None:
            if not canvas or canvas.length != pixels.size:
                canvas = js.Uint8ClampedArray.new(pixels.size)
            canvas.assign(pixels.reshape(-1))
            reply["width"] = pixels.shape[1]
        elif isinstance(session, Session) and session.layers:
            canvas = _end_to_end([*session.layers.arrays.values()], canvas)
        if canvas:
            reply["pixels"] = canvas
            transfers.append(canvas.buffer)
    except (ValueError, ScriptError) as error:
        reply["error"] = str(error)
    except MemoryError:
        reply["error"] = "There is not enough memory for that."
    except Exception as error:
        traceback.print_exc()
        reply["error"] = f"{type(error).__name__}: {error}"
    js.postMessage(to_js(reply, create_pyproxies=False), to_js(transfers))


def listen(worker: Any) -> None:
    worker.onmessage = js.inTurn(create_proxy(answer))
    js.postMessage(to_js({"reply": 0}))
