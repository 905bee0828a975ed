"""The kernel language: one meaning on both back ends, and clear refusals."""

import gc
import pickle
import random
import textwrap
from pathlib import Path

import numpy as np
import pytest

import particle_playground
from particle_playground.grid.sweep import sweep
from particle_playground.kernel import CompileError, KernelError, Machine, errors
from particle_playground.kernel.ahead import compile_ahead
from particle_playground.kernel.assembler import Assembler
from particle_playground.kernel.program import program_of
from particle_playground.kernel.sharing import shared
from particle_playground.kernel.wasm import I32
from programs import EDGES, FLOAT_ARRAYS, HEADER, INT_ARRAYS, ITEMS, Writer

both_back_ends = pytest.mark.parametrize("compiled", [True, False])


def new_data(module, compiled):
    data = module["Data"](Machine(compiled))
    for name in [*INT_ARRAYS[:-1], *FLOAT_ARRAYS]:
        data.allocate(name, ITEMS)[:] = np.arange(ITEMS) * 31
    data.fixed = -12345
    return data


def outcome(module, compiled, arguments):
    data = new_data(module, compiled)
    try:
        result = data.machine.run(module["k2"], data, *arguments)
    except KernelError as error:
        result = str(error)
    # repr tells -0.0 from 0.0 and leaves out the sign of NaN, which WebAssembly does not fix.
    arrays = [repr(getattr(data, name).tolist()) for name in INT_ARRAYS + FLOAT_ARRAYS]
    return result, data.count, repr(data.amount), arrays


def test_generated_programs_mean_the_same_compiled_and_interpreted(load):
    results = []
    for seed in range(120):
        module, pick = load(Writer(seed).program()), random.Random(seed)
        for _ in range(4):
            arguments = pick.choice(EDGES), pick.randint(-99, 99), pick.uniform(-9, 9)
            expected = outcome(module, False, arguments)
            assert outcome(module, True, arguments) == expected, f"seed {seed}"
            results.append(expected[0])
    faults = sum(isinstance(result, str) for result in results)
    assert 10 < faults < len(results) / 2


def run_body(load, compiled, body, result="int", a=0, b=0):
    signature = f"@entry\ndef rule(data: Data, a: int, b: int) -> {result}:\n"
    module = load(HEADER + signature + textwrap.indent(body, "    "))
    data = new_data(module, compiled)
    return data.machine.run(module["rule"], data, a, b)


@both_back_ends
@pytest.mark.parametrize(
    ("body", "a", "b", "expected"),
    [
        ("return add_bytes(a, b)", 0x01F08010, 0x02208005, 0x03FFFF15),
        ("return add_bytes(a, b)", 0x7F000001, -0x10000000, -0xFFFFFF),
        ("return a // b", -7, 2, -4),
        ("return a % b", -7, 3, 2),
        ("return a % b", 7, -3, -2),
        ("return a // b", -(2**31), -1, -(2**31)),
        ("return a + b", 2**31 - 1, 1, -(2**31)),
        ("return a >> b", -8, 1, -4),
        ("return int(a / b)", -7, 2, -3),
        ("return math.floor(a / b)", -7, 2, -4),
        ("data.u8[0] = a\nreturn data.u8[0]", 300, 0, 44),
        ("data.i16[0] = a\nreturn data.i16[0]", 40000, 0, -25536),
        ("return a // 10 * 100 + a % 10", -(2**31), 0, -18),
        ("a, b = b, a\nreturn a - b", 1, 5, 4),
        ("return Word().but(middle=a, low=b).bits", -1, 33, 0x3FE1),
        ("return Word(a).top", -(2**31), 0, -64),
        ("return twice(halved, a, extra=b)", 20, 1, 3),
        ("while a:\n    a //= 2\n    b += 1\nreturn b", 9, 0, 4),
        ("for b in range(3):\n    a += b\n    b = 9\nreturn a + b", 0, 0, 12),
    ],
)
def test_arithmetic_is_pythons_on_32_bits(load, compiled, body, a, b, expected):
    assert run_body(load, compiled, body, a=a, b=b) == expected


