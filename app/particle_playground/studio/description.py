"""What the page needs in order to build its palette, tools and sliders."""

from collections.abc import Sequence

from ..common.forces import FORCES
from ..common.settings import Options
from ..grid.material import Material, Phase
from ..particles.presets import PRESETS
from ..render.looks import PRESSURE, THERMAL, pressure_step, thermal_place
from ..scenes import gallery
from ..scenes.catalog import GROUPS
from .controls import CONTROLS, WORLD_SWITCHES
from .effect_editor import describe_fields
from .tools import FAMILIES

ERASER = {
    "name": "empty",
    "label": "Eraser",
    "description": "Rubs out materials, pipes, fixtures and wind.",
    "group": "Eraser",
    "phase": "air",
    "texture": "",
    "colors": [],
    "sprite": [],
}


def describe(materials: Sequence[Material]) -> dict[str, object]:
    shown = [each for each in materials if each.group]
    loose = tuple(each.name for each in shown if Phase.GAS <= each.phase <= Phase.POWDER)
    settings = {name: setting for name, (setting, _) in CONTROLS.items()} | FORCES | WORLD_SWITCHES
    settings["source.material"] = Options("Material", loose)
    notes = gallery()
    low, *_, high = map(pressure_step, PRESSURE)
    return {
        "materials": [ERASER, *map(_material, shown)],
        "byproducts": [_material(each) for each in materials[1:] if not each.group],
        "tools": [
            {
                "name": tool.name(),
                "family": family,
                "hint": tool.__doc__,
                "controls": tool.controls,
                "actions": tool.actions,
                "size": tool.size_control,
            }
            for family, tools in FAMILIES.items()
            for tool in tools
        ],
        "controls": [setting.describe(name) for name, setting in settings.items()],
        "forces": list(FORCES),
        "worldValues": [*FORCES, *WORLD_SWITCHES],
        "effectFields": describe_fields(),
        "presets": list(PRESETS),
        "thermal": [
            {"value": celsius, "color": color, "place": thermal_place(celsius)}
            for celsius, color in THERMAL.items()
        ],
        "pressure": [
            {"value": cells, "color": color, "place": (pressure_step(cells) - low) / (high - low)}
            for cells, color in PRESSURE.items()
        ],
        "gallery": [
            {"name": name, "group": group, "description": notes[name], **entry._asdict()}
            for group, scenes in GROUPS.items()
            for name, entry in scenes.items()
        ],
    }


def _material(material: Material) -> dict[str, object]:
    return {
        "name": material.name,
        "label": material.name.capitalize(),
        "description": material.description,
        "group": material.group,
        "phase": material.phase.name.lower(),
        "texture": material.texture,
        "colors": material.colors,
        "sprite": material.sprite[0] if material.sprite else (),
    }
