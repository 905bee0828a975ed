"""Turns each loop of a schedule, and the kernels that it calls, into a compute shader."""

from pathlib import Path

from .. import errors, ir
from ..errors import CompileError
from ..independence import gathering
from ..typesystem import leaves
from .expressions import ExpressionWriter, Texts, type_name
from .layout import Layout, Unfit, is_cpu_only, reachable
from .listing import Loop, listing_of
from .plan import CAPTURED, DISPATCH_INTS, GROUP, Plan

HEADING = """
@group(0) @binding(0) var<storage, read> fixed_words: array<i32>;
@group(0) @binding(1) var<storage, read_write> plain_words: array<i32>;
@group(0) @binding(2) var<storage, read_write> common_words: array<atomic<i32>>;
@group(0) @binding(3) var<uniform> regions: array<vec4i, {regions}>;
@group(0) @binding(4) var<uniform> given: array<vec4i, {given}>;
var<private> helper: u32;
"""
MAIN = f"""
@compute @workgroup_size({GROUP})
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {{{{
  helper = thread.x % {{team}}u;
  take_turns(thread.x / {{team}}u, groups.x * {GROUP}u / {{team}}u);
  if has_failed {{{{ atomicStore(&common_words[0], 1); }}}}
}}}}
"""


def plan_schedule(schedule: ir.Function) -> Plan:
    try:
        listing, loops = listing_of(schedule)
        layout = Layout(schedule, [loop.node for loop in loops])
    except Unfit as reason:
        code = schedule.source.__code__
        raise CompileError(
            code.co_filename, code.co_firstlineno, f"in a schedule, {reason}"
        ) from None
    shaders = [_Shader(layout, loop) for loop in loops]
    heading = HEADING.format(regions=len(layout.regions) + 1, given=DISPATCH_INTS // 4)
    teams = [shader.team for shader in shaders]
    return Plan(listing, [heading + each.text() for each in shaders], teams, layout.regions)


def shared_loop(body: list[ir.Statement]) -> ir.Independent | None:
    """The loop that a turn ends with, if all else in it only reads. A team of threads shares it."""
    *before, last = body or [ir.Jump("continue")]
    nodes = reachable(before, set())
    if any(isinstance(each, ir.Assign) and isinstance(each.target, ir.Member) for each in nodes):
        return None
    if isinstance(last, ir.Call) and not any(
        isinstance(x, ir.Call) for x in ir.walk(last.arguments)
    ):
        return shared_loop(last.function.body)
    return last if isinstance(last, ir.Independent) and not last.reductions else None


class _Shader:
    def __init__(self, layout: Layout, loop: Loop) -> None:
        self.layout, self.shared = layout, shared_loop(loop.node.body)
        self.team = GROUP if self.shared else 1
        self.names: dict[ir.Function, str] = {}
        self.scratch: set[str] = set()
        self.functions: list[str] = []
        _Writer(self, loop.function).write_loop(loop)

    def name_of(self, function: ir.Function) -> str:
        if function not in self.names:
            self.names[function] = f"kernel{len(self.names)}"
            _Writer(self, function).write_function(self.names[function])
        return self.names[function]

    def text(self) -> str:
        code = "\n".join(self.functions)
        files = ["ints.wgsl", *["doubles.wgsl"] * ("double_" in code)]
        library = [Path(__file__).with_name(name).read_text("utf-8") for name in files]
        scratch = [f"var<private> {name}: i32;" for name in sorted(self.scratch)]
        return "\n".join([*library, *scratch, code, MAIN.format(team=self.team)])


class _Writer(ExpressionWriter):
    def __init__(self, shader: _Shader, function: ir.Function) -> None:
        super().__init__(function, shader.layout, shader.scratch)
        self.shader, self.result = shader, ""
        self.jumps = {"break": "break;", "continue": "continue;"}

    def finish(self, heading: str) -> None:
        variables = [f"var v{n}: {kind};" for n, kind in enumerate(self.variables)]
        self.shader.functions.append("\n".join([f"{heading} {{", *variables, *self.lines, "}"]))

    def write_loop(self, loop: Loop) -> None:
        """There may be fewer threads than turns."""
        node, column = loop.node, CAPTURED
        for name in loop.captured:
            self.names[name] = []
            for leaf in leaves(self.function.variables[name]):
                text = f"{type_name(leaf)}(given[{column // 4}][{column % 4}])"
                self.names[name].append(self.let(text))
                column += 1
        self.count(node, "first", "stride")
        self.finish("fn take_turns(first: u32, stride: u32)")

    def write_function(self, name: str) -> None:
        function, parameters = self.function, list[str]()
        for parameter, kind in function.parameters.items():
            given = [f"p{len(parameters) + n}" for n in range(len(leaves(kind)))]
            parameters += [f"{p}: {type_name(x)}" for p, x in zip(given, leaves(kind), strict=True)]
            if parameter in ir.assigned_names(function.body):
                self.assign(self.variable(parameter), given)
            else:
                self.names[parameter] = given
        members = [f"m{n}: {type_name(leaf)}" for n, leaf in enumerate(leaves(function.result))]
        if members:
            self.result = f"{name}_result"
            self.shader.functions.append(f"struct {self.result} {{ {', '.join(members)} }}")
        if is_cpu_only(function):
            self.lines.append("has_failed = true;")
        if is_cpu_only(function) or self.block(function.body):
            self.lines += [f"return {self.result}();"] * bool(members)
        arrow = f" -> {self.result}" * bool(members)
        self.finish(f"// {function.name}\nfn {name}({', '.join(parameters)}){arrow}")

    def call(self, node: ir.Call) -> Texts:
        arguments = [text for each in node.arguments for text in self.values(each)]
        text = f"{self.shader.name_of(node.function)}({', '.join(arguments)})"
        if not leaves(node.type):
            self.lines.append(f"{text};")
            return []
        result = self.let(text)
        return [f"{result}.m{n}" for n in range(len(leaves(node.type)))]

    def block(self, statements: list[ir.Statement]) -> bool:
        """Returns False if it ends in a jump."""
        for node in statements:
            match node:
                case ir.Assign(ir.Local(_, name), value):
                    self.assign(self.variable(name), self.values(value))
                case ir.Assign(ir.Member() as target, value):
                    how, more = (not target.field.is_scratch and gathering(node)) or (None, value)
                    self.store(target, more, how)
                case ir.If(ir.InSchedule(), then):
                    if not self.block(then):
                        return False
                case ir.If(test, then, otherwise):
                    for heading, arm in ((f"if {self.number(test)}", then), ("else", otherwise)):
                        with self.nested(heading):
                            self.block(arm)
                case ir.For() if node is self.shader.shared:
                    self.count(node, "helper", f"{GROUP}u")
                case ir.For():
                    self.count(node, "0u", "1u")
                case ir.While():
                    self.repeat(node)
                case ir.Unrolled(turns):
                    self.unrolled(turns)
                case ir.Jump("return", result):
                    texts = self.values(result) if result else []
                    self.lines.append(
                        f"return {self.result}({', '.join(texts)});" if texts else "return;"
                    )
                    return False
                case ir.Jump(kind):
                    self.lines.append(self.jumps[kind])
                    return False
                case ir.Expression():
                    self.values(node)
        return True

    def turn(
        self, body: list[ir.Statement], on_break: str = "break;", on_continue: str = "continue;"
    ) -> None:
        outer, self.jumps = self.jumps, {"break": on_break, "continue": on_continue}
        self.block(body)
        self.jumps = outer

    def count(self, node: ir.For, first: str, stride: str) -> None:
        start, stop, step = (self.let(self.number(x)) for x in (node.start, node.stop, node.step))
        turns, n = self.let(f"turns({start}, {stop}, {step})"), f"n{len(self.lines)}"
        with self.nested(f"for (var {n} = {first}; {n} < {turns}; {n} += {stride})"):
            self.assign(self.variable(node.counter), [f"{start} + i32({n}) * {step}"])
            self.turn(node.body)

    def repeat(self, node: ir.While) -> None:
        n = f"n{len(self.lines)}"
        with self.nested(f"for (var {n} = 0; !has_failed; {n}++)"):
            self.lines.append(f"has_failed |= {n} == {errors.MAX_WHILE_TURNS};")
            self.lines.append(f"if !{self.number(node.test)} {{ break; }}")
            self.turn(node.body)

    def unrolled(self, turns: list[list[ir.Statement]]) -> None:
        """WGSL jumps only out of the innermost loop or switch, so each turn is a switch."""
        if not any(ir.jumps_out(turn) - {"return"} for turn in turns):
            for turn in turns:
                with self.nested(""):
                    self.block(turn)
            return
        (is_over,) = self.assign(self.new_variables(bool), ["false"])
        for turn in turns:
            with self.nested(f"if !{is_over}"), self.nested("switch 0"), self.nested("default"):
                self.turn(turn, on_break=f"{is_over} = true; break;", on_continue="break;")