@both_back_ends
def test_results_keep_their_type(load, compiled):
    assert run_body(load, compiled, "return a < 1", result="bool") is True


@both_back_ends
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return data.u8[a - 1]", "index out of range"),
        (f"return data.i32[a + {ITEMS}]", "index out of range"),
        ("data.table[512] = 1\nreturn 0", "index out of range"),
        ("return data.table[a - 1 & 512]", "index out of range"),
        ("return data.table[a - 1 & -2]", "index out of range"),
        ("b = a & 1\nb += 512\nreturn data.table[b]", "index out of range"),
        ("return data.u8[a - 1 & 511]", "index out of range"),
        ("return 1 // a", "division by zero"),
        ("return int(1.0 / a)", "division by zero"),
        ("return int(1e10)", "out of range"),
        ("return 1 << (a + 32)", "out of range"),
    ],
)
def test_a_fault_names_the_kernel_it_is_in(load, compiled, body, reason):
    source = "return inner(data, a)\n@kernel\ndef inner(data: Data, a: int) -> int:\n"
    source = "@entry\ndef rule(data: Data, a: int) -> int:\n    " + source
    module = load(HEADER + source + textwrap.indent(body, "    "))
    data = new_data(module, compiled)
    with pytest.raises(KernelError, match=f"in kernel inner: .*{reason}"):
        data.machine.run(module["rule"], data, 0)


@both_back_ends
@pytest.mark.parametrize(
    ("body", "line", "reason"),
    [
        ("del b\nreturn a", 1, "not in the kernel language"),
        ("return Word(a) & 7", 1, "does not work on Word and int"),
        ("return Word(a).lowest", 1, "Word has no field or property `lowest`"),
        ("return Word(a).but(lowest=1).low", 1, "Word has no field `lowest`"),
        ("return Word(a).but(is_set=1).low", 1, "is int, not bool"),
        ("return Pair(a).mix(1)", 1, "Pair has no method `mix`"),
        ("return Pair(0.5).first", 1, "`first` is float, not int"),
        ("return doubled(a, c=b)", 1, "in this call of `doubled`"),
        ("c = Pair(a)\nc.first = 1\nreturn a", 2, "cannot be changed"),
        ("c = Pair(a)\nc = Word(a)\nreturn a", 2, "holds Pair and cannot be given Word"),
        ("a, b = 1, 2, 3\nreturn a", 1, "3 values do not go into 2 places"),
        ("for c in a:\n    pass\nreturn a", 1, "is int, not a tuple"),
        ("for c in STEPS:\n    c += 1\nreturn a", 2, "cannot be changed"),
        ("for c in STEPS:\n    pass\nreturn c", 3, "may have no value yet"),
        ("return a(b)", 1, "is int, not a kernel"),
        ("return int(Pair(a) == Pair(b))", 1, "Pair cannot be compared with Pair"),
        ("b = 1\nreturn [a][0]", 2, "not a field"),
        ("return rule(data, a, b)", 1, "recursive"),
        ("print(a)\nreturn a", 1, "call only other kernels"),
        ("a = 0.5\nreturn a", 1, "holds int and cannot be given float"),
        ("if a:\n    c = 1\nreturn c", 3, "may have no value yet"),
        ("for c in range(a):\n    pass\nreturn c", 3, "may have no value yet"),
        ("if a:\n    return 1", -1, "can end without returning"),
        ("return a ** 2", 1, "does not work on int and int"),
        ("return 4294967296", 1, "not a 32-bit int"),
        ("return data.u8", 1, "needs an index"),
        ("return missing", 1, "not defined"),
        ("return a or b", 1, "is int, not bool"),
    ],
)
def test_other_python_is_refused_with_file_line_and_reason(load, compiled, body, line, reason):
    with pytest.raises(CompileError, match=reason) as refusal:
        run_body(load, compiled, body)
    assert refusal.value.file.endswith("kernels0.py")
    assert refusal.value.line == HEADER.count("\n") + 2 + max(line, 0)


