"""Gives the creatures their turns. A built site has them compiled, and loads no compiler here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...grid.catalog import MATERIALS
from ...grid.creatures import NOTICE
from ...grid.state import Grid
from ...kernel.interpreter import interpreted
from ..sweep import sweep
from ..turn import Turn

COMPILED = Path(__file__).with_name("compiled.wasm")  # only a built site has it


def sweeper(grid: Grid) -> Callable[[], object]:
    turn = Turn(grid.machine)
    for number, material in enumerate(MATERIALS):
        turn.rehearsals[number] = material.rule == NOTICE  # it never sleeps, so any number will do
    if grid.machine.compiled:
        return grid.machine.load_binary(_binary(), grid, turn)
    from ..walker import walk
    from .reading import joined

    return partial(interpreted(sweep), grid, turn, partial(walk, joined()))


def _binary() -> bytes:
    if COMPILED.exists():
        return COMPILED.read_bytes()
    from .reading import compiled

    return compiled()
