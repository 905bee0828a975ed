"""Takes the comments and docstrings out of Python source, and leaves every line where it was.

It does not parse: only Pyodide can read its own library, and it takes twenty times as long.
"""

import re

_LONG_STRING = rb'"""(?:[^"\\]++|\\.|"(?!""))*+"""' + rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"
_STRING = _LONG_STRING + rb'|"(?:[^"\\\n]++|\\.)*+"' + rb"|'(?:[^'\\\n]++|\\.)*+'"
# Both match every string too, so that what is inside one is passed over.
COMMENT = re.compile(rb"(%b)| *#[^\n]*" % _STRING, re.DOTALL)
DOCSTRING = re.compile(rb"((?:\A|:\n)\s*)r?(%b)(?=\n)|%b" % (_LONG_STRING, _STRING), re.DOTALL)


def stripped(source: bytes) -> bytes:
    """Docstrings are emptied rather than removed, as code that adds to one would trip on None."""
    return DOCSTRING.sub(_emptied, COMMENT.sub(rb"\1", source))


def _emptied(match: re.Match[bytes]) -> bytes:
    before, docstring = match.groups()
    return before + b'""' + b"\n" * docstring.count(b"\n") if docstring else match[0]
