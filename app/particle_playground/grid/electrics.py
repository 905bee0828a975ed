"""The materials that circuits are built of. Their rules are in `charge`."""

from .material import Material, Phase, Trait

ELECTRIC = Trait.CONDUCTS, Trait.ELECTRIC

# fmt: off
ELECTRICS = (
    Material(
        "battery", "Powers whatever conducts and touches it. It never runs down.", "Electric",
        Phase.SOLID, ("#17703f", "#21914f", "#36b868"), "sheen", conductivity=0.005,
        traits=ELECTRIC, rule="charge.announce",
    ),
    Material(
        "wire", "Carries current. A pump, heater or fan that it touches runs only while it does.",
        "Electric", Phase.SOLID, ("#5e301c", "#7c4226", "#965434"), "sheen", conductivity=0.005,
        traits=(*ELECTRIC, Trait.SPLITS_WATER), rule="charge.announce",
    ),
    Material(
        "lamp", "Lights up its surroundings while it is powered.", "Electric", Phase.SOLID,
        ("#6b6850", "#8a8668", "#b8b494"), "sheen", conductivity=0.005, traits=ELECTRIC,
        rule="charge.shine",
    ),
    Material(
        "igniter", "Lights any fuel that touches it while it is powered.", "Electric", Phase.SOLID,
        ("#3a1418", "#b8363a"), "braid", conductivity=0.005, traits=ELECTRIC, rule="charge.kindle",
    ),
)
# fmt: on
