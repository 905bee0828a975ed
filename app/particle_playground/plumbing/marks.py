"""How fixtures show in the picture: one mark a cell."""

from enum import IntEnum, auto

from ..common.colors import packed


class Mark(IntEnum):
    NONE = 0
    PIPE = auto()
    RIM = auto()
    RIM_LIT = auto()
    RIM_SHADED = auto()
    FLANGE = auto()
    CASING = auto()
    SOURCE = auto()
    SOURCE_RIM = auto()
    SINK = auto()
    SINK_RIM = auto()
    HEATER = auto()
    HEATER_COIL = auto()
    COOLER = auto()
    COOLER_COIL = auto()
    METER = auto()
    PUMP = auto()
    PUMP_OFF = auto()
    ARROW = auto()
    VALVE = auto()
    VALVE_SHUT = auto()
    FAN = auto()
    FAN_BACK = auto()
    FAN_HUB = auto()
    HINGE = auto()
    HINGE_LIT = auto()
    FACE = auto()
    FACE_ON = auto()
    SENSOR = auto()
    SENSOR_ON = auto()
    THERMOSTAT = auto()
    THERMOSTAT_ON = auto()
    INVERTER = auto()
    INVERTER_ON = auto()
    DELAY = auto()
    DELAY_ON = auto()
    PULL_DARK = auto()
    PULL_DIM = auto()
    PULL_LIT = auto()
    PULL_BRIGHT = auto()
    REPEL_DARK = auto()
    REPEL_DIM = auto()
    REPEL_LIT = auto()
    REPEL_BRIGHT = auto()


# Each mark's colour, and how much of it shows over a material, out of 128.
_LOOKS = {
    Mark.NONE: ("#000000", 0),
    Mark.PIPE: ("#141b2e", 0),
    Mark.RIM: ("#8797b3", 118),
    Mark.RIM_LIT: ("#d3def0", 118),
    Mark.RIM_SHADED: ("#55627e", 118),
    Mark.FLANGE: ("#e0a860", 124),
    Mark.CASING: ("#222a3f", 120),
    Mark.SOURCE: ("#d6fff4", 40),
    Mark.SOURCE_RIM: ("#2fd6b0", 100),
    Mark.SINK: ("#0a0614", 116),
    Mark.SINK_RIM: ("#8f6be0", 100),
    Mark.HEATER: ("#c22f12", 104),
    Mark.HEATER_COIL: ("#ffb347", 112),
    Mark.COOLER: ("#2b7fd0", 104),
    Mark.COOLER_COIL: ("#d2f6ff", 112),
    Mark.METER: ("#ffd75e", 124),
    Mark.PUMP: ("#c08bff", 124),
    Mark.PUMP_OFF: ("#6b6184", 124),
    Mark.ARROW: ("#ffffff", 120),
    Mark.VALVE: ("#54e08a", 124),
    Mark.VALVE_SHUT: ("#ff4d5e", 124),
    Mark.FAN: ("#5fd4ff", 124),
    Mark.FAN_BACK: ("#2f6f9c", 124),
    Mark.FAN_HUB: ("#14263e", 70),
    Mark.HINGE: ("#e0a020", 126),
    Mark.HINGE_LIT: ("#ffec9e", 126),
    Mark.FACE: ("#141a2c", 126),
    Mark.FACE_ON: ("#1c8a4c", 126),
    Mark.SENSOR: ("#3f8fb0", 126),
    Mark.SENSOR_ON: ("#b8fff4", 126),
    Mark.THERMOSTAT: ("#a8603c", 126),
    Mark.THERMOSTAT_ON: ("#ffd070", 126),
    Mark.INVERTER: ("#8a4a86", 126),
    Mark.INVERTER_ON: ("#ff9ce8", 126),
    Mark.DELAY: ("#41699c", 126),
    Mark.DELAY_ON: ("#8fe4ff", 126),
    Mark.PULL_DARK: ("#1b1140", 120),
    Mark.PULL_DIM: ("#46309c", 124),
    Mark.PULL_LIT: ("#9170f5", 126),
    Mark.PULL_BRIGHT: ("#e4d8ff", 126),
    Mark.REPEL_DARK: ("#3a140e", 120),
    Mark.REPEL_DIM: ("#963618", 124),
    Mark.REPEL_LIT: ("#f5853a", 126),
    Mark.REPEL_BRIGHT: ("#ffe9c4", 126),
}
MARK_COLORS = [packed(_LOOKS[mark][0]) | _LOOKS[mark][1] << 24 for mark in Mark]
