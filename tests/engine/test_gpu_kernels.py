"""Schedules give on a GPU what they give on the CPU, bit for bit. A software adapter will do."""

import random
import textwrap

import numpy as np
import pytest

from loop_programs import LOOP_HEADER, LoopWriter, as_schedule, outcome
from particle_playground.kernel import CompileError, KernelError, Machine, find_gpu
from programs import EDGES

pytestmark = pytest.mark.usefixtures("gpu")


def on_gpu():
    machine = Machine()
    machine.use_gpu(find_gpu())
    return machine


def test_generated_schedules_mean_the_same(load):
    for seed in range(16):
        module, machine = load(as_schedule(LoopWriter(seed).program())), on_gpu()
        given = random.Random(seed).choice(EDGES)
        expected = outcome(module, Machine(compiled=False), given, 0)
        assert outcome(module, machine, given, 0) == expected, f"seed {seed}"
        assert machine.offloader.taken == (expected != "a fault"), f"seed {seed}"


def schedule_of(load, body, more=""):
    start = "@schedule\ndef loop(data: Data, out: Results, given: int, first: int) -> None:\n"
    return load(f"{LOOP_HEADER}{more}\n{start}{textwrap.indent(body, '    ')}")


DOUBLES = """
@kernel
def double(data: Data, at: int) -> float:
    number = data.i32[3 * at] * 67108864.0 + data.i32[3 * at + 1]
    for _ in range(abs(data.i32[3 * at + 2])):
        number *= 65536.0 if data.i32[3 * at + 2] > 0 else 1 / 65536
    return number

@kernel
def answer(way: int, x: float, y: float) -> float:
    if way < 3:
        return x + y if way == 0 else x - y if way == 1 else x * y
    if way < 5:
        return math.sqrt(abs(x)) if way == 3 else x / y if y != 0 else -x
    order = int(x < y) + 2 * int(x <= y) + 4 * int(x == y) + 8 * int(x - x == 0)
    return float(order ^ math.floor(x) ^ 2 * int(y)) if abs(x) + abs(y) < 2e9 else min(x, y)

@kernel
def keep(out: Results, at: int, x: float) -> None:
    power = 0
    while 0 < abs(x) < 16384 or (1073741824 <= abs(x) and power < 70):
        power, x = (power - 1, x * 65536) if abs(x) < 16384 else (power + 1, x / 65536)
    if x != x or power == 70:
        out.i32[4 * at] = 1000 + int(x > 0) - int(x < 0)
        return
    rest = (x - int(x)) * 1048576
    out.i32[4 * at], out.i32[4 * at + 1], out.i32[4 * at + 2] = power, int(x), int(rest)
    out.i32[4 * at + 3] = int((rest - int(rest)) * 1048576)
"""


def test_floats_are_rounded_as_on_the_cpu_however_large_or_small(load):
    body = """for n in independent(given, simd=False):
    keep(out, n, answer(n % 6, double(data, 2 * n), double(data, 2 * n + 1)))"""
    module, dice, count = schedule_of(load, body, DOUBLES), np.random.default_rng(1), 12_000
    digits = dice.integers(-(2**27), 2**27, (2 * count, 2)) >> dice.choice(
        [0, 0, 12, 27], (2 * count, 2)
    )
    powers = dice.choice([-70, -68, -66, -34, -3, -2, -2, -1, 0, 0, 30, 60, 61, 62], 2 * count)
    results = []
    for machine in (Machine(), on_gpu()):
        data, out = module["Data"](machine), module["Results"](machine)
        data.allocate("i32", 2 * count, 3)[:] = np.column_stack([digits, powers])
        results.append(out.allocate("i32", count, 4))
        machine.run(module["loop"], data, out, count, 0)
    assert machine.offloader.taken == 1
    assert results[0].tolist() == results[1].tolist()
    assert {999, 1000, 1001, -68, 0, 63} <= set(results[0][:, 0].tolist())


def test_turns_gather_into_what_they_share_and_later_loops_see_it(load):
    body = """for step in range(3):
    for n in independent(200):
        out.count += 1
        out.u8[n % 3] += step
        out.i8[5] = min(out.i8[5], -n // 2)
        out.u16[n % 24] ^= n
        out.i16[1] &= ~(1 << n % 9)
    for n in independent(out.count // 30):
        out.i32[n] += step + given
    for row in independent(4):
        start = 100 * row + step
        for n in independent(start, start + 70):
            out.table[n] += n"""
    module, machine = schedule_of(load, body), on_gpu()
    assert outcome(module, machine, 7, 0) == outcome(module, Machine(compiled=False), 7, 0)
    assert machine.offloader.taken == 1


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("data.u8[n + 2]", "index out of range"),
        ("60 % (n - 5)", "division by zero"),
        ("1 << n + 10", "out of range"),
        ("int(n * 1e9)", "out of range"),
    ],
)
def test_a_fault_is_told_as_on_the_cpu(load, value, reason):
    module, machine = (
        schedule_of(load, f"for n in independent(23):\n    out.count += {value}"),
        on_gpu(),
    )
    data, out = module["Data"](machine), module["Results"](machine)
    data.allocate("u8", 24)
    with pytest.raises(KernelError, match=f"in kernel loop: .*{reason}"):
        machine.run(module["loop"], data, out, 0, 0)
    assert (machine.offloader.left, machine.offloader.gpu.failure) == (1, None)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("out.count = 1", "`count` is written outside its loops"),
        (
            "for n in independent(9):\n    out.count += 1\nfirst = out.count",
            "reads what they write",
        ),
        ("for n in independent(9):\n    first += n", "gathers into the variable `first`"),
        ("for n in independent(9):\n    out.f32[n] = 0.5", "`f32` holds floats"),
    ],
)
def test_what_no_gpu_could_run_is_refused(load, body, reason):
    with pytest.raises(CompileError, match=reason):
        outcome(schedule_of(load, body), on_gpu(), 0, 0)
