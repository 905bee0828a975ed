"""A seeded monkey at the real page: it works whatever controls it can see, and the canvas.

.venv/bin/python tests/browser/page_monkey.py [seeds [first seed]]
"""

import random
import re
import sys
import tempfile
from pathlib import Path

from hosting import DESKTOP, PHONE, chromium, serving
from particle_playground.scenes import gallery
from particle_playground.site.build import build
from particle_playground.studio.tools import FAMILIES
from visitor import Visitor

LONG_RUN_SEEDS, LONG_RUN_MOVES = 8, 500
KEYS = [*" .[]+-0abeifmprst/?", "Escape", "Enter", "Tab", "ArrowLeft", "ArrowDown"]
CHORDS = [f"Control+{letter}" for letter in "zzzycxv"]
MAKING = [["Motion", tool] for tool in ("Ball", "Crate", "Plank", "Loosen")]
MEDDLING = [["Motion", "Push"], ["Motion", "Hinge"], ["Wind", "Blast"]]
TOOLS = [[family, tool.name().capitalize()] for family in FAMILIES for tool in FAMILIES[family]]
SCENES = [["Scenes", name.replace("-", " ").capitalize()] for name in gallery()]
# Python's refusals are sentences. Any other exception reaches the page under its class's name.
CRASH = re.compile(r"\b[A-Z]\w*(Error|Exception)\b|\bNaN\b|\bundefined\b")

# Gives the middle of a button to click, or sets some other control as its own widget would.
WORK_A_CONTROL = """([which, how]) => {
    const controls = [...document.querySelectorAll("button, input, select, summary")].filter(
        (each) => each.checkVisibility() && !each.disabled && !each.closest("[inert]"));
    const control = controls[Math.floor(which * controls.length)];
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const values = {
        range: () => Number(control.min) + how * (control.max - control.min),
        color: () => `#${Math.floor(how * 2 ** 24).toString(16).padStart(6, "0")}`,
        text: () => `<i>${how}`,
        "select-one": () => control.options[Math.floor(how * control.length)].value,
    };
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!values[control.type]) return [x + width / 2, y + height / 2];
    control.value = values[control.type]();
    for (const name of ["input", "change"]) {
        control.dispatchEvent(new Event(name, { bubbles: true }));
    }
}"""
TAKE_UP = """(names) => names.forEach((name) => [...document.querySelectorAll("button")]
    .find((each) => (each.ariaLabel ?? each.textContent) === name)?.click())"""
# The editor comes late, so a monkey's first try runs nothing.
RUN_AN_EXAMPLE = """(which) => {
    const picker = document.querySelector("[role=tabpanel]:not([hidden]) select");
    if (!picker?.length) return;
    picker.selectedIndex = Math.floor(which * picker.length);
    picker.dispatchEvent(new Event("change"));
    picker.parentNode.querySelector(".run").click();
}"""
WORDS_TO_THE_VISITOR = """() => [...document.querySelectorAll(".messages, .curtain, .sheet")]
    .map((each) => each.innerText).join()"""
IS_SOUND = """
import numpy
columns = world.particles.x, world.particles.vy, world.temperature
columns += tuple((each.x, each.y, each.vx, each.vy, each.spin) for each in world.pieces)
all(numpy.isfinite(column).all() for column in columns)
"""


class PageMonkey:
    def __init__(self, visitor, seed):
        self.visitor, self.page, self.dice = visitor, visitor.page, random.Random(seed)

    def play(self, moves):
        weights = {
            self.work_a_control: 12, self.drag: 6, self.press_a_key: 3, self.scroll: 1,
            self.use_pieces: 1, self.use_a_tool: 2, self.open_a_scene: 0.3, self.run_code: 0.5,
            self.record_a_launch: 0.2,
        }  # fmt: skip
        for move in range(1, moves + 1):
            self.dice.choices(list(weights), weights.values())[0]()
            words = self.page.evaluate(WORDS_TO_THE_VISITOR)
            assert not CRASH.search(words), f"move {move}: {words}"
            assert not self.visitor.errors, f"move {move}: {self.visitor.errors}"
            if move % 10 == 0:
                assert self.visitor.run(IS_SOUND)

    def spot(self):
        return [self.dice.uniform(0, side) for side in self.page.viewport_size.values()]

    def work_a_control(self):
        if spot := self.page.evaluate(WORK_A_CONTROL, [self.dice.random(), self.dice.random()]):
            self.page.mouse.click(*spot)

    def drag(self):
        mouse, button = self.page.mouse, self.dice.choice([*["left"] * 9, "middle"])
        mouse.move(*self.spot())
        mouse.down(button=button)
        for _ in range(self.dice.randrange(3)):
            mouse.move(*self.spot())
            if self.dice.random() < 0.1:
                self.press_a_key()
        mouse.up(button=button)

    def use_pieces(self):
        """Chance alone would seldom bring two tools to the same piece."""
        spot, mouse = self.spot(), self.page.mouse
        for tool in (self.dice.choice(MAKING), self.dice.choice(MEDDLING)):
            self.page.evaluate(TAKE_UP, tool)
            mouse.move(*spot)
            mouse.down()
            if "Push" in tool:
                mouse.move(*self.spot(), steps=3)
            mouse.up()

    def use_a_tool(self):
        self.page.evaluate(TAKE_UP, self.dice.choice(TOOLS))
        self.drag()

    def record_a_launch(self):
        self.page.evaluate(TAKE_UP, ["Record"])
        self.drag()

    def open_a_scene(self):
        self.page.evaluate(TAKE_UP, self.dice.choice(SCENES))

    def run_code(self):
        self.page.evaluate(TAKE_UP, ["Code", self.dice.choice(["Materials", "Script"])])
        self.page.evaluate(RUN_AN_EXAMPLE, self.dice.random())

    def press_a_key(self):
        self.page.keyboard.press(self.dice.choice(KEYS + CHORDS))

    def scroll(self):
        self.page.mouse.wheel(0, self.dice.uniform(-300, 300))


def long_run(seeds=LONG_RUN_SEEDS, first=0):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        build(Path(folder))
        with serving(Path(folder)) as site:
            for seed in range(first, first + seeds):
                with browser.new_context(**(DESKTOP, PHONE)[seed % 2]) as profile:
                    PageMonkey(Visitor(profile.new_page()).open(site), seed).play(LONG_RUN_MOVES)
                print(f"Seed {seed} made {LONG_RUN_MOVES} moves and broke nothing.", flush=True)


if __name__ == "__main__":
    long_run(*map(int, sys.argv[1:]))
