"""When lines do not fit together, Python often stops at a later one than is at fault."""

import re

from .mistakes import RuleError
from .pasting import masked

UNINDENTED = "Indent this line, to make it part of the rule above."
NO_BODY = "This line needs an indented one under it. If there is nothing to do, write `pass`."
NO_RULE = "This needs a function under it, as in `def slime(cell):`."
NO_IF = "This must line up with its `if`, with only indented lines between them."


def misplaced(error: SyntaxError, source: str) -> RuleError | None:
    code = (line.partition("#")[0].rstrip() for line in masked(source).split("\n"))
    lines = {number: line for number, line in enumerate(code, 1) if line}
    for find, reason in (
        (_empty_block, NO_BODY),
        (_lone_decorator, NO_RULE),
        (_unindented, UNINDENTED),
        (_lone_else, NO_IF),
    ):
        if number := find(error, lines):
            return RuleError(reason, number, _margin(lines[number]) + 1, len(lines[number]) + 1)
    return None


def _empty_block(error: SyntaxError, lines: dict[int, str]) -> int | None:
    """The line that opens a block, unless the next one looks as if it were meant to be in it."""
    opening = re.match(r"expected an indented block.* line (\d+)", error.msg)
    if not opening or (head := int(opening[1])) not in lines:
        return None
    following = lines.get(error.lineno or 0) if error.lineno != head else None
    if not following or re.match(r"\s*(@|(def|else|elif)\b)", following):
        return head
    return head if 0 < _margin(following) < _margin(lines[head]) else None


def _lone_decorator(error: SyntaxError, lines: dict[int, str]) -> int | None:
    decorators = [number for number, line in lines.items() if line.startswith("@")]
    if not decorators or error.msg not in ("invalid syntax", "unexpected indent"):
        return None
    has_function = any(
        re.search(r"\(cell\)|\bdef\b", lines[n]) for n in lines if n > decorators[-1]
    )
    stops_between_lines = (error.offset or 0) <= _margin(lines.get(error.lineno or 0, "")) + 1
    is_lone = not has_function and stops_between_lines and decorators[-1] <= (error.lineno or 0)
    return decorators[-1] if is_lone else None


def _unindented(error: SyntaxError, lines: dict[int, str]) -> int | None:
    """A line at the left margin, in the middle of a rule."""
    if not error.msg.startswith(("unexpected indent", "unindent does not match")):
        return None
    outer = [n for n, line in lines.items() if n < (error.lineno or 0) and re.match(r"[\w@]", line)]
    follows_rule = any(lines[n].startswith("def ") for n in outer)
    return outer[-1] if follows_rule and not lines[outer[-1]].startswith(("def ", "@")) else None


def _lone_else(error: SyntaxError, lines: dict[int, str]) -> int | None:
    line = lines.get(error.lineno or 0, "")
    is_lone = re.match(r"\s*(else|elif)\b", line) and error.offset == _margin(line) + 1
    return error.lineno if is_lone else None


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())
