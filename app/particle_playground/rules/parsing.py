"""From text to a syntax tree.

Python's parser recurses, and overflowing the browser's stack would end the whole interpreter.
So the tokens are measured first, and only modest source reaches it.
"""

import ast
import io
import re
import textwrap
import tokenize
import warnings
from contextlib import suppress

from .indentation import misplaced
from .mistakes import RuleError, refuse
from .pasting import curly_quote_in, retyped

MAX_CHARACTERS, LARGEST_NUMBER = 20_000, 1_000_000_000
MAX_STATEMENT_TOKENS, MAX_BRACKETS, MAX_NESTING = 250, 10, 40
TOO_DEEP = f"This is nested more than {MAX_NESTING} deep, counting each `elif`. Split it up."

# What Python says, and what a beginner can do about it.
ADVICE = {
    "expected ':'": "This line needs a colon at its end.",
    "expected an indented block": "The line before ends in a colon, so indent this one further.",
    "unexpected indent": "This line is indented too far. Line it up with the one before.",
    "unindent does not match": "This line does not line up with any line above it.",
    "inconsistent use of tabs": "Indent with spaces or with tabs, but not with both.",
    "Maybe you meant '=='": "Use `==` to compare two things. A single `=` stores a value.",
    "was never closed": "This bracket is never closed.",
    "unmatched": "This bracket closes nothing. Delete it, or open one before it.",
    "does not match opening": "This bracket is of another kind than the one that it closes.",
    "non-printable": "Delete the invisible character here.",
    "invalid character": "Python does not know this sign. Delete it, or type a plain one.",
    "invalid decimal": "A number cannot run into a word. To multiply, put `*` between them.",
    "follows keyword": "Put a name and `=` before each setting, as in `density=1200`.",
    "unterminated": "This text needs a closing quote.",
    "forgot a comma": "Is a comma missing here?",
    "invalid syntax": "Python cannot read this. Look for a missing bracket, comma or colon.",
}


def cleaned(source: object) -> str:
    """The text as a tidy editor would have saved it."""
    if not isinstance(source, str):
        raise ValueError(f"source must be text, not {type(source).__name__}")
    text = re.sub(r"\r\n?", "\n", source[: 2 * MAX_CHARACTERS + 2].removeprefix("\ufeff"))
    if len(text) > MAX_CHARACTERS:
        raise RuleError(f"The source is too long: it may have {MAX_CHARACTERS:,} characters.")
    if odd := re.search(r"[\0\f\ud800-\udfff]", text):
        *before, line = text[: odd.end()].split("\n")
        raise RuleError("Delete the invisible character here.", len(before) + 1, len(line))
    return text


def parse(source: str) -> ast.Module:
    """Source may be indented as a whole, as it is inside a script's triple quotes."""
    source = retyped(source)
    text = textwrap.dedent(source)
    lines = text.split("\n")
    margins = [len(old) - len(new) for old, new in zip(source.split("\n"), lines, strict=True)]
    try:
        with warnings.catch_warnings(action="ignore"):
            _measure(text)
            tree = _parsed(text, lines)
    except RuleError as error:
        columns = (at + margins[error.line - 1] for at in (error.column, error.end_column))
        raise RuleError(error.reason, error.line, *columns) from None
    _survey(tree, lines, margins)
    return tree


def _measure(text: str) -> None:
    tokens = brackets = 0
    blocks = [0]  # how deep each level of indentation has got
    # Whatever the tokenizer stops at, the parser stops at too, and describes better.
    with suppress(tokenize.TokenError, SyntaxError):
        for kind, word, (line, column), _, _ in tokenize.generate_tokens(
            io.StringIO(text).readline
        ):
            if kind == tokenize.INDENT:
                blocks.append(blocks[-1] + 1)
            elif kind == tokenize.DEDENT:
                blocks.pop()
            elif word == "elif":
                blocks[-1] += 1
            elif word == "if" and tokens == 0:
                blocks[-1] = blocks[-2] + 1 if len(blocks) > 1 else 0
            elif kind == tokenize.OP:
                brackets += (word in "([{") - (word in ")]}")
            tokens = 0 if kind == tokenize.NEWLINE else tokens + bool(word.strip())
            tokens -= kind == tokenize.COMMENT
            if tokens > MAX_STATEMENT_TOKENS:
                reason = f"A statement may have {MAX_STATEMENT_TOKENS} words and signs. Split it."
            elif brackets > MAX_BRACKETS:
                reason = f"Brackets may be nested {MAX_BRACKETS} deep. Split this up."
            elif blocks[-1] > MAX_NESTING:
                reason = TOO_DEEP
            elif re.match(r"(?i)r?[ft]r?['\"]", word):  # which hides more code
                reason = "A rule cannot use f-strings."
            else:
                continue
            raise RuleError(reason, line, column + 1)


def _parsed(text: str, lines: list[str]) -> ast.Module:
    try:
        return ast.parse(text, feature_version=(3, 11))
    except SyntaxError as error:
        raise misplaced(error, text) or _advised(error, lines) from None


def _advised(error: SyntaxError, lines: list[str]) -> RuleError:
    line = min(max(error.lineno or 1, 1), len(lines))
    curly = curly_quote_in(lines[line - 1])
    if curly and error.msg.startswith(("unterminated", "invalid character")):
        return RuleError("This quote is curly. Type a straight one instead.", line, curly.end())
    advice = (better for said, better in ADVICE.items() if said in error.msg)
    reason = next(advice, f"Python cannot read this: {error.msg}.")
    column = max(min(error.offset or 1, len(lines[line - 1])), 1)
    end = error.end_offset if error.end_lineno == line else 0
    return RuleError(reason, line, column, end or 0)


def _survey(tree: ast.Module, lines: list[str], margins: list[int]) -> None:
    """Check depths and numbers, and turn each span from bytes into letters of its first line."""
    encoded = [line.encode() for line in lines]
    pending: list[tuple[ast.AST, int]] = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, ast.stmt | ast.expr | ast.keyword | ast.arg):
            line, margin = encoded[node.lineno - 1], margins[node.lineno - 1]
            end = node.end_col_offset if node.end_lineno == node.lineno else None
            node.col_offset = margin + len(line[: node.col_offset].decode(errors="ignore"))
            node.end_col_offset = margin + len(line[:end].decode(errors="ignore"))
            if depth > MAX_NESTING:
                refuse(node, TOO_DEEP)
        match node:
            case ast.Constant(int(number) | float(number)) if number > LARGEST_NUMBER:
                refuse(node, f"A number may be at most {LARGEST_NUMBER:,}.")
        pending += [(child, depth + 1) for child in ast.iter_child_nodes(node)]
