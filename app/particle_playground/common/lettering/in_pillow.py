"""A line of text, drawn by Pillow. It has no fallback of its own from one font to the next."""

import math
import unicodedata
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..pictures import Pixels, scaled
from .signs import AS_EMOJI, JOINER

SIZE = 109  # of every line as it is put together, since Noto's emoji come in no other
# Linux's, macOS's and Windows', each with a size that it can be had in.
EMOJI_FONTS = {"NotoColorEmoji.ttf": SIZE, "Apple Color Emoji.ttc": 160, "seguiemj.ttf": SIZE}
TEXT_FONTS = dict.fromkeys(
    (
        *("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "wqy-microhei.ttc"),
        *("Arial Bold.ttf", "Arial Unicode.ttf"),
        *("segoeuib.ttf", "msyhbd.ttc", "malgunbd.ttf", "NirmalaB.ttf"),
    ),
    SIZE,
)
NO_LETTER = "\U0010ffff"

Font = ImageFont.FreeTypeFont


@cache
def _fonts(emoji_first: bool) -> list[Font]:
    found = []
    for name, size in (
        EMOJI_FONTS | TEXT_FONTS if emoji_first else TEXT_FONTS | EMOJI_FONTS
    ).items():
        with suppress(OSError):
            found.append(ImageFont.truetype(name, size))
    own = ImageFont.load_default(SIZE)
    return [*found, own] if isinstance(own, Font) else found


def _has(font: Font, letter: str) -> bool:
    shown, missing = (font.getmask(each, "RGBA") for each in (letter, NO_LETTER))
    return shown.size != missing.size or list(shown) != list(missing)


@cache
def _font_for(letter: str, as_emoji: bool) -> Font:
    for font in _fonts(as_emoji):
        if _has(font, letter):
            return font
    raise ValueError(
        f"no font on this machine has {letter!r}: install one that does, such as Noto's"
    )


def _runs(text: str) -> list[tuple[Font, str]]:
    """Marks, spaces and the parts of a joined emoji stay with what they follow."""
    runs: list[tuple[Font, str]] = []
    for n, letter in enumerate(text):
        kind = unicodedata.category(letter)
        if runs and (kind in ("Mn", "Me", "Cf", "Sk") or text[n - 1] == JOINER):
            font = runs[-1][0]
        elif letter == " ":
            font = _fonts(False)[0]
        else:
            is_wide_symbol = kind == "So" and unicodedata.east_asian_width(letter) == "W"
            font = _font_for(letter, is_wide_symbol or text[n + 1 : n + 2] == AS_EMOJI)
        if runs and runs[-1][0] is font:
            runs[-1] = font, runs[-1][1] + letter
        else:
            runs.append((font, letter))
    return runs


def line_of(text: str, size: int) -> Pixels:
    runs = _runs(text)
    widths = [font.getlength(run, "RGBA") * SIZE / font.size for font, run in runs]
    line, left = Image.new("RGBA", (math.ceil(sum(widths)) + 2 * SIZE, 3 * SIZE)), 0.0
    for (font, run), width in zip(runs, widths, strict=True):
        own = int(font.size)
        piece = Image.new("RGBA", (math.ceil((width / SIZE + 2) * own), 3 * own), "#ffffff00")
        ImageDraw.Draw(piece).text((own, 2 * own), run, "white", font, "ls", embedded_color=True)
        line.alpha_composite(piece.resize((piece.width * SIZE // own, 3 * SIZE)), (round(left), 0))
        left += width
    return scaled(np.asarray(line), size / SIZE)
