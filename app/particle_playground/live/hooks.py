"""A script's functions that run between ticks."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from types import CodeType

Function = Callable[[], object]

MAX_HOOKS = 1000
NAMELESS = ("<lambda>", "_")
# Set by whoever stops a script before it is run again, so that nothing need be guessed.
ONLY_ADDS = ContextVar("only_adds", default=False)


def _running_cell() -> CodeType | None:
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_code if frame else None


def checked(name: str, function: Function) -> Function:
    """A slip is refused on the line that made it, and not a tick later."""
    if not callable(function):
        advice = "Give its name, with no brackets after it." if function is None else ""
        raise ValueError(f"{name} must be a function, not {function!r:.40}. {advice}".rstrip())
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise ValueError(f"{name} must be a plain function, with no async or yield")
    if inspect.isfunction(function) or inspect.ismethod(function):
        try:
            inspect.signature(function, follow_wrapped=False).bind()
        except TypeError as error:
            raise ValueError(f"{name} must take no arguments, but is {error}") from None
    return function


class Hook:
    """It stands in for its function, whose name it gets when it is made by a decorator."""

    def __init__(self, hooks: "Hooks", function: Function, due: int | None) -> None:
        self._hooks, self.function, self.due = hooks, function, due
        self._cell = _running_cell()

    def __call__(self) -> object:
        return self.function()

    def __repr__(self) -> str:
        return f"<hook {getattr(self.function, '__name__', self.function)}>"

    def cancel(self) -> None:
        self._hooks.waiting.pop(self, None)

    def supersedes(self, older: "Hook") -> bool:
        """Whether it is the same hook again, as when a notebook's cell runs a second time."""
        if (self.due is None) != (older.due is None):
            return False
        if self.function == older.function:
            return self.due is None
        if ONLY_ADDS.get() or self._cell is older._cell:
            return False
        new, old = (getattr(each.function, "__code__", None) for each in (self, older))
        if not new or not old or new is old or new.co_qualname != old.co_qualname:
            return False
        return bool(new.co_name not in NAMELESS or new == old)


class Hooks:
    def __init__(self) -> None:
        self.waiting: dict[Hook, None] = {}  # a set that keeps its order
        self.ticks = 0  # its own clock, which Undo does not put back
        self._is_calling = False

    def __len__(self) -> int:
        return len(self.waiting)

    def add(self, function: Function, wait_ticks: int | None = None) -> Hook:
        """With no wait it runs after every tick; with one, once."""
        function = checked("function", function.function if type(function) is Hook else function)
        hook = Hook(self, function, None if wait_ticks is None else self.ticks + wait_ticks)
        for older in list(filter(hook.supersedes, self.waiting)):
            older.cancel()
        if len(self) >= MAX_HOOKS:
            raise ValueError(f"a world holds at most {MAX_HOOKS} hooks")
        self.waiting[hook] = None
        return hook

    def cancel(self) -> None:
        self.waiting.clear()
        self.ticks = 0

    def after_tick(self) -> None:
        """Ticks that a hook asks for call no hooks. One's failure costs no other its turn."""
        self.ticks += 1
        if self._is_calling or not self.waiting:
            return
        self._is_calling = True
        try:
            self._call(
                [each for each in self.waiting if each.due is None or each.due <= self.ticks]
            )
        finally:
            self._is_calling = False

    def _call(self, hooks: list[Hook]) -> None:
        """Several failures come as one chain."""
        failure: BaseException | None = None
        for hook in filter(self.waiting.__contains__, hooks):
            if hook.due is not None:
                hook.cancel()
            try:
                hook()
            except KeyboardInterrupt:  # it would have landed in any hook that was running
                raise
            except BaseException as error:
                hook.cancel()
                if failure and failure is not error:
                    error.__context__ = failure
                failure = error
        if failure:
            raise failure
