"""The creatures, and what they make.

Their rules are the texts in rules/creatures/. These rows repeat the texts' `@material` settings,
so that start-up need not read them; test_creatures.py holds the two together.
"""

from .material import Fuel, Life, Material, Phase, Structure, Trait
from .sprites import pictures

NOTICE = "life.notice"  # the rule of each one whose text has a rule
FLESH, PACKED = Fuel(300, 0.3, 1.5), Structure(7)


def _creature(
    name: str, description: str, colors: str, sprite: str, fuel: Fuel | None = FLESH, glow: int = 0
) -> Material:
    return Material(
        name,
        description,
        "Life",
        Phase.SOLID,
        tuple(colors.split()),
        density=1500,
        fuel=fuel,
        traits=(Trait.COUNTS, Trait.SHADED),
        rule=NOTICE,
        glow=glow,
        sprite=pictures(sprite),
    )


# fmt: off
CREATURES = (
    _creature(
        "ant", "Digs a nest of tunnels in sand and soil.",
        "#e2532b #ff8a55 #a8381c",
        """
        21.2.
        11@11
        3.3.3
        """,
    ),
    Material(
        "sandstone", "Sand that ants have packed, to hold up a tunnel.", "", Phase.SOLID,
        ("#a87c3c", "#c49a52"), density=1600, structure=PACKED,
    ),
    Material(
        "clay", "Soil that ants have packed, to hold up a tunnel.", "", Phase.SOLID,
        ("#7d4a2c", "#9c623a"), density=1500, structure=PACKED,
    ),
    _creature(
        "fish", "Swims in a school, and nibbles seeds. Out of the water it flops about, and dies.",
        "#ff8c2a #ffc46b #fff3d6 #30140a",
        """
        2..11..   2..11..   ...11..
        .21114.   .21114.   221114.
        2.3@33.   2.3@33.   2.3@33.
        """,
        fuel=None,
    ),
    Material(
        "fishbone", "What is left of a fish, for a while.", "", Phase.POWDER, ("#e9e4d4",),
        density=1300, life=Life(8), traits=(Trait.SHADED,), rule=NOTICE,
        sprite=pictures("""
        1.1.11.
        .11@111
        1.1.11.
        """),
    ),
    _creature(
        "bird", "Flies in a flock, perches when it is tired, and carries seeds to new ground.",
        "#3f8cff #9fd0ff #ffb347 #16244a",
        """
        .......   .2.....   .......   .......
        ....14.   .22.14.   ....14.   ....14.
        1.12113   1.22113   1222113   1.11113
        .1133..   .11@3..   .11@3..   .12@3..
        ...@...   .......   .......   .22....
        """,
    ),
    _creature(
        "firefly",
        "Drifts over the ground and flashes. Those near each other come to flash together.",
        "#2b3a10 #7fb01e #e8ff6a", "@", glow=1,
    ),
    _creature(
        "rabbit",
        "Hops about and grazes on plants. Well fed, it has young; with no food, it starves.",
        "#e6d9c8 #b9a58e #ffffff #ff9db0 #2a1a14",
        """
        ....1.1.   ...11...
        ....4.1.   ....41..
        .....11.   .....151
        ..111151   3111111.
        3111111.   .112221.
        .12@21..   22.@...2
        """,
    ),
)
# fmt: on
