"""The short reference that the page shows beside the editor: a snippet, and what it means."""

REFERENCE = {
    "Above a rule": {
        'color="#7fdc5a"': "or a list of colours",
        'phase="powder"': 'or "liquid", "gas", or "solid", which stays put',
        "density=1200": "water is 1000, sand 1600",
        "runniness=0.1": "from 0 to 1, for a liquid",
        "temperature=900": "°C when it is painted",
        "flammability=0.2": "from 0 to 1",
        "lifetime=3": "seconds until it vanishes",
        "glow=0.5": "it shines in its own colour",
        'sprite="11@11"': "a picture to draw for each cell: see the creatures",
        "@reaction(touching=WATER, becomes=MUD)": "also other_becomes and chance",
    },
    "Looking": {
        "cell.look(DOWN) == WATER": "UP, DOWN, LEFT, RIGHT, or DOWN + LEFT",
        'cell.phase(DOWN) == "liquid"': 'or "air", "gas", "powder" or "solid"',
        "cell.touches(FIRE)": "is it one of the eight neighbours?",
        "cell.count(WATER)": "how many of the eight it is",
        "cell.temperature": "in °C",
        "cell.counter_at(UP)": "a neighbour's counter",
        "cell.shade_at(UP)": "a neighbour's shade",
        "cell.x": "cells from the left",
        "cell.y": "cells from the top",
        "cell.tick": "the world's clock; 60 make a second",
    },
    "Doing": {
        "cell.move(DOWN)": "if that cell is empty; True if it did",
        "cell.swap(DOWN)": "trade places",
        "cell.become(STEAM)": "turn into something else",
        "cell.spawn(UP, SMOKE)": "fill an empty cell",
        "cell.convert(DOWN, ICE)": "change a neighbour",
        "cell.heat(10)": "add degrees, or take them away",
        "cell.counter += 1": "the cell's memory, from 0 to 255",
        "cell.shade += 1": "its colour, from 0 to 7; a sprite faces AROUND[cell.shade]",
    },
    "Luck": {
        "cell.chance(0.2)": "True one time in five",
        "cell.roll(6)": "from 1 to 6",
        "cell.pick(LEFT, RIGHT)": "one of them; try SIDES or AROUND too",
    },
}
