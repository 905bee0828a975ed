"""A person at the playground: they use controls by name, and look at the canvas."""

import base64
import io
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from particle_playground import World
from particle_playground.grid.catalog import MATERIALS
from particle_playground.studio.tools import FAMILIES

PATIENCE_MS = 90_000  # only a failing test ever waits this long
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
OPENERS = {each.name.capitalize(): f"{each.group} group" for each in MATERIALS if each.group}
OPENERS |= dict.fromkeys(FAMILIES, "Tools")
UNDER_MORE = "Redo", "Step", "Clear", "Sound", "World", "Code", "Send fireworks"
SAVED = """async () => {
    const main = document.querySelector("script[src$='main.js']").src;
    const { shelf } = await import(new URL("storage/shelf.js", main));
    const hex = (data) => Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return (await shelf.all()).filter((scene) => !scene.isUntouched).map(({ data }) => hex(data));
}"""

# The middle of each button that lies wholly in the window, with nothing over it.
TAPPABLE = """(part) => Object.fromEntries([...part.querySelectorAll("button")].flatMap((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 1, y], [right - 1, y], [x, top + 1], [x, bottom - 1]];
    const isClear = edges.every((edge) => each.contains(document.elementFromPoint(...edge)));
    return isClear ? [[each.ariaLabel ?? each.textContent, [x, y]]] : [];
}))"""


@lru_cache(maxsize=32)  # a wait looks at the same ones again and again
def _loaded(data):
    return World.load(bytes.fromhex(data))


def pixels_of(canvas):
    """As an array [y, x, RGBA]."""
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    with Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))) as image:
        return np.array(image.convert("RGBA"))


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.canvas = page.get_by_label("Playground", exact=True)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def open(self, address):
        self.page.goto(address)
        return self.ready()

    def ready(self):
        self.page.locator(".curtain").wait_for(state="attached")
        self.page.locator(".curtain progress").wait_for(state="hidden")
        assert not self.page.locator(".curtain").is_visible(), self.page.inner_text(".curtain")
        return self

    def run(self, python):
        return self.page.evaluate("python => playground.run(python)", python)

    def until(self, python):
        """Wait for a Python expression to be true."""
        self.page.evaluate(
            """async ([python, patience]) => {
                const deadline = performance.now() + patience;
                while (!(await playground.run(`bool(${python})`))) {
                    if (performance.now() > deadline) throw new Error(`never true: ${python}`);
                    await new Promise((go) => setTimeout(go, 40));
                }
            }""",
            [python, PATIENCE_MS],
        )

    def step(self, ticks):
        self.page.evaluate("ticks => playground.step(ticks)", ticks)

    def start_afresh(self, python="", size=(320, 180)):
        """A paused, empty world, which `python` may then fill."""
        self.page.evaluate("playground.pause()")
        self.run(f"world = World{size}\n{python}\nNone")
        return self

    def count(self, material):
        return self.run(f"world.count({material!r})")

    def mask(self, material):
        """It comes as text, since Playwright takes seconds over a list with an item a cell."""
        python = f"world.height, world.mask({material!r}).tobytes().hex()"
        height, cells = self.run(python)
        return np.frombuffer(bytes.fromhex(cells), bool).reshape(height, -1)

    def saved(self):
        """The worlds that the browser's store has cards for, last edited first."""
        return [_loaded(data) for data in self.page.evaluate(SAVED)]

    def until_saved(self, material, amount):
        for _ in range(PATIENCE_MS // 150):
            if any(world.count(material) == amount for world in self.saved()):
                return
            self.page.wait_for_timeout(150)
        raise AssertionError(f"a world with {amount} of {material} was never saved")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def reach(self, name):
        """A button, after the one tap that it takes if it is in a tray, or under More."""
        button, opener = self.button(name), "More" if name in UNDER_MORE else OPENERS.get(name)
        if opener and not button.is_visible() and self.button(opener).is_visible():
            self.button(opener).click()
        return button

    def press(self, *names):
        for name in names:
            self.reach(name).click()

    def tappable(self, selector):
        """Where the buttons of a part of the page are, by name, if they need no scrolling."""
        return self.page.locator(selector).evaluate(TAPPABLE)

    def control(self, name):
        return self.page.get_by_label(name, exact=True).locator("visible=true")

    def slide(self, name, value):
        self.page.get_by_role("slider", name=name, exact=True).fill(str(value))

    def spots(self, *cells):
        """Where the middles of some cells are in the window."""
        width, height = self.run("world.width, world.height")
        box = self.canvas.bounding_box()
        return [
            (
                box["x"] + (x + 0.5) / width * box["width"],
                box["y"] + (y + 0.5) / height * box["height"],
            )
            for x, y in cells
        ]

    def drag(self, *cells, release=True):
        """One cell is a click."""
        first, *rest = self.spots(*cells)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for spot in rest:
            self.page.mouse.move(*spot)
        if release:
            self.page.mouse.up()

    def violations(self):
        """What axe-core objects to on the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]]

    def picture(self):
        """The canvas as an array of colours, [y, x, 3], with one entry for each cell."""
        size = self.run("world.width, world.height")
        image = Image.fromarray(pixels_of(self.canvas)).convert("RGB")
        return np.array(image.resize(size, Image.Resampling.BOX), int)


class Fingers:
    """Real touches, several at once, which Playwright's own touchscreen cannot make."""

    def __init__(self, page):
        self._screen = page.context.new_cdp_session(page)

    def touch(self, phase, spots=()):
        points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(spots)]
        event = {"type": f"touch{phase}", "touchPoints": points}
        self._screen.send("Input.dispatchTouchEvent", event)

    def sweep(self, moments):
        """Each moment is a spot in the window for each finger."""
        self.touch("Start", moments[0])
        for spots in moments[1:]:
            self.touch("Move", spots)
        self.touch("End")
