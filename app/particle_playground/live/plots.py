"""The numbers behind a script's charts."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common import checks

Values = ArrayLike | Mapping[str, ArrayLike]
Style = str | Sequence[str]
Columns = dict[str, NDArray[np.float64]]

MAX_CHARTS, MAX_LINES, MAX_POINTS = 8, 8, 100_000
STYLES = ("line", "dots", "bars")
SHOWN_POINTS = 800

_versions = count(1)


class Chart:
    """A table: x, and a column for each line. A missing number is NaN."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.styles, self.xlabel, self.version = ["line"], "", 0
        self._table = np.empty((0, 1))
        self._rows = 0
        self.is_growing = True  # a point at a time

    @property
    def rows(self) -> NDArray[np.float64]:
        return self._table[max(self._rows - MAX_POINTS, 0) : self._rows]

    def append(self, x: NDArray[np.float64], lines: Columns) -> None:
        new = [name for name in lines if name not in self.lines]
        if len(self.lines) + len(new) > MAX_LINES:
            raise ValueError(f"a chart has at most {MAX_LINES} lines")
        if new or self._rows + x.size > len(self._table):
            self.lines += new
            kept = self.rows
            self._table = np.full((2 * len(kept) + x.size, 1 + len(self.lines)), np.nan)
            self._table[: len(kept), : kept.shape[1]] = kept
            self._rows = len(kept)
        rows = self._table[self._rows : self._rows + x.size]
        rows[:, 0] = x
        for name, values in lines.items():
            rows[:, 1 + self.lines.index(name)] = values
        self._rows += x.size
        self.version = next(_versions)

    def csv(self) -> str:
        import csv  # late, to spare the page's start

        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(map(_inert, [self.xlabel or "x", *self.lines]))
        writer.writerows(_with_gaps(self.rows))
        return text.getvalue()

    def describe(self) -> dict[str, Any]:
        """To draw it by: plain data, in order of x, and no more than a small chart can show."""
        rows = self.rows
        styles = (self.styles + self.styles[-1:] * MAX_LINES)[: len(self.lines)]
        latest = [[*column[np.isfinite(column)][-1:].tolist(), None][0] for column in rows.T[1:]]
        if (np.diff(rows[:, 0]) < 0).any():  # a line through these would be a scribble
            rows = rows[:: -(-len(rows) // (2 * SHOWN_POINTS))]
            rows = rows[np.argsort(rows[:, 0], kind="stable")]
            styles = ["dots"] * len(styles) if set(styles) == {"line"} else styles
        else:
            rows = _extremes(rows)
        return {
            "lines": self.lines,
            "styles": styles,
            "xlabel": self.xlabel,
            "columns": _with_gaps(rows.T),
            "latest": latest if self.is_growing else [],
        }


class Plots(Mapping[str, Columns]):
    """Each chart's data by its name: `x`, and an array for each line."""

    def __init__(self) -> None:
        self.charts: dict[str, Chart] = {}
        self._left_over: set[str] = set()  # from an earlier run

    def __getitem__(self, name: str) -> Columns:
        chart = self.charts[name]
        return dict(zip(["x", *chart.lines], chart.rows.T.copy(), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self.charts)

    def __len__(self) -> int:
        return len(self.charts)

    def __repr__(self) -> str:
        return f"<plots {list(self)}>"

    def csv(self, name: str) -> str:
        return self.charts[name].csv()

    def clear(self) -> None:
        self.charts.clear()
        self._left_over.clear()

    @property
    def has_news(self) -> bool:
        return bool(self.charts.keys() - self._left_over)

    def end_run(self) -> None:
        self._left_over = set(self.charts)

    def drop_left_over(self) -> None:
        while self._left_over:
            self.charts.pop(self._left_over.pop(), None)

    def add(
        self, name: str, value: Values, x: ArrayLike | None, now: float, style: Style, xlabel: str
    ) -> None:
        """Numbers are one more point, by default at the time `now`. Arrays are the whole chart."""
        name, xlabel = checks.title("name", name), xlabel and checks.title("xlabel", xlabel)
        asked = style if style and isinstance(style, list | tuple) else [style]
        styles = [checks.choice("style", each, STYLES) for each in asked]
        given = value if isinstance(value, Mapping) else {"y" if name == "x" else name: value}
        lines = {checks.title("a line's name", key): _numbers("value", given[key]) for key in given}
        if not lines or "x" in lines:
            raise ValueError('value must name at least one line, and none "x": give that as x=…')
        longest = max(lines.values(), key=lambda values: (values.ndim, values.size))
        if x is None and not longest.ndim:
            x, xlabel = now, xlabel or "seconds"
        across = _numbers("x", np.arange(longest.size) if x is None else x)
        if not np.isfinite(across).all():
            raise ValueError("x must be finite")
        if any(values.ndim and values.shape != across.shape for values in lines.values()):
            sizes = ", ".join(f"{key} has {values.size}" for key, values in lines.items())
            raise ValueError(f"each line needs a number for each x: x has {across.size}, {sizes}")
        is_afresh = across.ndim or name in self._left_over or name not in self.charts
        chart = Chart() if is_afresh else self.charts[name]
        if name not in self.charts and len(self) - len(self._left_over) >= MAX_CHARTS:
            raise ValueError(f"a world has at most {MAX_CHARTS} charts")
        chart.append(across, lines)
        chart.styles, chart.xlabel, chart.is_growing = styles, xlabel, not across.ndim
        self._left_over.discard(name)
        self.charts[name] = chart
        if len(self) > MAX_CHARTS:
            self.drop_left_over()


def _numbers(name: str, value: object) -> NDArray[np.float64]:
    numbers = np.asarray(np.nan if value is None else value)
    if numbers.dtype.kind not in "biuf" or numbers.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat array of them, not {value!r:.40}")
    if numbers.size > MAX_POINTS:
        raise ValueError(f"{name} must have at most {MAX_POINTS} numbers, not {numbers.size}")
    return numbers.astype(np.float64)


def _extremes(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each line's lowest and highest in every stretch of rows, so that no spike is lost."""
    stretch = 2 * len(rows) // SHOWN_POINTS
    if stretch < 3:
        return rows
    whole = len(rows) - len(rows) % stretch
    stretches = rows[:whole, 1:].reshape(-1, stretch, rows.shape[1] - 1)
    starts = np.arange(0, whole, stretch)[:, None]
    is_kept = np.arange(len(rows)) >= min(whole, len(rows) - 1)
    is_kept[0] = True
    for signed in (stretches, -stretches):
        is_kept[starts + np.where(np.isnan(signed), np.inf, signed).argmin(axis=1)] = True
    return rows[is_kept]


def _with_gaps(table: NDArray[np.float64]) -> list[list[float | None]]:
    cells = table.astype(object)
    cells[~np.isfinite(table)] = None
    return cells.tolist()  # type: ignore[no-any-return]


def _inert(heading: str) -> str:
    """A spreadsheet would run one that starts like a formula."""
    return f"'{heading}" if heading.startswith(tuple("=+-@")) else heading
