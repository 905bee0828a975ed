"""What the read-out says of the cell under the pointer."""

import math

from ..grid.material import Phase
from ..simulation.readings import AirReadings
from .studio import Studio


def probe(studio: Studio) -> dict[str, object] | None:
    if not studio.hover or studio.sky:
        return None
    (x, y), matter = studio.cell_at(studio.hover), studio.world.matter
    window = slice(y, y + 1), slice(x, x + 1)
    material = matter.materials[studio.material_at(studio.hover)]
    found: dict[str, object] = {
        "material": "air" if material.name == "empty" else material.name,
        "celsius": round(matter.celsius(window).item()),
    }
    if matter.piece[y, x]:
        found["material"] = f"loose {material.name}"
    if studio.world.simulation.circuits.powered(window).item():
        found["material"] = f"powered {found['material']}"
    if material.phase <= Phase.GAS:
        air = AirReadings(studio.world.simulation, window)
        vx, vy = air.vx.item(), air.vy.item()
        found["air"] = {
            "speed": round(math.hypot(vx, vy)),
            "direction": round(math.degrees(math.atan2(-vy, vx))) % 360,
            "pressure": round(air.pressure.item(), 1),
        }
    return found
