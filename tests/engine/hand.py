"""Drives a session with the messages that the page would send."""

from particle_playground import World
from particle_playground.studio.session import Session


class Hand:
    def __init__(self, width=160, height=100):
        self.session = Session()
        self.session.studio.adopt(World(width, height, capacity=5000))
        self.values, self.overlay = {}, {}
        self.send()

    @property
    def world(self):
        return self.session.studio.world

    def send(self, *commands, seconds=None):
        frame = self.session.handle([list(each) for each in commands], "frame", [seconds])
        self.values |= frame["values"]
        self.overlay = frame.get("overlay", self.overlay)
        return frame

    def ask(self, request, *details):
        return self.session.handle([], request, list(details))

    def choose(self, **values):
        frame = self.send(*(("set", name.replace("__", "."), v) for name, v in values.items()))
        assert not frame["notices"]

    def drag(self, first, *rest, end="release"):
        """One point is a click."""
        moves = [("drag", 1, *point) for point in rest]
        return self.send(("press", 1, *first), *moves, *([(end, 1)] if end else []))

    def act(self, action):
        return self.send(("act", action))
