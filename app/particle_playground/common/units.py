"""The units that every part shares."""

TICKS_PER_SECOND = 60
TICK_SECONDS = 1 / TICKS_PER_SECOND
