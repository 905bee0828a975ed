"""The grid: one grain and a pile, and the valley in which the next chapters are shot too."""

import math
from collections.abc import Generator

import numpy as np

from .stage import Action, Mark, Stage, over, ticks

# These lines are from `take_turn` in grid/sweep.py and `pile` in grid/powders.py, run together.
RULE = """\
if here.look(0, 1).is_empty:
    drop(here)
elif way := downhill(here):
    tumble(here, way)
else:
    {}(here)"""
ASK_BELOW, FALL, ASK_DIAGONALS, SLIDE, OTHERWISE, REST = range(6)

VALLEY_CELLS, BANK_CELLS, BANK_HEIGHT = 40, 30, 36  # the floor's half-width, and each side
PILE_HEIGHT, POOL_DEPTH = 22, 25
DROP_CELLS, SETTLING_TICKS = 5, 8
GLANCE_SECONDS = 0.3  # on each line of the rule


def valley(stage: Stage) -> None:
    for x in range(stage.world.width):
        beyond = abs(x - stage.middle) - VALLEY_CELLS
        if beyond > 0:
            rise = math.sin(min(beyond / BANK_CELLS, 1) * math.pi / 2) ** 2
            height = round(rise * (BANK_HEIGHT + 2.5 * math.sin(x / 13) + math.sin(x / 4.7)))
            stage.world.fill("stone", x, stage.ground - height, 1, height)


def heap(stage: Stage, height: int, slope: float) -> None:
    for row in range(height):
        half = int((height - row - 1) / slope)
        stage.world.fill("sand", stage.middle - half, stage.ground - 1 - row, 2 * half + 1, 1)


def valley_with_grains(stage: Stage) -> None:
    valley(stage)
    stage.world.fill("sand", stage.middle - 2, stage.ground - 1, 3, 1)


def valley_with_pile(stage: Stage) -> None:
    valley(stage)
    heap(stage, PILE_HEIGHT, slope=0.72)


def valley_with_pool(stage: Stage) -> None:
    stage.world.fill("water", 0, stage.ground - POOL_DEPTH, stage.world.width, POOL_DEPTH)
    valley_with_pile(stage)
    stage.world.step(SETTLING_TICKS)


def _close_up(stage: Stage) -> float:
    return stage.zoom_to_fit(6, DROP_CELLS + 0.9)


def whole_pile(stage: Stage) -> float:
    return stage.zoom_to_fit(92, 62)


def whole_valley(stage: Stage) -> float:
    return stage.zoom_to_fit(136, 100)


def one_grain(stage: Stage) -> Action:
    world = stage.world
    world.gravity = 0.01  # so that the grain gathers no speed,
    world.step(-world.tick % 4)  # and because even a slow one drops two cells in every fourth tick
    x, y = stage.middle, stage.ground - DROP_CELLS
    world.fill("sand", x, y, 1, 1)
    stage.say("Sand works another way. Look closely: it lives on a grid.", RULE.format("rest"))
    for share in over(3.4):
        stage.dolly(whole_valley(stage), _close_up(stage), share * 1.4)
        _outline(stage, x, y)
        yield

    stage.say("This grain sees only its neighbours. Step it, one tick at a time.")
    stage.turn = "Step the grain"
    _outline(stage, x, y, *(_neighbour(x, y, side, "unasked") for side in (-1, 0, 1)))
    outcome = FALL
    while outcome != REST:
        yield from stage.wait_for_reader()
        x, y, outcome = yield from _step_grain(stage, x, y)
    stage.turn = ""
    yield from stage.hold(2)


def _step_grain(stage: Stage, x: int, y: int) -> Generator[None, None, tuple[int, int, int]]:
    """Light each question that the rule asks, then let the engine move the grain."""
    world, stage.notes = stage.world, {}
    is_empty, sand = world.mask("empty")[y + 1], world.mask("sand")
    for line, columns in ((ASK_BELOW, [x]), (ASK_DIAGONALS, [x - 1, x + 1])):
        has_room = bool(is_empty[columns].any())
        stage.lit, stage.notes[line] = [line], str(has_room)
        _outline(
            stage,
            x,
            y,
            *(_neighbour(x, y, at - x, "yes" if is_empty[at] else "no") for at in columns),
        )
        yield from stage.hold(GLANCE_SECONDS)
        if has_room:
            break

    world.step()
    arrived = np.argwhere(world.mask("sand") & ~sand).tolist()
    to_y, to_x = arrived[0] if arrived else (y, x)
    outcome = REST if not arrived else FALL if to_x == x else SLIDE
    stage.lit = [outcome]
    stage.say(
        {
            FALL: "Nothing below, so it falls. Step again.",
            SLIDE: "Blocked below, but a diagonal is free: it slides.",
            REST: "Nowhere left to go, so it rests.",
        }[outcome]
    )
    path = [[x + 0.5, y + 0.3], [(x + to_x + 1) / 2, to_y]]
    moved: list[Mark] = [{"kind": "step", "tone": "grain", "points": path}] if arrived else []
    _outline(stage, to_x, to_y, *moved)
    yield from stage.hold(GLANCE_SECONDS)
    return to_x, to_y, outcome


def _cell(x: int, y: int, tone: str) -> Mark:
    return {"kind": "box", "tone": tone, "points": [[x, y], [x + 1, y + 1]]}


def _neighbour(x: int, y: int, side: int, tone: str) -> Mark:
    return _cell(x + side, y + 1, tone) | {"text": "diagonal" if side else "below"}


def _outline(stage: Stage, x: int, y: int, *others: Mark) -> None:
    grid: Mark = {"kind": "grid", "tone": "cells", "points": [[0, 0], [1, 1]]}
    stage.marks = [grid, *others, _cell(x, y, "grain")]


def pile(stage: Stage) -> Action:
    stage.world.gravity = 160
    stage.say("Now give every grain that same small rule.", RULE.format("rest"))
    stage.lit = [FALL, SLIDE, REST]
    for tick, share in enumerate(over(5.5)):
        if tick == len(ticks(2.5)):
            stage.say("Nobody drew this slope. It comes out of the rule.")
        stage.dolly(_close_up(stage), whole_pile(stage), share * 2)
        if share < 0.78:
            pour(stage, "sand", stage.middle, each_tick=0.4 + 5.7 * share)
        stage.world.step()
        stage.facts = {"grains": f"{stage.world.count('sand'):,}"}
        yield


def pour(stage: Stage, material: str, x: int, each_tick: float) -> None:
    """A loose stream, from just above the clearing."""
    dice = stage.world.system.dice
    y = stage.ground - int(min(stage.ground / stage.zoom + 2, 130))
    for _ in range(int(each_tick + dice.between(0, 1))):
        across = dice.between(-each_tick, each_tick) * 0.6
        stage.world.fill(material, x + round(across), max(y - dice.below(14), 0), 1, 1)
