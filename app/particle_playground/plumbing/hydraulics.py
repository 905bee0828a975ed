"""Flow through a network, solved as current through resistors and split into routes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .layout import Layout

FITTING_CELLS = 20  # a segment resists as if it were this much longer
LEAK = 1e-10  # gives a sealed loop a pressure to be solved for
NEGLIGIBLE = 1e-6

Leg = tuple[int, int]  # a segment's number, and 1 along it or -1 against it
Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Route:
    first: int  # node
    legs: tuple[Leg, ...]
    last: int  # the same node, if it is a loop


def _legs(flows: dict[int, float]) -> Iterator[Leg]:
    return ((number, 1 if flow > 0 else -1) for number, flow in flows.items())


class Circuit:
    def __init__(self, layout: Layout) -> None:
        self.segments = layout.segments
        self.conductance = np.array([s.width / (s.length + FITTING_CELLS) for s in self.segments])
        self._leaves = np.zeros((len(layout.nodes), len(self.segments)))
        for number, segment in enumerate(self.segments):
            self._leaves[segment.start, number] += 1
            self._leaves[segment.end, number] -= 1
        self._inverses: dict[tuple[frozenset[int], frozenset[int]], Vector] = {}

    def flows(
        self,
        shut: frozenset[int],
        pressures: Mapping[int, float],
        pushes: Vector | float = 0.0,
        fed: int | None = None,
    ) -> Vector:
        """Each segment's flow, given the pressure at the open nodes and what pushes along it.

        At every other node, as much leaves as arrives; at `fed`, one unit more.
        """
        conductance = self.conductance.copy()
        conductance[list(shut)] = 0
        key, ports = (shut, frozenset(pressures)), list(pressures)
        if key not in self._inverses:
            matrix = (self._leaves * conductance) @ self._leaves.T + LEAK * np.eye(
                len(self._leaves)
            )
            matrix[ports] = np.eye(len(matrix))[ports]
            if len(self._inverses) > 16:
                self._inverses.clear()
            self._inverses[key] = np.linalg.inv(matrix)
        known = -self._leaves @ (conductance * pushes)
        if fed is not None:
            known[fed] += 1
        known[ports] = list(pressures.values())
        flows: Vector = conductance * (self._inverses[key] @ known @ self._leaves + pushes)
        return flows

    def outflows(self, flows: Vector) -> Vector:
        """What leaves the network at each node."""
        return -self._leaves @ flows

    def joined_to(self, node: int, shut: frozenset[int]) -> set[int]:
        found, size = {node}, 0
        while len(found) > size:
            size = len(found)
            for number, segment in enumerate(self.segments):
                if number not in shut and (segment.start in found or segment.end in found):
                    found |= {segment.start, segment.end}
        return found

    def routes(self, flows: Vector) -> Iterator[tuple[Route, float]]:
        """Routes from inlet to outlet, and loops, whose flows add up to these."""
        left = {n: flow for n, flow in enumerate(flows.tolist()) if abs(flow) > NEGLIGIBLE}
        spare = self.outflows(flows).tolist()
        while left:
            # Start at the strongest inlet that still has a way on, or else anywhere on a loop.
            starts = (self.ends(leg)[0] for leg in _legs(left))
            nodes, legs = self._trace(min(starts, key=spare.__getitem__), left, spare)
            first, last = nodes[0], nodes[-1]
            amount = min(abs(left[number]) for number, _ in legs)
            through = 0.0 if first == last else min(amount, -spare[first], spare[last])
            if through > NEGLIGIBLE:
                amount = through
                spare[first] += amount
                spare[last] -= amount
            for number, way in legs:
                left[number] -= way * amount
                if abs(left[number]) <= NEGLIGIBLE:
                    del left[number]
            if first == last or through > NEGLIGIBLE:  # anything else is a crumb left by rounding
                yield Route(first, tuple(legs), last), amount

    def ends(self, leg: Leg) -> Sequence[int]:
        segment = self.segments[leg[0]]
        return (segment.start, segment.end)[:: leg[1]]

    def _trace(
        self, node: int, left: dict[int, float], spare: list[float]
    ) -> tuple[list[int], list[Leg]]:
        """Follow the strongest flow until it leaves the network or meets itself."""
        nodes, legs = [node], list[Leg]()
        while not legs or spare[node] <= NEGLIGIBLE:
            onward = [leg for leg in _legs(left) if self.ends(leg)[0] == node]
            if not onward:
                break
            legs.append(max(onward, key=lambda leg: abs(left[leg[0]])))
            node = self.ends(legs[-1])[1]
            if node in nodes:
                return [*nodes[nodes.index(node) :], node], legs[nodes.index(node) :]
            nodes.append(node)
        return nodes, legs
