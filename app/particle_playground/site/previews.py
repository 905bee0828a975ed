"""The pictures that a chat or a feed shows with a link to the site, by its Open Graph tags."""

import html
import re
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

from ..scenes.greeting import MOODS, Greeting
from ..scenes.opening import opening
from .cache import Files, cached, digest, read_files
from .progress import announce

CELLS = 600, 315  # at two pixels each, the size that most feeds ask for
OPENING_TICKS, BURST_TICKS = 300, 120
PICTURE_TAG = re.compile(rb'(?<=<meta property="og:image" content=")')


def previews(engine: str) -> Files:
    return read_files(cached(f"pictures/{digest(Path(__file__), engine)}", _draw))


def _draw(folder: Path) -> None:
    announce("Drawing the previews of links")
    playground = opening(*CELLS)
    playground.step(OPENING_TICKS)
    colors = MOODS["celebration"].colors
    greeting = Greeting(CELLS, "For you", "celebration", colors, "still", gentle=False).world
    for x, shell in ((95, "chrysanthemum"), (505, "peony")):
        greeting.launch(x, 275, 140, shell, colors)
    greeting.step(BURST_TICKS)
    for name, world in (("preview", playground), ("greeting-preview", greeting)):
        Image.fromarray(world.render(2)).convert("RGB").save(folder / f"{name}.jpg", quality=88)


def site_address(text: str) -> str:
    """With the slash at its end that makes it a folder's."""
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"[?#\s]", text):
        raise ValueError(f"the address must be like https://example.org/playground/, not {text!r}")
    return text.removesuffix("index.html").removesuffix("/") + "/"


def hosted_at(address: str, files: Files) -> Files:
    """Open Graph wants a picture's whole address, which only the host can know."""
    start = html.escape(address).encode()
    return {
        name: PICTURE_TAG.sub(lambda _: start, content) if name.endswith(".html") else content
        for name, content in files.items()
    }
