"""The typed tree that the front end makes and a back end reads.

A node's type is `int`, `float`, `bool`, `NoneType` or a `State` class.
"""

from dataclasses import dataclass, field
from typing import Any

from .state import Field


@dataclass
class Expression:
    type: type


@dataclass
class Constant(Expression):
    value: float


@dataclass
class Local(Expression):
    name: str


@dataclass
class Keep(Expression):
    """Evaluates to `value`, and leaves it in a local too."""

    name: str
    value: Expression


@dataclass
class Member(Expression):
    """A number of a state object or, with an index, an item of one of its arrays."""

    state: str
    field: Field
    index: Expression | None


@dataclass
class Operation(Expression):
    name: str
    operands: list[Expression]


@dataclass
class Choice(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass
class Call(Expression):
    function: "Function"
    arguments: list[Expression]


@dataclass
class Assign:
    target: Local | Member
    value: Expression


@dataclass
class If:
    test: Expression
    then: list["Statement"]
    otherwise: list["Statement"]


@dataclass
class For:
    counter: str
    start: Expression
    stop: Expression
    step: Expression
    body: list["Statement"]


@dataclass
class Jump:
    """Leaves the innermost construct of a kind: "break", "continue" or "return"."""

    kind: str
    value: Expression | None = None


Statement = Assign | If | For | Jump | Expression


@dataclass(eq=False)
class Function:
    name: str
    parameters: dict[str, type]
    result: type
    body: list[Statement] = field(default_factory=list)
    variables: dict[str, type] = field(default_factory=dict)
    calls: list["Function"] = field(default_factory=list)
    assigned_fields: set[Field] = field(default_factory=set)
    size: int = 0  # in expressions, those of its callees included
    source: Any = None  # the kernel that it was read from, if any
