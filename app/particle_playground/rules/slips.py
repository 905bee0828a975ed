"""Finds the usual slips behind a refusal, since a parser seldom stops at the real cause.

Only source that has been refused comes here, so this can change a message but never a meaning.
"""

import re

from .mistakes import RuleError
from .pasting import masked, retyped
from .values import MEMBERS

WORDS = "if|elif|else|for|in|and|or|not|def|return|pass|break|continue"
SETTING = "colou?r|phase|density|runniness|texture|temperature|conductivity|flammability|lifetime"
SETTING += "|glow|sprite|acid_proof|touching|becomes|other_becomes|chance|counter|around|before"
SETTING += "|friction|strength|direction|speed|lands_as"
MEMBER = "|".join(MEMBERS)
BRACKETS = r"\((?:[^()/]|\([^()/]*\))*\)"  # a pair, with any pairs just inside it
ONE_EQUALS = "Give a setting with one `=`, as in `density=1200`."
ONE_DOT = "Put one dot after `cell`."
SET_NEIGHBOUR = "To set a neighbour's {0}, write `cell.set_{0}(UP, 3)`."
COLOR = 'Put a colour in quotes, with its #, as in `color="#7fdc5a"`.'

# The first pattern that fits the line wins. Its group is underlined, and is {0} in the advice.
SLIPS = {
    r"^\s*(material|reaction)\s*(?:\(|$)": "Put an @ before this: `@{0}`.",
    r"(?i)^\s*(else\s+if|elseif|elsif)\b": "Python writes `{0}` as `elif`.",
    rf"\b(?!(?:{WORDS})\b)((?i:{WORDS}))\b": "Write `{0}` in small letters: `{1}`.",
    rf"^\s*(?:\w+\.\w+{BRACKETS}\s*)?(//|/\*)": "Start a comment with `#`.",
    r"^\s*(function|func|fn|define|void)\s+\w": "Start a rule with `def`: `def slime(cell):`.",
    r"^\s*(\w+)\(cell\):": "Put `def` before this: `def {0}(cell):`.",
    r"^\s*def\s+(\d\w*|\w+[ -]\w[\w -]*)": "Start a name with a letter, and join words with _.",
    r"^\s*def\s+(\w+)\s*:?\s*$": "A rule takes its cell: `def {0}(cell):`.",
    r"^\s*(var|let|const|local|int|float)\s+\w+\s*=": "Leave out `{0}`: a name and `=` are enough.",
    r"\b(then|do):?\s*$": "Leave out `{0}`, and end the line with a colon.",
    r"^\s*(end|endif)\s*$": "Leave out `{0}`. A block ends where its indentation does.",
    r"(?:^\s*(?=\})|[\w)]\s*(?=\{\s*$))(.)": "Instead of curly brackets, use a colon and indent.",
    r"^\s*(else)\s+[\w(]": "`else` takes no condition. Use `elif`, or put a colon after `else`.",
    r"^\s*(elif)\s*:": "`elif` needs a condition. For all other cases, use `else`.",
    r"^\s*@.*\)\s*(:)\s*$": "Leave out this colon. Only the `def` line has one.",
    rf"^(?!\s*def\b).*?(?<!\w\()\bcell(\s*,\s*|\s+|->|::?|\.\.)(?:{MEMBER})\b": ONE_DOT,
    r"^\s*\w+\.(counter|shade)_at\(.*\)\s*[-+*]?=(?!=)": SET_NEIGHBOUR,
    r"\.look\([^()]*\)\.(counter|shade|temperature|strength)\b": "Write `cell.{0}_at(UP)`.",
    r"\b(\w+\.wind)\s*(?:[<>/]|[=!]=\s*\d)": "`{0}` is a direction. Its speed is `{0}_speed`.",
    r"(&&)": "Python writes `&&` as `and`.",
    r"(\|\|)": "Python writes `||` as `or`.",
    r"(!==|=!|<>|=/=|~=|≠)": "Python writes `{0}` as `!=`.",
    r"(===)": "Python writes `===` as `==`.",
    r"(=>|> =|≥)": "Python writes `{0}` as `>=`.",
    r"(=<|< =|≤)": "Python writes `{0}` as `<=`.",
    r"(!)(?!=)": "Python writes `!` as `not`.",
    r"(\+\+)": "Python has no `++`. To add one, write `+= 1` after the name.",
    r"(?:^\s*(?=--)|\w\s*(?=--[\s;]*$))(--)": "Python has no `--`. Write `-= 1` after the name.",
    r"^[^?]*(\?).*:": "Python writes `a ? b : c` as `b if a else c`.",
    r"(?<![\w.])([\d.]+ ?%)\s*(?:[,):]|$|and\b|or\b)": "Write a share from 0 to 1, so 20% is 0.2.",
    r"(?i)\bcolor\s*=\s*([0-9a-f]{6}|0x\w+)\b": COLOR,
    rf"""(?:^|[(,])\s*((?:{SETTING})\s*:)\s*(?!\w+\s*=)[\w"'\[-]""": ONE_EQUALS,
    rf"^\s*@.*?\b((?:{SETTING})\s*==)": ONE_EQUALS,
    r"(?:\w=|chance\()(\d+,\d+)": "Write a number without commas, as in 1200 or 0.5.",
    r"=\s*[\d.]+ ?(°\w?|s|sec|seconds|kg|C)\b": "Write the number alone, without `{0}`.",
    r"(`)": 'Put text between straight quotes, as in "liquid".',
}


def explained(error: RuleError, source: str) -> RuleError:
    """The slip that caused the error, or else the error itself."""
    lines = masked(retyped(source)).split("\n")
    return _bare_color(lines, error) or _in_line(lines[error.line - 1], error.line) or error


def _bare_color(lines: list[str], error: RuleError) -> RuleError | None:
    """Its # begins a comment, so the parser fails somewhere further on."""
    for number, line in enumerate(lines[: error.line], 1):
        if found := re.search(r"(?i)(?:=|color:|\[|\",) ?(#(?:[0-9a-f]{3}){1,2})\b", line):
            return RuleError(COLOR, number, found.start(1) + 1, found.end(1) + 1)
    return None


def _in_line(line: str, number: int) -> RuleError | None:
    code = line.partition("#")[0]
    for pattern, advice in SLIPS.items():
        if found := re.search(pattern, code):
            reason = advice.format(found[1], found[1].lower())
            return RuleError(reason, number, found.start(1) + 1, found.end(1) + 1)
    return None
