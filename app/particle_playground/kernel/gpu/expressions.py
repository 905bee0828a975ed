"""Writes the WGSL for expressions. A value is a list of texts, one for each number in it.

Whatever is worked out gets a line and a name of its own, which keeps Python's order.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from .. import ir
from ..state import Field
from ..typesystem import Type, leaves, parts_of
from .layout import Layout
from .plan import Store

Texts = list[str]
SIGNS = {
    "add": "+", "sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^",
    "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=",
}  # fmt: skip
FUNCTIONS = {"same": "i32", "mod": "modulo", "neg": "-", "float": "double_float"}
WORDS = {Store.FIXED: "fixed_words[{}]", Store.PLAIN: "plain_words[{}]"}
WORDS |= {Store.COMMON: "atomicLoad(&common_words[{}])"}


def type_name(leaf: type) -> str:
    return "bool" if leaf is bool else "vec2u" if leaf is float else "i32"


def literal(node: ir.Constant) -> str:
    if node.type is float:
        return "vec2u({}u, {}u)".format(*struct.unpack("<II", struct.pack("<d", node.value)))
    return str(bool(node.value)).lower() if node.type is bool else f"i32({int(node.value)})"


def bits_of(field: Field) -> int:
    return 8 * struct.calcsize(field.format)


class ExpressionWriter:
    """For one WGSL function."""

    def __init__(self, function: ir.Function, layout: Layout, scratch: set[str]) -> None:
        self.function, self.layout, self.scratch = function, layout, scratch
        self.names: dict[str, Texts] = {}
        self.variables: list[str] = []
        self.lines: list[str] = []

    def call(self, node: ir.Call) -> Texts:
        raise NotImplementedError

    def let(self, text: str) -> str:
        self.lines.append(f"let t{len(self.lines)} = {text};")
        return f"t{len(self.lines) - 1}"

    def new_variables(self, kind: Type) -> Texts:
        first = len(self.variables)
        self.variables += map(type_name, leaves(kind))
        return [f"v{n}" for n in range(first, len(self.variables))]

    def variable(self, name: str) -> Texts:
        if name not in self.names:
            self.names[name] = self.new_variables(self.function.variables[name])
        return self.names[name]

    def assign(self, targets: Texts, sources: Texts) -> Texts:
        """All are read before any is written, so that two may trade places."""
        if len(targets) > 1:
            sources = [self.let(each) if each in targets else each for each in sources]
        self.lines += [f"{a} = {b};" for a, b in zip(targets, sources, strict=True)]
        return targets

    @contextmanager
    def nested(self, heading: str) -> Iterator[None]:
        self.lines.append(f"{heading} {{")
        yield
        self.lines.append("}")

    def number(self, node: ir.Expression) -> str:
        return self.values(node)[0]

    def values(self, node: ir.Expression) -> Texts:
        match node:
            case ir.Local(_, name):
                return self.variable(name)
            case ir.Constant():
                return [literal(node)]
            case ir.InSchedule():
                return ["true"]
            case ir.Part(kind, whole, index):
                start = len(leaves(parts_of(whole.type)[:index]))
                return self.values(whole)[start : start + len(leaves(kind))]
            case ir.Bundle(_, parts):
                return [text for part in parts for text in self.values(part)]
            case ir.Keep(_, name, kept):
                return self.assign(self.variable(name), self.values(kept))
            case ir.Member():
                return [self.let(self.load(node.field, self.address(node)))]
            case ir.Operation():
                return [self.let(operation(node, [*map(self.number, node.operands)]))]
            case ir.Choice(kind, test, then, otherwise):
                chosen = self.new_variables(kind)
                for heading, arm in ((f"if {self.number(test)}", then), ("else", otherwise)):
                    with self.nested(heading):
                        self.assign(chosen, self.values(arm))
                return chosen
        assert isinstance(node, ir.Call)
        return self.call(node)

    def address(self, node: ir.Member) -> str:
        """An item's place in its buffer, checked; or the text of a number that lies in none."""
        state, field = self.number(node.state), node.field
        if field.is_scratch:
            self.scratch.add(f"scratch_{field.name}")
            return f"scratch_{field.name}"
        (_, region), *others = self.layout.regions_of(node).items()
        place = f"regions[{region}].xy"
        for other, region in others:
            place = f"select({place}, regions[{region}].xy, {state} == {other})"
        if self.layout.store_of(field) == Store.UNIFORM:
            return f"{place}.x"
        return self.let(
            f"item({place}, {self.number(node.index)})" if node.index else f"u32({place}.x)"
        )

    def load(self, field: Field, at: str) -> str:
        store, bits = self.layout.store_of(field), bits_of(field)
        if field.is_scratch or store == Store.UNIFORM:
            return at
        if bits == 32:
            return WORDS[store].format(at)
        word = WORDS[store].format(f"word_of({at}, {bits}u)")
        return f"{'signed' if field.format.islower() else 'unsigned'}_in({word}, {at}, {bits}u)"

    def store(self, target: ir.Member, value: ir.Expression, how: str | None) -> None:
        """`how` gathers the value into what is there, if it is given."""
        field, bits = target.field, bits_of(target.field)
        if how:
            at, text = self.address(target), self.number(value)
        else:
            text, at = self.number(value), self.address(target)
        if field.is_scratch or self.layout.store_of(field) == Store.PLAIN:
            self.lines.append(f"{self.load(field, at)} = {text};")
        elif how in ("or", "and", "xor"):
            self.lines.append(f"gather_{how}({at}, {bits}u, {text});")
        elif not how:
            self.lines.append(f"put({at}, {bits}u, {text});")
        elif bits == 32:
            self.lines.append(f"atomic{how.capitalize()}(&common_words[{at}], {text});")
        else:
            self.gather_narrowly(field, at, how, text)

    def gather_narrowly(self, field: Field, at: str, how: str, text: str) -> None:
        """No atomic works on part of a word, so it tries until no other turn has come between."""
        bits, sign = f"{bits_of(field)}u", "signed" if field.format.islower() else "unsigned"
        word = f"&common_words[word_of({at}, {bits})]"
        with self.nested("loop"):
            old = self.let(f"atomicLoad({word})")
            item = self.let(f"{sign}_in({old}, {at}, {bits})")
            new = f"{item} + {text}" if how == "add" else f"{how}({item}, {text})"
            changed = f"{old} ^ placed({item} ^ ({new}), {at}, {bits})"
            with self.nested(f"if atomicCompareExchangeWeak({word}, {old}, {changed}).exchanged"):
                self.lines.append("break;")


