"""The materials of the foundry, the building site and the weather, and their reactions."""

from .material import Change, Fuel, Life, Material, Phase, Reaction, Structure, Trait

MELTS = Change(1850, "molten", latent=100)  # well above lava, which a metal pot must hold

# fmt: off
CHEMICALS = (
    Material(
        "ash", "What burnt wood leaves. It feeds plants.", "Powders", Phase.POWDER,
        ("#77747a", "#a19da0", "#cfcbc8"), density=1050, repose=48, conductivity=0.01,
    ),
    Material(
        "hydrogen", "The lightest gas. It burns with a pop, back to steam.", "Gases", Phase.GAS,
        ("#8f86e8", "#c3b8ff"), "vapour", density=1, lift=0.9, conductivity=0.012,
        heat_capacity=1 / 16, cooling_seconds=1, acid_proof=True,
        fuel=Fuel(500, 1, 0.05, flames=1, blast_cells=3, into="steam"),
    ),
    Material(
        "beads", "They roll almost flat, and float on water.", "Powders", Phase.POWDER,
        ("#ff5d8f", "#ff9f43", "#ffe066", "#6ee7a0", "#3fd0e0", "#5c8dff", "#b57bff", "#fff2f7"),
        density=900, repose=15, conductivity=0.01,
    ),

    # The foundry
    Material(
        "molten", "Liquid metal. Cast it in a mould of concrete or sand.", "Liquids", Phase.LIQUID,
        ("#ffb03a", "#ffe08a", "#fff8e0"), "molten", density=2900, runniness=0.9, celsius=2300,
        conductivity=0.02, heat_capacity=8, cooling_seconds=110,
        when_cold=Change(1850, "metal", latent=100), traits=(Trait.SETS, Trait.CONDUCTS),
    ),
    Material(
        "rust", "What brine makes of metal. A furnace wins the metal back.", "", Phase.POWDER,
        ("#6e2a14", "#a8481c", "#d0742e"), density=2800, repose=43, when_hot=MELTS,
    ),
    Material(
        "thermite", "Burns white hot, even under water, and cuts through metal.", "Fire",
        Phase.POWDER, ("#6b3038", "#9a4a44", "#c9c2c8"), density=3200, repose=35, conductivity=0.2,
        fuel=Fuel(900, 0.02, 4, flames=0.25, celsius=3000, into="molten", chance=0.5),
        traits=(Trait.AIRLESS, Trait.WATERPROOF),
    ),

    # The building site
    Material(
        "cement", "Pour it into a form. Once it lies still it sets to concrete.", "Liquids",
        Phase.LIQUID, ("#6c706c", "#7b7f79", "#898c84"), density=2200, runniness=0.35,
        life=Life(6, "concrete"), traits=(Trait.SETS,),
    ),
    Material(
        "concrete", "Far stronger than stone, and no heat melts it.", "Solids", Phase.SOLID,
        ("#85847c", "#aeaca1", "#c9c6ba"), "cast", density=2400, conductivity=0.006,
        structure=Structure(20, "rubble", (9, 7)),
    ),
    Material(
        "dynamite", "A high explosive. The larger the charge, the larger the blast.", "Fire",
        Phase.SOLID, ("#6e1014", "#c8222a", "#f25a48", "#f0d9a8"), "sticks", conductivity=0.005,
        fuel=Fuel(240, 1, 0.05, flames=0, blast_cells=64),
        traits=(Trait.DETONATES, Trait.AIRLESS, Trait.WATERPROOF),
    ),

    # Candles
    Material(
        "wax", "Melts in gentle heat, and sets again. With a wick it is a candle.", "Solids",
        Phase.SOLID, ("#e3c08e", "#f3dcb0", "#fdf0d2"), "drips", density=900, conductivity=0.01,
        when_hot=Change(60, "paraffin", latent=30), traits=(Trait.FEEDS_WICKS,),
        structure=Structure(2, "wax", (6, 6)),
    ),
    Material(
        "paraffin", "Melted wax. It sets as it cools, and flares if it is overheated.", "",
        Phase.LIQUID, ("#f5cf7a", "#fbdc92"), "liquid", density=850, runniness=0.3, celsius=90,
        conductivity=0.02, when_cold=Change(55, "wax", latent=10),
        when_hot=Change(370, "fire", latent=300), traits=(Trait.FEEDS_WICKS, Trait.SETS),
    ),
    Material(
        "wick", "Keeps a small flame for as long as it can reach wax or oil.", "Fire", Phase.SOLID,
        ("#8d8672", "#e9e4d2"), "braid", conductivity=0.002, fuel=Fuel(230, 0.5, 0.9, flames=0),
        traits=(Trait.WICKS,),
    ),
    Material(
        "flamelet", "The small, clean flame of a wick. It lights things as fire does.", "",
        Phase.GAS, ("#ffffff", "#fff0a8", "#ffc04a", "#c85a14"), "flame", density=1, lift=0.85,
        celsius=750, conductivity=0.01, cooling_seconds=2, life=Life(0.25), acid_proof=True,
        glow=0.8, rule="burning.flame",
    ),

    # Cold, and putting fires out
    Material(
        "nitrogen", "A liquid so cold that it freezes water at a touch. It boils away as fog.",
        "Liquids", Phase.LIQUID, ("#a5f0f0", "#c2f8f8"), "liquid", density=810, celsius=-200,
        conductivity=0.1, heat_capacity=8, cooling_seconds=200, acid_proof=True,
        when_hot=Change(-196, "fog", latent=60), traits=(Trait.SMOTHERS,),
    ),
    Material(
        "fog", "Cold mist, which rolls downhill and fades.", "", Phase.GAS, ("#d4f2f6", "#8fc4d8"),
        "vapour", density=5, lift=-0.2, celsius=-40, conductivity=0.002, heat_capacity=1 / 32,
        cooling_seconds=2, life=Life(3), acid_proof=True,
    ),
    Material(
        "argon", "A heavy gas that pools in hollows and smothers fire.", "Gases", Phase.GAS,
        ("#b0569e", "#d884c4"), "vapour", density=6, lift=-0.5, conductivity=0.002,
        heat_capacity=1 / 16, cooling_seconds=1, acid_proof=True, traits=(Trait.SMOTHERS,),
    ),

    # Weather
    Material(
        "cloud", "Drifts on the wind and rains itself away. A thick one strikes lightning.",
        "Gases", Phase.GAS, ("#f4f7ff", "#7a86a8", "#151a30", "#151a30", "#151a30"), "cloud",
        density=2, conductivity=0.004, cooling_seconds=5, acid_proof=True,
        when_hot=Change(110, "steam", latent=100), when_cold=Change(-5, "snow"),
        rule="clouds.hang",
    ),
    Material(
        "lightning", "Strikes what is nearest, and metal first. It lights fuel and fuses sand.",
        "Fire", Phase.GAS, ("#ffffff", "#dfe6ff", "#8f9cff", "#3a2f9a"), "bolt", density=1,
        conductivity=0.002, life=Life(0.3), acid_proof=True, glow=1, rule="lightning.flash",
        traits=(Trait.STEADY, Trait.CONDUCTS, Trait.ELECTRIC),
    ),

    Material(
        "cloner", "Makes more of the first powder, liquid or gas that touches it.", "Solids",
        Phase.SOLID, ("#2a1f4a", "#5a3f9a", "#a070f0", "#ffe27a"), "lattice", conductivity=0,
        acid_proof=True, traits=(Trait.COUNTS,), rule="cloning.clone",
    ),
)
# fmt: on

CHEMICAL_REACTIONS = (
    Reaction("molten", "water", "metal", "steam", 0.5),
    Reaction("molten", "brine", "metal", "brine", 0.5),
    Reaction("brine", "metal", "brine", "rust", 0.0004),
    Reaction("brine", "scrap", "brine", "rust", 0.002),
    Reaction("nitrogen", "empty", "nitrogen", "fog", 0.03),
    Reaction("cloud", "steam", "cloud", "cloud", 0.2),
)
