"""The memory that all of the plumbing's kernels share: lists of places, and a flood fill.

A place is a flat index into the grid's arrays, and goes by the name `at`.
"""

from typing import NamedTuple

from ..kernel import I32, State, kernel

NOWHERE = -1
SEARCH_CELLS = 32768  # a search gives up after this many


class Workspace(State):
    slots: I32  # the places of every segment, junction, mouth and standalone fixture, end to end

    search: int  # numbers the searches, so that `reached_by` never needs clearing
    reached_by: I32  # by place: the last search to reach it
    frontier: I32  # places that the search has reached, and is to look at
    frontier_size: int


class Span(NamedTuple):
    """The slots that hold one list of places."""

    start: int
    stop: int

    @property
    def length(self) -> int:
        return self.stop - self.start


@kernel
def begin_search(work: Workspace) -> None:
    work.search += 1
    work.frontier_size = 0


@kernel
def reach(work: Workspace, at: int) -> None:
    """Add a place to the frontier, unless this search has been there."""
    if work.reached_by[at] != work.search and work.frontier_size < SEARCH_CELLS:
        work.reached_by[at] = work.search
        work.frontier[work.frontier_size] = at
        work.frontier_size += 1


@kernel
def take_latest(work: Workspace) -> int:
    work.frontier_size -= 1
    return work.frontier[work.frontier_size]
