"""The built-in materials and their reactions. The palette and docs/materials.md come from here."""

from .chemicals import CHEMICAL_REACTIONS, CHEMICALS, MELTS
from .creatures import CREATURES
from .electrics import ELECTRICS
from .flora import FLORA
from .material import (
    MAX_BUILT_IN_MATERIALS,
    Change,
    Fuel,
    Life,
    Material,
    Phase,
    Reaction,
    Structure,
    Trait,
)

GREENS = ("#1f6b3a", "#2c8a42", "#4cb04f", "#86d65c")
LEAFY = Structure(2, "splinters", (5, 5))
METALLIC = Trait.CONDUCTS, Trait.SPLITS_WATER

# fmt: off
MATERIALS = (
    Material(
        "empty", "Open air.", "", Phase.AIR, ("#000000",), density=0,
        conductivity=0.002, heat_capacity=1 / 32, cooling_seconds=0.6, acid_proof=True,
    ),
    Material(
        "sand", "Piles up, sinks in water, and melts to glass.", "Powders", Phase.POWDER,
        ("#cfa459", "#e2bc70", "#f3d591"), density=1600, when_hot=Change(800, "glass"),
    ),
    Material(
        "soil", "Soaks up water and keeps it for seeds.", "Powders", Phase.POWDER,
        ("#5b3d28", "#74502f", "#8a6340"), density=1500, repose=45, conductivity=0.015,
    ),
    Material(
        "salt", "Dissolves in water and melts ice.", "Powders", Phase.POWDER,
        ("#d9c9cc", "#f1e6e6", "#ffffff"), density=2100, repose=33,
    ),
    Material(
        "snow", "Drifts down on the wind, and thaws.", "Powders", Phase.POWDER,
        ("#c4d9f2", "#e4f0ff", "#ffffff"), density=300, lift=-0.4, celsius=-15,
        repose=52, conductivity=0.012, heat_capacity=8, cooling_seconds=25,
        when_hot=Change(0, "water", latent=12), traits=(Trait.FLUFFY,), rule="gases.flutter",
    ),
    Material(
        "seed", "Sprouts once it lies in water or on wet soil.", "Powders", Phase.POWDER,
        ("#8f9a3a", "#c2b860", "#e0d692"), density=1150, repose=27, conductivity=0.01,
        fuel=Fuel(280, 0.05, 0.8), rule="plants.sprout",
    ),
    Material(
        "water", "Finds its level, puts out fire, freezes and boils.", "Liquids", Phase.LIQUID,
        ("#2f8fe0", "#3799e8"), "liquid", conductivity=0.08, cooling_seconds=45, acid_proof=True,
        when_hot=Change(100, "steam", latent=100), when_cold=Change(0, "ice", latent=30),
        traits=(Trait.DOUSES, Trait.MOIST),
    ),
    Material(
        "oil", "Floats on water, and burns there.", "Liquids", Phase.LIQUID,
        ("#6a4a66", "#75526c"), "liquid", density=800, runniness=0.7, conductivity=0.005,
        fuel=Fuel(250, 0.12, 1.6, flames=0.9), traits=(Trait.FEEDS_WICKS,),
    ),
    Material(
        "honey", "As thick as the viscosity slider says, and runnier when warm.", "Liquids",
        Phase.LIQUID, ("#e89c1c", "#f2ab28"), "liquid", density=1400, runniness=None,
        conductivity=0.08, cooling_seconds=15,
    ),
    Material(
        "acid", "Eats through all but glass and wall, and is used up.", "Liquids", Phase.LIQUID,
        ("#8fe82a", "#b4f53c"), "liquid", density=1100, conductivity=0.06, acid_proof=True,
    ),
    Material(
        "lava", "Sets to stone, melts sand and lights what it meets.", "Liquids", Phase.LIQUID,
        ("#d8350b", "#ff7a1a", "#ffb43a"), "molten", density=2600, runniness=0.2, celsius=1400,
        conductivity=0.03, heat_capacity=5, cooling_seconds=90, acid_proof=True,
        when_cold=Change(700, "stone", latent=60),
    ),
    Material(
        "stone", "Heavy and strong. Only great heat melts it.", "Solids", Phase.SOLID,
        ("#565b69", "#6f7583", "#8a909c"), "rock", when_hot=Change(1500, "lava", latent=100),
        density=2600, structure=Structure(7),
    ),
    Material(
        "wood", "Light and strong, until it burns.", "Solids", Phase.SOLID,
        ("#63391d", "#86522a", "#a56c3a"), "fibre", conductivity=0.005,
        fuel=Fuel(300, 0.04, 3, flames=0.8, into="ash", chance=0.06), density=600,
        structure=Structure(5, "splinters", (12, 3)),
    ),
    Material(
        "metal", "Carries heat quickly. Thermite melts it, and brine rusts it.", "Solids",
        Phase.SOLID, ("#76879c", "#9aabbf", "#c3d1e0"), "sheen", conductivity=0.24, density=3000,
        cooling_seconds=20, structure=Structure(70, "scrap", (10, 8)), when_hot=MELTS,
        traits=METALLIC,
    ),
    Material(
        "glass", "Holds acid, and lets you see in.", "Solids", Phase.SOLID,
        ("#3d6670", "#4d7f88", "#8cc4c8"), "sheen", conductivity=0.02, acid_proof=True,
        density=2500, structure=Structure(2, "shards", (5, 4)),
    ),
    Material(
        "ice", "Chills what it touches, and slowly melts.", "Solids", Phase.SOLID,
        ("#8cc3ea", "#aedaf5", "#dcf3ff"), "sheen", celsius=-25, conductivity=0.1,
        cooling_seconds=40, when_hot=Change(0, "water", latent=30), density=920,
        structure=Structure(2, "snow", (6, 5)),
    ),
    Material(
        "plant", "Drinks water, grows, flowers and burns.", "Solids", Phase.SOLID, GREENS,
        conductivity=0.008, fuel=Fuel(250, 0.06, 1.2), traits=(Trait.SHADED,),
        rule="plants.draw_sap", density=500, structure=LEAFY,
    ),
    Material(
        "wall", "Nothing alters it, and no heat gets through.", "Solids", Phase.SOLID,
        ("#262a38", "#434a60", "#4f5770"), "brick", conductivity=0, acid_proof=True,
    ),
    Material(
        "fire", "Lights whatever burns.", "Fire", Phase.GAS,
        ("#fffbe0", "#ffd54a", "#ff8a1e", "#e8400f", "#6e1508"), "flame", density=1, lift=0.85,
        celsius=750, conductivity=0.04, cooling_seconds=2, life=Life(0.5, "smoke", chance=0.3),
        acid_proof=True, traits=(Trait.FLICKERS,), rule="burning.flame",
    ),
    Material(
        "gunpowder", "Explodes, and throws loose things about.", "Fire", Phase.POWDER,
        ("#33343c", "#4b4c57", "#777886"), density=1700,
        fuel=Fuel(230, 1, 0.05, flames=0, blast_cells=8), traits=(Trait.AIRLESS,),
    ),
    Material(
        "fuse", "Burns along at 15 cells a second.", "Fire", Phase.SOLID,
        ("#a83a32", "#e6d5b0"), "braid", conductivity=0.002,
        fuel=Fuel(280, 1, 1 / 15, flames=0), traits=(Trait.STEADY, Trait.SNUFFS, Trait.AIRLESS),
    ),
    Material(
        "rocket", "A powder that goes up as a firework when it is lit.", "Fire", Phase.POWDER,
        ("#b8267e", "#f0479e", "#ffd0ea"), density=1450, conductivity=0.005,
        fuel=Fuel(260, 0.5, 0.35, flames=0.2), traits=(Trait.LAUNCHES, Trait.AIRLESS),
    ),
    Material(
        "gas", "Collects under ceilings, and goes up with a bang.", "Gases", Phase.GAS,
        ("#4fae8f", "#7fd8b0"), "vapour", density=4, lift=0.25, conductivity=0.004,
        heat_capacity=1 / 16, cooling_seconds=1, fuel=Fuel(350, 1, 0.05, flames=1, blast_cells=4),
        acid_proof=True,
    ),
    Material(
        "smoke", "Rises, follows the wind, and thins to nothing.", "Gases", Phase.GAS,
        ("#6d6a72", "#55555f"), "vapour", density=3, lift=0.45, conductivity=0.002,
        heat_capacity=1 / 32, cooling_seconds=0.6, life=Life(3.5), acid_proof=True,
    ),
    Material(
        "steam", "Rains back down after six seconds, or on something cold.", "Gases", Phase.GAS,
        ("#e2edf7", "#a9c4de"), "vapour", density=2, lift=0.55, celsius=100, conductivity=0.001,
        cooling_seconds=5, life=Life(6, "water", above_celsius=105), acid_proof=True,
        when_cold=Change(100, "water", latent=250), traits=(Trait.STEADY, Trait.SWELLS),
        rule="changes.condense",
    ),
    Material(
        "brine", "Salt water. It is heavy, hard to freeze, and boils down to salt.", "",
        Phase.LIQUID, ("#3aa9c4", "#45b4cc"), "liquid", density=1200, conductivity=0.08,
        cooling_seconds=45, acid_proof=True, traits=(Trait.DOUSES, Trait.CONDUCTS),
        when_hot=Change(105, "steam", latent=100, partner=("brine", "salt")),
        when_cold=Change(-40, "ice", latent=30, partner=("brine", "salt")),
    ),
    Material(
        "mud", "Wet soil.", "", Phase.POWDER, ("#38261b", "#47311f", "#573d28"), density=1800,
        when_hot=Change(100, "soil", latent=60, partner=("empty", "steam")), dries_to="soil",
        repose=58, traits=(Trait.MOIST,),
    ),
    Material(
        "shoot", "A plant's growing tip.", "", Phase.SOLID, ("#b6f27a",), conductivity=0.008,
        fuel=Fuel(250, 0.06, 1.2), traits=(Trait.GROWS,), rule="plants.climb", density=500,
        structure=LEAFY,
    ),
    Material(
        "flower", "What a stem ends in.", "", Phase.SOLID,
        ("#ffd84a", "#ff6fa5", "#ffffff", "#ff5a4d", "#b98cff", "#ff9d3c", "#6fb7ff", "#ffb3d9"),
        conductivity=0.008, fuel=Fuel(250, 0.08, 0.8), traits=(Trait.GROWS,), rule="plants.bloom",
        density=500, structure=LEAFY,
    ),
    Material(
        "rubble", "Broken stone.", "", Phase.POWDER, ("#4d515e", "#6f7583", "#959ba7"),
        density=2600, repose=43, when_hot=Change(1500, "lava", latent=100),
    ),
    Material(
        "shards", "Broken glass.", "", Phase.POWDER, ("#4d7f88", "#8cc4c8", "#d6f4f4"),
        density=2500, conductivity=0.02, acid_proof=True,
    ),
    Material(
        "splinters", "Broken wood and stalks. They float, and burn.", "", Phase.POWDER,
        ("#63391d", "#96602f", "#c4925a"), density=600, repose=50, conductivity=0.005,
        fuel=Fuel(300, 0.08, 1.5, flames=0.8, into="ash", chance=0.06),
    ),
    Material(
        "scrap", "Broken metal.", "", Phase.POWDER, ("#66778c", "#9aabbf", "#d3e1f0"),
        density=3000, repose=47, conductivity=0.12, cooling_seconds=20, when_hot=MELTS,
        traits=METALLIC,
    ),
    *CHEMICALS,
    *ELECTRICS,
    *FLORA,
    *CREATURES,
)
# fmt: on

REACTIONS = (
    Reaction("lava", "water", "stone", "steam", 0.5),
    Reaction("lava", "brine", "stone", "brine", 0.5),  # the hot stone then boils it
    Reaction("salt", "water", "brine", "brine", 0.06),
    Reaction("salt", "ice", "brine", "brine", 0.03),
    Reaction("salt", "snow", "brine", "brine", 0.1),
    Reaction("soil", "water", "mud", "empty", 0.05),
    *CHEMICAL_REACTIONS,
)
ACID_CHANCE = 0.06  # acid + anything that is not acid-proof → smoke + empty

if len(MATERIALS) > MAX_BUILT_IN_MATERIALS:
    raise ValueError(f"there is room for {MAX_BUILT_IN_MATERIALS} built-in materials")

NUMBERS = {material.name: number for number, material in enumerate(MATERIALS)}
RULE_NAMES = tuple(dict.fromkeys(material.rule for material in MATERIALS if material.rule))
FIRE, SMOKE, WALL = NUMBERS["fire"], NUMBERS["smoke"], NUMBERS["wall"]
FLAMELET = NUMBERS["flamelet"]
