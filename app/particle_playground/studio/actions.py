"""What the page's buttons and keys do, by their names."""

from typing import TYPE_CHECKING

from ..common import checks
from ..editing import copy, erase, mirrored, rotated
from ..plumbing.fixtures import Hinge
from ..world import World
from .referee import LEAVE, TRY_AGAIN
from .tools import piping, selecting

if TYPE_CHECKING:
    from .studio import Studio


def act(studio: "Studio", action: str, *place: float) -> None:
    if action == "Cancel":
        for pointer in list(studio.gestures):
            studio.cancel(pointer)
        studio.let_go()
        studio.effects.stop()
    elif action == "Stop script":
        studio.world.live.stop()
    elif action == "Close charts":
        studio.world.plots.clear()
    elif action in (TRY_AGAIN, LEAVE):
        studio.referee.obey(action)
    elif action == piping.TURN_PUMP:
        piping.turn_pump(studio, checks.point("place", place))
    elif studio.sky and action == "Clear":
        studio.sky.clear()
    else:
        studio.set("space", False)  # so that nothing happens to the world unseen
        _act_on_world(studio, action)


def _act_on_world(studio: "Studio", action: str) -> None:
    match action:
        case "Undo":
            _travel(studio, studio.history.undo(studio.world))
        case "Redo":
            _travel(studio, studio.history.redo(studio.world))
        case "Clear":
            studio.remember()
            studio.effects.stop()
            studio.world.clear()
            studio.referee.obey(LEAVE)
            studio.world.breakable = studio.values["new.breakable"]
            studio.world.edges = studio.values["new.edges"]
            studio.let_go()
        case "Copy" | "Cut":
            if not studio.selection:
                raise ValueError("Drag round something with the Select tool first.")
            studio.clipboard.put(copy(studio.world, studio.selection))
            if action == "Cut":
                studio.remember()
                erase(studio.world, studio.selection)
            studio.take_up(selecting.Stamp)
        case "Paste" | "Mirror" | "Rotate":
            clip = studio.clipboard.get()
            if action != "Paste":
                studio.clipboard.put(mirrored(clip) if action == "Mirror" else rotated(clip))
            studio.take_up(selecting.Stamp)
        case "Reset effect":
            studio.remember_sliders(studio.effects.selected)
            studio.effects.reset()
        case "Remove emitter":
            if not studio.effects.selected:
                raise ValueError("Click an emitter first.")
            studio.remember()
            studio.remove_emitter(studio.effects.selected)
        case "Remove hinge":
            if not isinstance(studio.selected, Hinge):
                raise ValueError("Click a hinge first.")
            studio.remember()
            studio.selected.remove()
            studio.selected = None


def _travel(studio: "Studio", world: World | None) -> None:
    """What was selected stays so if it is still there, and the sliders follow it."""
    fixture, emitter = studio.selected, studio.effects.selected
    studio.adopt(world and _with_script(studio.world, world))
    for each in studio.world.plumbing.fixtures:
        if fixture and (each.kind, each.x, each.y) == (fixture.kind, fixture.x, fixture.y):
            studio.select(each)
    for pinned in studio.world.props.emitters:
        if emitter and (pinned.x, pinned.y) == (emitter.x, emitter.y):
            studio.effects.select(pinned)
    studio.referee.equip()


def _with_script(world: World, restored: World) -> World:
    """A script outlasts any Undo but that of its own run, and may hold the `World` itself."""
    if restored.live.run != world.live.run or not (world.live.is_running or world.plots):
        return restored
    world.simulation = restored.simulation
    vars(world).pop("renderer", None)
    return world
