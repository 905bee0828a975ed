"""Undoes what blogs, chats and word processors do to code, outside its texts and comments."""

import re
import unicodedata

DOUBLE_QUOTES, SINGLE_QUOTES = "\u201c\u201d\u201e\u2033", "\u2018\u2019\u201a\u2032"
LOOKALIKES = dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-") | {"\u00d7": "*"}

# A text need not be closed, so that no search is ever started again.
_TEXT_OR_COMMENT = r"""
    \#[^\n]*
    | "{3} (?:\\.|.)*? (?:"{3}|\Z) | " (?:\\.|[^"\n])* "?
    | '{3} (?:\\.|.)*? (?:'{3}|\Z) | ' (?:\\.|[^'\n])* '?
"""
_DOUBLE, _SINGLE = f'["{DOUBLE_QUOTES}]', f"['{SINGLE_QUOTES}]"
_PARTS = re.compile(
    rf"""
    [{DOUBLE_QUOTES}] {_DOUBLE}{{2}} (?P<long>.*?) (?:{_DOUBLE}{{3}}|\Z)
    | [{DOUBLE_QUOTES}] (?P<double>[^\n"{DOUBLE_QUOTES}]*) {_DOUBLE}
    | [{SINGLE_QUOTES}] (?P<single>[^\n'{SINGLE_QUOTES}]*) {_SINGLE}
    | (?P<fence>^[ ]*```\w*[ ]*$)
    | (?P<sign>[^\0-\x7f])
    | {_TEXT_OR_COMMENT}
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_QUOTES = {"long": '"""', "double": '"', "single": "'"}


def retyped(source: str) -> str:
    """With plain spaces, straight quotes and no Markdown fences. Every line keeps its number."""
    return _PARTS.sub(_plain_part, source)


def masked(source: str) -> str:
    """Just as long, but a text is all quotes, and a comment keeps only its first word."""
    return re.sub(_TEXT_OR_COMMENT, _mask, source, flags=re.VERBOSE | re.DOTALL)


def curly_quote_in(line: str) -> re.Match[str] | None:
    return re.search(f"[{DOUBLE_QUOTES}{SINGLE_QUOTES}]", line)


def _mask(part: re.Match[str]) -> str:
    if first_word := re.match(r"#\w*", part[0]):
        return first_word[0].ljust(len(part[0]))
    return re.sub(".", '"', part[0])


def _plain_part(part: re.Match[str]) -> str:
    match part.lastgroup:
        case "long" | "double" | "single" as kind:
            return _QUOTES[kind] + part[kind] + _QUOTES[kind]
        case "fence":
            return ""
        case "sign":
            return _plain_sign(part[0])
    return part[0]


def _plain_sign(sign: str) -> str:
    if f"a{sign}".isidentifier():
        return sign
    if unicodedata.category(sign) == "Cf":  # it has no width
        return ""
    plain = LOOKALIKES.get(sign) or unicodedata.normalize("NFKC", sign)
    return plain if plain.isascii() and len(plain) == 1 else sign
