"""The gallery's groups, in their order, and what to try in each scene."""

GROUPS: dict[str, dict[str, str]] = {
    "Challenges": {
        "sink-the-boat": "You have one charge.",
        "save-the-cabin": "Stop the fire with two short cuts.",
        "hole-in-one": "Land one of three balls in the basket.",
        "catch-the-spring": "Fill the barrel with three gutters.",
        "fill-the-tank": "Make water run uphill.",
        "light-the-lamps": "Three lamps, and only three short wires.",
    },
    "Water": {
        "dam-break": "Draw a wall of stone in the flood's way.",
        "boats": "Drop a stone crate on a deck.",
        "water-mill": "Dam the stream, and the wheel stops.",
        "waterfall": "Erase the sink, and the valley floods.",
        "u-tube": "Pour oil into one of the vessels.",
        "diving-bell": "Erase a hole in the bell.",
    },
    "Fire and wreckage": {
        "demolition": "Finish the job with Blast, under Wind.",
        "burning-bridge": "Put the fire out before the train falls.",
        "volcano": "Pour water on the lava.",
        "forest-fire": "Turn the wind round, under World.",
        "foundry": "Watch it in the thermal view, under Heat.",
        "fuse-show": "Cut the fuse, and light it somewhere else.",
    },
    "Pipes and pumps": {
        "fountain": "Tap a pump to stop its jet.",
        "siphon": "Tap the valve, and then tap it again.",
        "pressure-chamber": "Erase the heater, and the fountain dies down.",
        "viscosity-race": "Lay a heater on the cold flask's pipe.",
    },
    "Circuits": {
        "firing-line": "Tap the switch.",
        "water-tower": "Cut the pump's wire, and the tank runs dry.",
        "thermostat": "Drop ice into the bath.",
        "counter": "Cut the clock's wire to stop the count.",
    },
    "Wind and weather": {
        "wind-tunnel": "Draw a wing in the stream.",
        "chimney": "Cap the chimney with stone.",
        "thunderstorm": "Give the pine a taller rod of metal.",
        "frozen-lake": "Sprinkle salt on the ice.",
        "hourglass": "Erase a hole in the glass.",
    },
    "Life": {
        "terrarium": "Let in some more rabbits.",
        "ant-farm": "Pour water into the nest.",
        "garden": "Sow seeds under the sprinklers.",
    },
}
