"""How fixtures show in the picture: one mark a cell."""

from enum import IntEnum

from ..colors import packed


class Mark(IntEnum):
    NONE = 0
    RIM = 1
    PIPE = 2
    SOURCE = 3
    SINK = 4
    HEATER = 5
    COOLER = 6
    METER = 7
    PUMP = 8
    PUMP_OFF = 9
    VALVE = 10
    VALVE_SHUT = 11


# Each mark's colour, and how much of it shows over a material, out of 128.
_LOOKS = {
    Mark.NONE: ("#000000", 0),
    Mark.RIM: ("#7f90ab", 104),
    Mark.PIPE: ("#1a2338", 0),
    Mark.SOURCE: ("#4fe3c1", 70),
    Mark.SINK: ("#3b1f5e", 110),
    Mark.HEATER: ("#ff5a2a", 84),
    Mark.COOLER: ("#7fe0ff", 84),
    Mark.METER: ("#ffd75e", 120),
    Mark.PUMP: ("#c08bff", 120),
    Mark.PUMP_OFF: ("#5d4a7d", 120),
    Mark.VALVE: ("#54e08a", 120),
    Mark.VALVE_SHUT: ("#ff4d5e", 120),
}
MARK_COLORS = [packed(_LOOKS[mark][0]) | _LOOKS[mark][1] << 24 for mark in Mark]
