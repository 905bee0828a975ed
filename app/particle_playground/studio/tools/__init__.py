"""The tools, in the order of the dock."""

from . import (
    attracting,
    blowing,
    climate,
    dropping,
    loosening,
    painting,
    piping,
    pushing,
    selecting,
    throwing,
    wiring,
)
from .base import Tool

FAMILIES: dict[str, tuple[type[Tool], ...]] = {
    "Paint": painting.TOOLS,
    "Motion": (pushing.Push, *dropping.TOOLS, *loosening.TOOLS),
    "Fireworks": (throwing.Launch,),
    "Particles": (throwing.Emit, throwing.Pin, *attracting.TOOLS),
    "Heat": climate.HEAT_TOOLS,
    "Wind": (*climate.WIND_TOOLS, *blowing.TOOLS),
    "Plumbing": piping.TOOLS,
    "Circuits": wiring.TOOLS,
    "Arrange": selecting.TOOLS,
}
TOOLS = {tool.name(): tool for family in FAMILIES.values() for tool in family}
