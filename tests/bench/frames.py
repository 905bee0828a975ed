"""Rounds that time whole frames, and what the page adds to them. This runs in the page's worker."""

import math
from functools import cache, partial

import js
import worlds
from timing import FINE, in_batches, tick_and_draw, timed

from particle_playground import World, storage
from particle_playground.editing import History
from particle_playground.render.renderer import View
from particle_playground.scenes import open_scene
from particle_playground.scenes.opening import opening
from particle_playground.studio.session import SAVING_SECONDS, Session
from particle_playground.studio.tools import FAMILIES, TOOLS

SURVEY_SECONDS = 36  # long enough for a show's finale
EVENTS_PER_SECOND = 125  # as a mouse sends them
PHONE_CELLS = 279, 523  # the world on a screen of 390×844


def settled_large():
    yield from in_batches(partial(tick_and_draw, worlds.landscape(1920, 1080), View()), 10)


def felling():
    """Whole frames, in which the crowns burn through and fall."""
    while True:
        world, most = worlds.breakable_forest(), 0
        world.draw(FINE)
        times = []
        for _ in range(20):
            times += timed(partial(tick_and_draw, world, FINE), 15)
            most = max(most, len(world.pieces))
        yield times
        assert most > 10, "nothing has fallen"


def finale(count=50_000):
    """Through a session, and as far as the buffer that goes back to the page."""
    session = Session()
    session._pace.record = lambda _: None  # or a slow machine would leave out the light
    world = session.studio.world = worlds.finale()
    canvas = js.Uint8ClampedArray.new(world.width * world.height * FINE.scale**2 * 4)

    def frame():
        session.handle([], "frame", [1 / 60])
        canvas.assign(session.pixels.reshape(-1))

    while True:
        yield timed(frame, 20, before=partial(worlds.keep_bursting, world, count))


def phone_opening():
    frame = partial(tick_and_draw, opening(*PHONE_CELLS), FINE)
    while True:
        yield timed(frame, 270)  # as long as two rockets take


def busiest(name):
    """Looks at a few frames in each second, and then replays the slowest second's start."""
    world, slowest, saved = open_scene(name), 0, None
    for _ in range(SURVEY_SECONDS // 2):
        cost = min(timed(partial(tick_and_draw, world, FINE), 4))
        if cost > slowest:
            slowest, saved = cost, storage.save(world.simulation, fast=True)
        world.step(116)
    while True:
        frame = partial(tick_and_draw, World.load(saved), FINE)
        frame()  # the first drawing of a world is of all its cells
        yield timed(frame, 20)


def autosave():
    """What it adds to each frame of the half second that the page gives it."""
    session = Session()
    world = session.studio.world = worlds.finale()
    while True:
        world.step(30)
        session.on_frame(None)
        times = timed(lambda: (session.on_thumbnail(), session.on_begin_save()), 1)
        times += timed(partial(session._saving.work, SAVING_SECONDS), 30)
        yield times + timed(session.on_finish_save, 1)


def remember():
    """The page tidies its history once a frame, and these strokes are a second apart."""
    world, history = worlds.finale(), History()

    def play():
        for _ in range(60):
            world.step()
            history.tidy()

    while True:
        yield timed(partial(history.remember, world), 4, before=play)


@cache
def saved_workshop():
    return storage.save(worlds.workshop().simulation, fast=True)


def dragging(tool, material):
    """Whole frames of a drag of one second along the pipes, from the press to the release."""
    path = [
        (90 + 460 * n / EVENTS_PER_SECOND, worlds.PIPE_HEIGHTS[0] + 100 * math.sin(n / 250) ** 2)
        for n in range(EVENTS_PER_SECOND + 1)
    ]
    path[-1] = path[-1][0], worlds.PIPE_HEIGHTS[1]
    is_of_pieces = TOOLS[tool] in FAMILIES["Motion"] and tool != "push"
    if is_of_pieces:  # a plank cannot cross the pipes
        path = [(x, 30 + (y - worlds.PIPE_HEIGHTS[0]) / 10) for x, y in path]
    frames = [[] for _ in range(61)]
    for n, point in enumerate(path):
        frames[n * 60 // EVENTS_PER_SECOND].append(["drag" if n else "press", 1, *point])
    frames += [[["release", 1]], [], []]
    copying = [["set", "tool", "select"], ["press", 1, 40, 30], ["drag", 1, 160, 110]]
    choices = [["set", "tool", tool], ["set", "material", material]]
    while True:
        session = Session()
        session._pace.record = lambda _: None
        session.studio.world = World.load(saved_workshop())
        if tool == "loosen":
            for x in range(100, 540, 40):
                session.studio.world.fill("wood", x, 20, 6, 30)
        session.handle([*copying, ["release", 1], ["act", "Copy"], *choices], "frame", [None])
        times = []
        for commands in frames:
            times += timed(partial(session.handle, commands, "frame", [1 / 60]), 1)
        assert session.studio.history.can_undo == TOOLS[tool].edits, "it was refused"
        yield times
