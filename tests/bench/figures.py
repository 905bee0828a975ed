"""Turns measured rounds into the table and the plot of docs/performance.md."""

import math
import re
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

HEADING = "| case | work | median | 99th percentile | best round | target |"
RULE = "|---|---|--:|--:|--:|---|"
LEAST_SAMPLES = 200  # for a 99th percentile; of fewer, it is hardly more than the slowest
PLOTTED = {"cells": ("downpour", "#d08a1e"), "particles": ("particles", "#2f8fe0")}


@dataclass
class Figure:
    """A case's cost in B."""

    name: str
    title: str
    size: int
    median: float  # of the rounds' means
    slow: float | None  # the 99th percentile of all the steps, if they are enough to have one
    best: float  # the quickest round over the quickest baseline, which a busy machine spoils least
    verdict: str = ""

    def row(self):
        costs = " | ".join(
            "" if cost is None else f"{_short(cost)} B"
            for cost in (self.median, self.slow, self.best)
        )
        return f"| `{self.name}` | {self.title} | {costs} | {self.verdict} |"


def summarize(case, rounds, earlier):
    steps = [np.array(each["times"]) / each["baseline"] for each in rounds]
    best = min(fmean(each["times"]) for each in rounds) / min(each["baseline"] for each in rounds)
    middle, samples = median(map(fmean, steps)), np.concatenate(steps)
    slow = np.percentile(samples, 99) if len(samples) >= LEAST_SAMPLES else None
    figure = Figure(case["name"], case["title"], case["size"], middle, slow, best)
    value, unit, parts = figure.median, " B", []
    if other := earlier.get(case["versus"]):
        value, unit = (figure.median / figure.size) / (other.median / other.size), "×"
        parts.append(f"{_short(value)}× `{other.name}`{' for its size' * (figure.size > 1)}")
    if target := case["target"]:
        parts.append(verdict(value, target, unit))
    if ceiling := case["ceiling"]:
        # Every round makes the same steps, so a step's median leaves out the machine's hitches.
        worst = np.median(steps, axis=0).max()
        parts.append(f"slowest frame {_short(worst)} B; {verdict(worst, ceiling, ' B')}")
    figure.verdict = "; ".join(parts)
    return figure


def verdict(value, target, unit=""):
    return f"at most {target}{unit}: {'met' if value <= target else '**missed**'}"


def _short(value):
    return np.format_float_positional(value, precision=3 - (value < 1), fractional=False, trim="-")


def plot(figures):
    """Both axes are logarithmic, so a cost in step with size is a straight diagonal."""

    def place(size, cost):
        return round(60 + 200 * (math.log10(size) - 4)), round(220 - 60 * (math.log10(cost) + 1))

    marks = []
    for size in (10**4, 10**5, 10**6):
        x, y = place(size, 0.1)
        marks.append(f'<path d="M{x} 30V260" stroke="#8884"/>')
        marks.append(f'<text x="{x}" y="278" text-anchor="middle">{size:,}</text>')
    for cost in (0.1, 1, 10, 100):
        x, y = place(10**4, cost)
        marks.append(f'<path d="M{x} {y}H560" stroke="#8884"/>')
        marks.append(f'<text x="{x - 8}" y="{y + 4}" text-anchor="end">{cost} B</text>')
    for label, (family, color) in PLOTTED.items():
        points = [place(each.size, each.median) for each in figures if each.name.startswith(family)]
        path = "L".join(f"{x} {y}" for x, y in points)
        marks.append(f'<path d="M{path}" fill="none" stroke="{color}" stroke-width="2"/>')
        marks += [f'<circle cx="{x}" cy="{y}" r="4" fill="{color}"/>' for x, y in points]
        x, y = points[-1]
        marks.append(f'<text x="{x + 9}" y="{y + 4}" fill="{color}">{label}</text>')
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 290" width="600"'
            ' font-family="sans-serif" font-size="13" fill="#888">',
            '<text x="60" y="16">Cost of a tick, by the number of cells or particles</text>',
            *marks,
            "</svg>\n",
        ]
    )


def publish(docs, lines, figures):
    page = docs / "performance.md"
    section = "\n".join(["<!-- figures -->", *lines, "<!-- /figures -->"])
    marked = re.compile("<!-- figures -->.*<!-- /figures -->", re.DOTALL)
    page.write_text(marked.sub(lambda _: section, page.read_text("utf-8")), "utf-8")
    (docs / "performance.svg").write_text(plot(figures), "utf-8")
