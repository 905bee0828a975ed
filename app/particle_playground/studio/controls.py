"""Every control on the page that is not a world's force or an effect's field, with its default."""

from typing import Any

from ..common.edges import EDGES
from ..common.pictures import Pictured
from ..common.scenery import BACKGROUND
from ..common.settings import Colors, Options, Setting, Slider, Switch, Text
from ..particles.shells import PATTERNS
from ..plumbing.components import Delay, Sensor, Thermostat
from ..plumbing.fixtures import Attractor, Cooler, Fan, Heater, Hinge, Pump, Source

FLAT_OUT = "as fast as it goes"  # it has no limit; its number is what flashes are slowed by
SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, FLAT_OUT: 32}
OWN_SHELL = "your effect"  # whichever the effect editor shows
PIECE_MATERIAL = Options("Material", ("wood", "stone", "metal", "glass", "ice"))

CONTROLS: dict[str, tuple[Setting, Any]] = {
    "size": (Slider("Brush size", 0, 60, 1, "cells"), 6),
    "replace": (Switch("Replace only"), False),
    "filled": (Switch("Filled"), True),
    "snap": (Switch("Snap (or hold Shift)"), False),
    "shift": (Switch("Shift is held"), False),
    "push.size": (Slider("Hand size", 2, 60, 1, "cells"), 16),
    "ball.size": (Slider("Ball size", 3, 40, 1, "cells"), 9),
    "ball.material": (PIECE_MATERIAL, "wood"),
    "crate.size": (Slider("Crate size", 3, 40, 1, "cells"), 11),
    "crate.material": (PIECE_MATERIAL, "wood"),
    "plank.size": (Slider("Plank size", 5, 120, 1, "cells"), 36),
    "plank.thickness": (Slider("Thickness", 2, 20, 1, "cells"), 5),
    "plank.material": (PIECE_MATERIAL, "wood"),
    "hinge.speed": (Hinge.settings["speed"], Hinge.speed),
    "zone.size": (Slider("Zone size", 4, 120, 1, "cells"), 28),
    "zone.strength": (Slider("Strength", 20, 800, 10, "cells/s²"), 260),
    "fan.size": (Slider("Fan size", 3, 30, 1, "cells"), 8),
    "fan.speed": (Fan.settings["speed"], Fan.speed),
    "fan.direction": (Fan.settings["direction"], Fan.direction),
    "attractor.strength": (Attractor.settings["strength"], Attractor.strength),
    "attractor.swirl": (Attractor.settings["swirl"], Attractor.swirl),
    "blast.size": (Slider("Blast size", 4, 60, 1, "cells"), 16),
    "pipe.size": (Slider("Pipe size", 0, 8, 1, "cells"), 2),
    "source.rate": (Source.settings["rate"], 60),
    "heater.temperature": (Heater.settings["temperature"], Heater.temperature),
    "cooler.temperature": (Cooler.settings["temperature"], Cooler.temperature),
    "pump.head": (Pump.settings["head"], Pump.head),
    "wire.size": (Slider("Wire size", 0, 4, 1, "cells"), 1),
    "sensor.percent": (Sensor.settings["percent"], Sensor.percent),
    "thermostat.temperature": (Thermostat.settings["temperature"], Thermostat.temperature),
    "delay.seconds": (Delay.settings["seconds"], Delay.seconds),
    "shell": (Pictured("Shell", (*PATTERNS, OWN_SHELL), side=64), "random"),
    "words": (Text("Words", 60), ""),
    "timeline": (Switch("Timeline"), False),
    "power": (Slider("Power", 0.05, 1, 0.05), 0.95),
    "colors": (Colors("Colour", most=2), ("#ffcc66",)),
    "random_colors": (Switch("Random colours"), True),
    "speed": (Options("Speed", tuple(SPEEDS)), "1×"),
    "view.exposure": (Switch("Long exposure"), False),
    "view.thermal": (Switch("Thermal view"), False),
    "view.air": (Switch("Air view"), False),
    "view.glow": (Switch("Glow"), True),
    "view.awake": (Switch("Show what is awake"), False),
    "view.gentle": (Switch("No flashes"), False),
    "space": (Switch("3D sky"), False),
    "gpu": (Options("Draw on the GPU", ("auto", "on", "off")), "auto"),
    "gpu.ticks": (Options("Simulate on the GPU", ("auto", "on", "off")), "auto"),
    # The page sets these two by itself; see web/gpu/choice.js.
    "gpu.in_use": (Switch("The GPU is in use"), False),
    "filming": (Switch("A video is being recorded"), False),
}

# The 3D sky launches its own rockets and has no cells, so these do nothing while it is shown.
FLAT_ONLY = (
    *("words", "timeline", "power", "colors", "random_colors", "show", "view.exposure"),
    *("background", "edges"),
    *("bounce", "viscosity", "breakable", "sleep", "view.thermal", "view.air", "view.awake"),
)

# Each of these views recolours the whole picture, so turning one on turns the other off.
RIVAL_VIEWS = {"view.thermal": "view.air", "view.air": "view.thermal"}

# These are attributes of the world itself, like its forces.
WORLD_SWITCHES: dict[str, Setting] = {
    "background": BACKGROUND,
    "breakable": Switch("Solids can break"),
    "edges": EDGES,
    "show": Switch("Automatic show"),
    "sleep": Switch("Sleep when still"),
}