@both_back_ends
def test_a_while_loop_that_never_ends_is_stopped(load, compiled, monkeypatch):
    monkeypatch.setattr(errors, "MAX_WHILE_TURNS", 1000)
    counting = "while a != b:\n    a += 1\nreturn a"
    assert run_body(load, compiled, counting, b=999) == 999
    with pytest.raises(KernelError, match="in kernel rule: a while loop went round too many times"):
        run_body(load, compiled, counting, b=1000)


@both_back_ends
def test_two_states_of_one_class_are_told_apart(load, compiled):
    source = """
@entry
def rule(one: Data, other: Data) -> None:
    chosen = one
    for n in range(3):
        chosen.count += chosen.fixed + n
        chosen = Place(other if n == 0 else one, Pair(0), 0.0).data
"""
    module, machine = load(HEADER + source), Machine(compiled)
    one, other = module["Data"](machine), module["Data"](machine)
    one.fixed, other.fixed = 10, 100
    machine.run(module["rule"], one, other)
    assert (one.count, other.count) == (22, 101)


def test_records_cost_no_instructions(load):
    source = """
@entry
def plain(a: int, b: int) -> int:
    return b * 7 + a - -5

@entry
def wrapped(a: int, b: int) -> int:
    return Pair(a, b).swapped.mixed(7)
"""
    module = load(HEADER + source)
    assert program_of(module["wrapped"]).binary == program_of(module["plain"]).binary


def test_values_that_are_never_alive_together_share_a_local():
    out = Assembler([I32], [I32])
    kept = out.local(I32)
    with out.nested("loop", label="again"):
        for _ in range(50):
            out.push(0)
            out.push(out.pop(I32))
            out.push(kept)  # from the turn before, so it is alive all through
            out("i32.add")
            out("local.set", kept)
        out.push(0)
        out.push(out.pop(I32))
        out.jump("br_if", "again")
    out.push(0)
    assert shared(out.finish([], [])).locals == [I32, I32]


def test_only_entries_are_run(load):
    with pytest.raises(TypeError, match="not marked with @entry"):
        Machine().run(load(HEADER)["doubled"], 1, 2)
    module = load(HEADER + "@entry\ndef rule(pair: Pair) -> int:\n    return 1")
    with pytest.raises(CompileError, match="an entry takes states, ints"):
        Machine().run(module["rule"], module["Pair"](1))


def test_bit_fields_work_on_arrays_as_they_do_on_records(load):
    word = load(HEADER)["Word"]
    bits = np.array(EDGES, np.int32)
    assert word.top.of(bits).tolist() == [word(each).top for each in EDGES]
    changed = word.changed(bits, top=-3, low=bits)
    assert changed.dtype == np.int32
    assert changed.tolist() == [word(each).but(top=-3, low=each).bits for each in EDGES]


def test_a_kernel_is_still_an_ordinary_function(load):
    module = load(HEADER + "@entry\ndef rule(data: Data) -> int:\n    return data.i32[2] + 1")
    assert module["rule"](new_data(module, True)) == 63


def test_arrays_outlive_their_machine_and_its_growth():
    machine = Machine()
    early = machine.zeros(4, "i")
    early[:] = 7
    machine.zeros(50_000_000, "B")
    del machine
    gc.collect()
    assert early.tolist() == [7] * 4


def test_a_state_of_another_machine_is_refused(load):
    module = load(HEADER + "@entry\ndef rule(data: Data) -> None:\n    data.count = 1")
    with pytest.raises(TypeError, match="of this machine"):
        Machine().run(module["rule"], new_data(module, True))


def test_kernels_compiled_ahead_are_those_that_would_be_compiled_on_load():
    programs = pickle.loads(compile_ahead(Path(particle_playground.__file__).parent))
    assert programs["particle_playground.grid.sweep.sweep"].binary == program_of(sweep).binary
    assert "particle_playground.grid.falling.fall" not in programs, "only kernels call this one"
