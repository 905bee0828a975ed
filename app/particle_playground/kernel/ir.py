"""The typed tree that the front end makes and a back end reads. `typesystem` lists its types."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .state import Field
from .typesystem import Type


@dataclass
class Expression:
    type: Type


@dataclass
class Constant(Expression):
    value: float


@dataclass
class InSchedule(Expression):
    """A constant that depends on the entry."""


@dataclass
class Local(Expression):
    name: str


@dataclass
class Keep(Expression):
    """Evaluates to `value`, and leaves it in a local too."""

    name: str
    value: Expression


@dataclass
class Bundle(Expression):
    """A tuple or a record, from its parts. A kernel, as a value, is a bundle of nothing."""

    parts: list[Expression]


@dataclass
class Part(Expression):
    whole: Expression
    index: int


@dataclass
class Member(Expression):
    """A number of a state or, with an index, an item of one of its arrays."""

    state: Expression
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
    is_inlined: bool | None = None  # None leaves it to the function's size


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
class Independent(For):
    """Its step is 1. `reductions` are the variables that outlive it, with how each is gathered."""

    reductions: dict[str, str]
    is_simd: bool
    place: tuple[str, int]  # its file and line, for a back end that has to refuse it


@dataclass
class While:
    test: Expression
    body: list["Statement"]


@dataclass
class Unrolled:
    """A loop over a tuple, with its body written out once for each item."""

    turns: list[list["Statement"]]


@dataclass
class Jump:
    """Leaves the innermost construct of a kind: "break", "continue" or "return"."""

    kind: str
    value: Expression | None = None


Statement = Assign | If | For | While | Unrolled | Jump | Expression


@dataclass(eq=False)
class Function:
    name: str
    parameters: dict[str, Type]
    result: Type
    body: list[Statement] = field(default_factory=list)
    variables: dict[str, Type] = field(default_factory=dict)
    assigned_names: set[str] = field(default_factory=set)
    assigned_fields: set[Field] = field(default_factory=set)  # by it, or by what it calls
    size: int = 0  # in operations, those of its callees included
    source: Any = None  # the kernel that it was read from, if any
    has_independent: bool = False  # in it, or in what it calls


def walk(tree: Statement | list[Any]) -> Iterator[Statement]:
    """Every node, but for those of the functions that are called."""
    pending: list[Any] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, Statement):
            yield node
            pending += reversed(vars(node).values())


def assigned_names(tree: Statement | list[Any]) -> list[str]:
    names = set()
    for node in walk(tree):
        match node:
            case Assign(Local(_, name)) | For(name):
                names.add(name)
    return sorted(names)


def jumps_out(tree: list[Statement]) -> set[str]:
    """The kinds of jump that can leave a block."""
    kinds = set()
    for node in tree:
        match node:
            case Jump(kind):
                kinds.add(kind)
            case If(_, then, otherwise):
                kinds |= jumps_out(then + otherwise)
            case For(body=body) | While(body=body):
                kinds |= jumps_out(body) & {"return"}
            case Unrolled(turns):
                kinds |= jumps_out([each for turn in turns for each in turn]) & {"return"}
    return kinds
