"""A line of text, drawn by the browser. A worker has a canvas of its own for this."""

import math
import unicodedata

import js
import numpy as np
from pyodide.ffi import to_js

from ..pictures import Pixels

FONT = 'bold {}px "Avenir Next", "Segoe UI", Roboto, system-ui, sans-serif'


def line_of(text: str, size: int) -> Pixels:
    canvas = js.OffscreenCanvas.new(1, 1)
    pen = canvas.getContext("2d", to_js({"willReadFrequently": True}))
    pen.font = FONT.format(size)
    canvas.width = width = math.ceil(pen.measureText(text).width) + 2 * size
    canvas.height = height = 3 * size
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    pen.direction = "ltr" if next(strong, "L") == "L" else "rtl"
    pen.font, pen.fillStyle, pen.textAlign = FONT.format(size), "#fff", "left"
    pen.fillText(text, size, 2 * size)
    data = pen.getImageData(0, 0, width, height).data.to_bytes()
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)
