"""The materials of the foundry, the building site and the weather, and their reactions."""

from .material import Fuel, Material, Phase

# fmt: off
CHEMICALS = (
    Material(
        "ash", "What burnt wood leaves. It feeds plants.", "Powders", Phase.POWDER,
        ("#77747a", "#a19da0", "#cfcbc8"), density=1050, conductivity=0.01,
    ),
    Material(
        "hydrogen", "The lightest gas. It burns with a pop, back to steam.", "Gases", Phase.GAS,
        ("#8f86e8", "#c3b8ff"), "vapour", density=1, lift=0.9, conductivity=0.012,
        heat_capacity=1 / 16, cooling_seconds=1, fuel=Fuel(500, 1, 0.05, flames=1, blast_cells=3),
        acid_proof=True,
    ),
)
# fmt: on