def operation(node: ir.Operation, texts: Texts) -> str:
    name, kinds = node.name, [each.type for each in node.operands]
    if kinds[0] is float:
        return f"double_{name}({', '.join(texts)})"
    if node.type is bool and name in ("and", "or", "xor"):
        return f"{texts[0]} {'!=' if name == 'xor' else SIGNS[name]} {texts[1]}"
    texts = [
        f"i32({text})" if kind is bool else text for text, kind in zip(texts, kinds, strict=True)
    ]
    if all(text.startswith("i32(") for text in texts):
        texts[0] = f"opaque({texts[0]})"
    first, last = texts[0], node.operands[-1]
    known = int(last.value) if isinstance(last, ir.Constant) else -1
    if name in ("shl", "shr"):
        count = f"{known}u" if 0 <= known < 32 else f"shift({texts[1]})"
        return f"{first} {'<<' if name == 'shl' else '>>'} {count}"
    if name in ("floordiv", "mod") and known > 0 and known.bit_count() == 1:
        return (
            f"{first} & {known - 1}" if name == "mod" else f"{first} >> {known.bit_length() - 1}u"
        )
    if name in SIGNS:
        return f"({first} {SIGNS[name]} {texts[1]})"
    return f"{FUNCTIONS.get(name, name)}({', '.join(texts)})"
