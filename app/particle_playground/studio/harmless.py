"""Which of the page's commands change nothing that would be saved."""

from typing import TYPE_CHECKING, Any

from .referee import LEAVE
from .tools import TOOLS

if TYPE_CHECKING:
    from .studio import Studio

HARMLESS_ACTIONS = (
    "Cancel",
    "Copy",
    "Paste",
    "Mirror",
    "Rotate",
    "Stop script",
    "Close charts",
    LEAVE,
)


def is_harmless(studio: "Studio", *command: Any) -> bool:
    match command:
        case ("leave" | "turn", *_):
            return True
        case ("press", *_):
            return not TOOLS[studio.values["tool"]].edits
        case ("drag" | "release" | "cancel", pointer, *_):
            return pointer not in studio.gestures or not studio.gestures[pointer].edits
        case ("set", name, _) if name.startswith(("effect.", "child.")):
            return not studio.effects.selected
        case ("set", name, _):
            return name in (*studio.values, "preset") and not studio.fixture_set_by(name)
        case ("act", "Reset effect"):
            return not studio.effects.selected
        case ("act", "Undo" | "Redo" as action):
            return not (studio.history.can_undo if action == "Undo" else studio.history.can_redo)
        case ("act", action):
            return action in HARMLESS_ACTIONS
    return False
