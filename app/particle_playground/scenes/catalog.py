"""The gallery's groups, in their order, and what to try in each scene."""

from typing import NamedTuple

from ..common.shapes import Point


class Entry(NamedTuple):
    idea: str
    # Where a phone starts to look, in shares of the width and height. Upright, it sees 0.3 of the
    # width, and that should hold what the idea is about. Turned, it sees 0.7 of the height.
    focus: Point = 0.5, 0.5


GROUPS: dict[str, dict[str, Entry]] = {
    "Challenges": {
        "sink-the-boat": Entry("You have one charge."),
        "save-the-cabin": Entry("Stop the fire with two short cuts."),
        "hole-in-one": Entry("Land one of three balls in the basket."),
        "catch-the-spring": Entry("Fill the barrel with three gutters."),
        "fill-the-tank": Entry("Make water run uphill."),
        "light-the-lamps": Entry("Three lamps, and only three short wires."),
    },
    "Water": {
        "dam-break": Entry("Make more waves with Push, under Motion.", (0.83, 0.6)),
        "boats": Entry("Drop a stone crate on a deck.", (0.5, 0.6)),
        "water-mill": Entry("Tap the valve, and the wheel slows to a stop.", (0.47, 0.58)),
        "waterfall": Entry("Erase the sink, and the valley floods.", (0.56, 0.6)),
        "u-tube": Entry("Pour oil into one of the vessels.", (0.8, 0.55)),
        "diving-bell": Entry("Erase a hole in the bell, or in the jar."),
    },
    "Fire and wreckage": {
        "demolition": Entry("Finish the job with Blast, under Wind.", (0.42, 0.66)),
        "burning-bridge": Entry("Pour oil on the river, by the burning wreck.", (0.5, 0.52)),
        "volcano": Entry("Pour water on the lava.", (0.44, 0.45)),
        "forest-fire": Entry("Turn the wind round, under World.", (0.17, 0.6)),
        "foundry": Entry("Watch it in the thermal view, under Heat.", (0.23, 0.5)),
        "fuse-show": Entry("Cut the fuse, and light it somewhere else."),
    },
    "Pipes and pumps": {
        "fountain": Entry("Tap a pump to stop its jet.", (0.5, 0.6)),
        "siphon": Entry("Tap the valve, and then tap it again.", (0.57, 0.47)),
        "pressure-chamber": Entry("Erase a hole in the boiler's lid.", (0.32, 0.6)),
        "viscosity-race": Entry("Lay a heater on the cold flask's pipe."),
    },
    "Circuits": {
        "firing-line": Entry("Tap the switch.", (0.15, 0.55)),
        "water-tower": Entry("Cut the sensor's wire, and the tank overflows.", (0.44, 0.4)),
        "thermostat": Entry("Draw ice in the bath, and the heater comes on.", (0.5, 0.55)),
        "counter": Entry("Tap the clock's switch to stop the count.", (0.85, 0.55)),
    },
    "Wind and weather": {
        "wind-tunnel": Entry("Draw a wing in the stream.", (0.42, 0.47)),
        "chimney": Entry("Stir the smoke with Push, under Motion.", (0.55, 0.6)),
        "thunderstorm": Entry("Erase the lightning rod, and wait.", (0.77, 0.53)),
        "frozen-lake": Entry("Sprinkle salt on the ice.", (0.42, 0.66)),
        "hourglass": Entry("Erase a hole in the glass."),
    },
    "Life": {
        "terrarium": Entry("Let in some more rabbits.", (0.47, 0.62)),
        "ant-farm": Entry("Pour water into the nest.", (0.5, 0.45)),
        "garden": Entry("Sow seeds under the sprinklers.", (0.41, 0.6)),
    },
}

ENTRIES = {name: entry for group in GROUPS.values() for name, entry in group.items()}
