"""Independent loops: four turns at once give what the interpreter gives, one at a time."""

import random
import textwrap

import pytest

from loop_programs import LOOP_HEADER, TURNS, LoopWriter, outcome
from particle_playground.kernel import CompileError, Machine
from particle_playground.kernel.program import program_of
from programs import EDGES


def test_generated_loops_mean_the_same_compiled_and_interpreted(load):
    results = []
    for seed in range(60):
        module, pick = load(LoopWriter(seed).program()), random.Random(seed)
        for first in (0, 2, 21):
            given = pick.choice(EDGES)
            results.append(outcome(module, Machine(compiled=False), given, first))
            assert outcome(module, Machine(), given, first) == results[-1], f"seed {seed}"
    assert 0 < results.count("a fault") < len(results) / 4


def test_generated_loops_of_just_four_turns_mean_the_same_too(load):
    for seed in range(15):
        program = LoopWriter(seed).program()
        module = load(program.replace(f"independent(first, {TURNS})", "independent(4)"))
        assert outcome(module, Machine(), 7, 0) == outcome(module, Machine(compiled=False), 7, 0)


def loop_of(load, body, bounds="first, 23"):
    start = "@entry\ndef loop(data: Data, out: Results, given: int, first: int) -> int:\n"
    start += f"    for n in independent({bounds}):\n"
    return load(f"{LOOP_HEADER}{start}{textwrap.indent(body, ' ' * 8)}\n    return given")


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    ("body", "fails"),
    [
        ("out.i32[n + 1] = data.u8[n + 1]", False),
        ("out.i32[n] = data.u8[n + 2]", True),
        ("out.u8[n + 2] = 1", True),
        ("out.i32[n] = data.i32[n - 1]", True),
        ("out.i32[n] = data.i32[n - 1] if n else 0", False),
        ("out.i32[n] = data.i32[2 * n]", True),
        ("if n < 12:\n    out.i32[2 * n] = data.i32[2 * n]", False),
        ("out.i32[n] = 60 // (n - 5)", True),
        ("out.i32[n] = 60 // (n - 5) if n != 5 else 0", False),
        ("out.i32[n] = 60 // (n - 23)", False),
        ("out.i32[n] = 1 << n + 9", False),
        ("out.i32[n] = 1 << n + 10", True),
    ],
)
def test_only_a_turn_that_is_taken_can_fail(load, compiled, body, fails):
    assert (outcome(loop_of(load, body), Machine(compiled), 0, 0) == "a fault") == fails


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("given = n", "`given` is carried from turn to turn"),
        ("given += n\nout.i32[n] = given", "`given` is carried"),
        ("given += n\ngiven |= 1", "`given` is carried"),
        ("if n:\n    break", "cannot be left"),
        ("for m in range(2):\n    return 1", "cannot be left"),
        ("for m in range(n):\n    pass", "same bounds in every turn"),
        ("while data.count:\n    pass", "no `while`"),
    ],
)
def test_what_cannot_be_done_at_once_is_refused_at_the_loop(load, body, reason):
    with pytest.raises(CompileError, match=reason) as refusal:
        outcome(loop_of(load, body), Machine(), 0, 0)
    assert refusal.value.line == LOOP_HEADER.count("\n") + 3


def test_the_interpreter_shows_up_turns_that_depend_on_each_other(load):
    module = loop_of(load, "out.i32[n + 1] = out.i32[n]", "first, 23, simd=False")
    assert outcome(module, Machine(), 0, 0) != outcome(module, Machine(compiled=False), 0, 0)


def test_the_innermost_loop_is_simd_unless_it_says_not(load):
    def is_simd(*arguments):
        return b"\xfd\xae\x01" in program_of(loop_of(load, *arguments)["loop"]).binary  # an add

    assert is_simd("out.i32[n] += 1")
    assert is_simd("for m in independent(n, n + 1):\n    out.i32[m] += 1")
    assert not is_simd("out.i32[n] += 1", "23, simd=False")
