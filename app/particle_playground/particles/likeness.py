"""Which effects may share a style, when more are alive than a pool has rows for."""

from collections.abc import Hashable, Iterable

from ..common.colors import channels, packed
from ..common.settings import Slider
from .effect import SETTINGS, Effect
from .pool import WHITE

# Into how many steps each setting's range is cut. The first changes nothing that shows, and the
# last leaves so few kinds of style that they always fit.
COARSENINGS = (2**24, 64, 32, 16, 8, 4, 2, 0)
# The fields that still matter after birth.
LASTING = ("end_size", "opacity", "fade", "flicker", "spin", "trail", "bounce", "friction")


def likeness(effect: Effect, steps: int) -> Hashable:
    """Equal for effects whose particles, once born and given their `tint_of`, look alike."""
    if not steps:
        return None
    look = _rounded(effect, LASTING if _is_one_color(effect) else (*LASTING, "colors"), steps)
    parent = effect
    while parent.child:
        look += (bool(parent.palette), *_rounded(parent.child, SETTINGS, steps))
        parent = parent.child
    return look


def tint_of(effect: Effect) -> int:
    """A lone colour can be each particle's own tint, so that its style need not hold it."""
    return packed(effect.colors[0]) if _is_one_color(effect) else WHITE


def _is_one_color(effect: Effect) -> bool:
    return len(effect.colors) == 1 and not effect.child  # a child may inherit the tint


def _rounded(effect: Effect, names: Iterable[str], steps: int) -> tuple[Hashable, ...]:
    values = []
    for name in names:
        value, setting = getattr(effect, name), SETTINGS[name]
        if isinstance(setting, Slider):
            value = round(value * steps / (setting.high - setting.low))
        elif isinstance(value, tuple):
            value = tuple(level * steps // 256 for color in value for level in channels(color))
        values.append(value)
    return tuple(values)
