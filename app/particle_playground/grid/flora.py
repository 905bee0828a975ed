"""What a plant that grew from seed stands on, breathes out and leaves behind."""

from .material import Fuel, Life, Material, Phase, Structure, Trait

# fmt: off
FLORA = (
    Material(
        "root", "What a seed becomes. It draws water from the soil around, for the plant above.",
        "", Phase.SOLID, ("#6f8a3a", "#9aa552"), conductivity=0.008, fuel=Fuel(250, 0.06, 1.2),
        traits=(Trait.GROWS,), rule="roots.keep_alive", density=500,
        structure=Structure(2, "splinters", (5, 5)),
    ),
    Material(
        "straw", "A withered plant. It falls, and rots to a little soil.", "", Phase.POWDER,
        ("#8a6428", "#b98f3e", "#dcbc62"), density=300, lift=-0.3, conductivity=0.008,
        fuel=Fuel(230, 0.2, 0.6), life=Life(12, "soil", chance=0.06), rule="roots.droop",
    ),
    Material(
        "mist", "Water that a plant has breathed out. Under a roof it drips back down.", "",
        Phase.GAS, ("#bfdeee", "#9fc0d8"), "vapour", density=2, lift=0.7, conductivity=0.002,
        heat_capacity=1 / 32, cooling_seconds=0.6, life=Life(9, "water"), acid_proof=True,
        rule="roots.waft",
    ),
)
# fmt: on
