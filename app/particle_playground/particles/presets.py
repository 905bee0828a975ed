"""Ready-made effects."""

from ..common import checks
from .effect import Effect

EMBER = ("#fff0b8", "#ffc24a", "#ff8a24", "#e0401a")
PARTY = ("#ff4f7b", "#ffc933", "#3ddc97", "#3fa9ff", "#b07cff", "#ff8a3d")

# fmt: off
PRESETS = {
    "sparks": Effect(
        count=60, rate=400, speed=110, lifetime=2.2, variety=0.6, sprite="glow", size=1.2,
        colors=EMBER,
    ),
    "fountain": Effect(
        count=0, rate=1200, spread=16, speed=210, lifetime=3, variety=0.15, size=0.8, end_size=0.6,
        bounce=0.6, opacity=0.65, colors=("#8fd4ff", "#6cc4ff", "#2a6cf0"),
    ),
    "explosion": Effect(
        count=220, speed=170, lifetime=1.3, variety=0.85, gravity_variety=1, drag=1.4, spin=2,
        sprite="shard", size=3, end_size=0, fade=0, blend="normal",
        palette=("#fff3c4", "#ffc23d", "#ff7a29", "#f03e2e", "#a8322d"),
    ),
    "muzzle flash": Effect(
        count=20, direction=0, spread=28, speed=520, lifetime=0.2, variety=0.45, gravity=0, drag=14,
        sprite="streak", size=1.2, colors=EMBER,
    ),
    "flame": Effect(
        emitter="disc", extent=7, count=0, rate=420, spread=40, speed=24, lifetime=0.9,
        gravity=-1, drag=1.5, sway=60, sprite="puff", size=7, end_size=0.35, opacity=0.24, fade=0.7,
        colors=("#ffb050", "#ff7a18", "#f0400c", "#901808"),
    ),
    "smoke": Effect(
        emitter="disc", extent=3, count=0, rate=36, spread=40, speed=25, lifetime=4, gravity=-0.16,
        drag=0.9, sway=25, bounce=0, sprite="puff", size=4.5, end_size=3.2, opacity=0.3, fade=1,
        colors=("#b9bcc8", "#62667a"), blend="normal",
    ),
    "rain": Effect(
        emitter="top", count=0, rate=420, direction=-90, spread=3, speed=240, lifetime=2.4,
        variety=0.2, drag=0.5, bounce=0, sprite="streak", size=0.5, end_size=1, opacity=0.6,
        fade=0.1, colors=("#a9ccf5",), blend="normal",
    ),
    "snow": Effect(
        emitter="top", count=0, rate=110, direction=-90, spread=50, speed=25, lifetime=15,
        variety=0.35, gravity=0.36, gravity_variety=0.3, drag=1.4, sway=50, bounce=0, friction=2,
        size=0.8, end_size=0.8, fade=0.15, colors=("#f2f8ff",), blend="normal",
    ),
    "leaves": Effect(
        emitter="top", count=0, rate=12, direction=-90, spread=90, speed=25, lifetime=15,
        variety=0.3, gravity=0.36, gravity_variety=0.25, drag=1.5, sway=130, spin=0.45, bounce=0,
        friction=2, sprite="leaf", size=3.6, end_size=1, fade=0.12, blend="normal",
        palette=("#e8a626", "#d9682a", "#b5392a", "#9aa832"),
    ),
    "spell": Effect(
        emitter="disc", extent=3, count=0, rate=300, speed=16, lifetime=1.4, variety=0.7,
        gravity=-0.05, drag=1.2, sway=40, spin=0.6, sprite="star", size=2.8, end_size=0,
        flicker=0.4, colors=("#a8f0ff", "#4fc8ff", "#9a6bff", "#ff4fd0"),
    ),
    "confetti": Effect(
        count=160, spread=70, speed=330, lifetime=6, variety=0.5, gravity=0.55, gravity_variety=0.3,
        drag=2.4, sway=110, spin=1.6, bounce=0, friction=2, sprite="square", size=1.9, end_size=1,
        fade=0.2, palette=PARTY, blend="normal",
    ),
    "stars": Effect(
        emitter="disc", extent=120, count=0, rate=60, speed=3, lifetime=2.5, variety=0.7, gravity=0,
        sprite="star", size=3, end_size=0.1, flicker=0.5, palette=("#ffffff", "#ffe7a3", "#a8d4ff"),
    ),
    "balloons": Effect(
        count=1, rate=3, spread=60, speed=25, lifetime=40, variety=0.2, gravity=-0.3,
        gravity_variety=0.3, drag=1.3, sway=20, bounce=0.6, sprite="balloon", size=7, end_size=1,
        fade=0, palette=PARTY, blend="normal",
        child=Effect(
            count=22, speed=120, lifetime=0.9, variety=0.6, drag=3, spin=3, sprite="shard",
            size=2.2, end_size=0.3, fade=0.3, blend="normal",
        ),
    ),
}

# What a script adds, unless it says otherwise: it looks the same for as long as an effect can last.
DOT = Effect(lifetime=1e5, variety=0, size=1.5, end_size=1, fade=0, blend="normal")

# What the world itself throws about.
SPRAY = Effect(
    count=3, spread=80, speed=55, lifetime=0.6, variety=0.6, bounce=0, size=0.7, end_size=0.5,
    opacity=0.85, blend="normal",
)
SPUTTER = Effect(count=3, speed=40, lifetime=0.35, variety=0.7, gravity=0.5, size=0.8, colors=EMBER)
SHOWER = Effect(
    count=4, spread=130, speed=120, lifetime=0.9, variety=0.7, sprite="streak", size=0.7,
    colors=("#ffffff", *EMBER),
)
BLAST = Effect(
    count=14, speed=210, lifetime=0.5, variety=0.7, drag=3, sprite="streak", size=1, colors=EMBER,
)
WISP = Effect(
    count=2, spread=50, speed=18, lifetime=0.8, gravity=-0.15, drag=1, sprite="puff", size=1.6,
    end_size=2.5, opacity=0.4, fade=1, colors=("#dfe9f5",), blend="normal",
)
DEBRIS = Effect(
    speed=30, lifetime=8, variety=0, bounce=0.4, size=0.7, end_size=1, fade=0,
    blend="normal",
)
# fmt: on


def preset(effect: object) -> Effect:
    if isinstance(effect, Effect):
        return effect
    return PRESETS[checks.choice("effect", effect, PRESETS)]
