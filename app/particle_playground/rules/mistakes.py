"""What is said about source that cannot be used."""

import ast
import difflib
from collections.abc import Iterable
from typing import NoReturn

Node = ast.stmt | ast.expr | ast.keyword | ast.arg


class RuleError(ValueError):
    """Lines and columns count from 1, and `end_column` is just past the mistake."""

    def __init__(self, reason: str, line: int = 1, column: int = 1, end_column: int = 0) -> None:
        super().__init__(f"line {line}, column {column}: {reason}")
        self.reason, self.line, self.column = reason, line, column
        self.end_column = max(end_column, column + 1)


def refuse(node: Node, reason: str) -> NoReturn:
    """`parsing.parse` has already cut each node's span down to its first line."""
    raise RuleError(reason, node.lineno, node.col_offset + 1, (node.end_col_offset or 0) + 1)


def quoted(node: ast.expr) -> str:
    text = ast.unparse(node)
    return f"`{text}`" if len(text) <= 40 else f"`{text[:39]}…`"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to end a message with."""
    spellings = {name.lower(): name for name in known}
    closest = difflib.get_close_matches(word[:40].lower(), spellings, 1, 0.7)
    return f" Did you mean `{spellings[closest[0]]}`?" if closest else f" {otherwise}".rstrip()
