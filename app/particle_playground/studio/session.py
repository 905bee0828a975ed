"""Answers the page. A message is some commands, which have no reply, and then one request."""

import math
import pickle
import sys
import time
from collections import deque
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import storage
from ..common import checks
from ..editing import History, from_picture, resized
from ..particles.effect import Effect
from ..render.png import png
from ..render.renderer import View
from ..scenes import open_scene, scene_name
from ..scenes.opening import opening
from ..world import World
from . import page_effects
from .clock import TICKING_SECONDS, Clock
from .controls import FLAT_OUT, SPEEDS
from .description import describe
from .focus import focus
from .gpu_ticks import GpuTicks
from .journal import replay, tool_state
from .live_script import Alarm, without_passed_values
from .overlay import Overlay
from .pace import Pace
from .probe import probe
from .studio import Studio

if TYPE_CHECKING:
    from ..render.layers import Layers

FINE_CELLS = 600_000  # larger worlds are drawn at one pixel a cell rather than two
FLAT_OUT_SECONDS = 0.03  # of ticks and drawing: just under two of the screen's frames
SAVING_SECONDS = 0.002  # of each frame, while an autosave is under way
THUMBNAIL_PIXELS = 200
OPENINGS = "start", "follow", "load", "replay"  # these bring a scene that names no focus
REST_AFTER_TICKS = 120  # in which nothing has stirred


class Session:
    """Each `on_…` method is a request."""

    def __init__(self, alarm: Alarm | None = None, has_webgpu: bool = False) -> None:
        self.studio = Studio(World(8, 8, capacity=1), alarm)
        self._clock, self._console, self._overlay = Clock(), self.studio.script.console, Overlay()
        self._sent: dict[str, Any] = {}
        self._sent_values: dict[str, Any] = {}
        self._pace, self._gpu_ticks = Pace(), GpuTicks() if has_webgpu else None
        self._tick_times: deque[float] = deque([0], maxlen=31)
        self._drawing_seconds = 0.0
        self._still_ticks = 0
        self._untold_ticks = 0
        self._has_news = True  # something other than time may have changed the picture
        self._shown: object = None  # the world or sky that the page has a picture of, or layerer
        self._picture = np.zeros((1, 1, 4), np.uint8)
        self._saving: storage.GradualSave | None = None
        self._set_aside: tuple[World, History, dict[str, Any]] | None = None  # in a trial
        self.pixels: NDArray[np.uint8] | None = None  # to go with the reply, if they have changed
        self.layers: Layers | None = None  # or these, for a page that draws with a GPU

    def handle(self, commands: list[list[Any]], request: str, arguments: list[Any]) -> object:
        self.pixels = self.layers = None
        self._has_news |= bool(commands)
        for name, *details in without_passed_values(commands, self.studio):
            if name == "set":  # the page shows it already, and must hear if it did not stand
                self._sent_values.pop(details[0], None)
                if details[0] == "gpu.in_use":
                    self._shown = None
            try:
                self.studio.obey(name, *details)
            except ValueError as error:
                self.studio.notices.append(str(error))
        with self.studio.referee.watching():
            answer = getattr(self, f"on_{request}")(*arguments)
        if request in OPENINGS:
            self.studio.focus = focus(self.studio.world)
        return answer

    def on_start(self, width: int, height: int) -> None:
        self.studio.world = opening(width, height)

    def on_frame(self, elapsed_seconds: float | None) -> dict[str, Any]:
        """No time means that the playground is paused."""
        studio = self.studio
        studio.is_running = elapsed_seconds is not None
        if self._has_news or elapsed_seconds is None:
            self._still_ticks = 0
        ticks, ticking_seconds = (0, 0) if elapsed_seconds is None else self._play(elapsed_seconds)
        world, stage = studio.world, studio.sky or studio.world
        on_gpu = self._follow_gpu(0 if studio.sky else ticks)
        if ticks or self._has_news or not studio.is_running:
            self._draw()
        if ticks:
            self._pace.record(ticking_seconds + self._drawing_seconds)
            is_drawn = self.pixels is not None or self.layers
            stirred = is_drawn or world.active_cells or studio.gestures
            is_awaited = world.live.hooks or world.simulation.cues or studio.referee.is_timing
            self._still_ticks = 0 if stirred or is_awaited else self._still_ticks + ticks
        self._has_news = False
        if self._saving:
            self._saving.work(SAVING_SECONDS)
        else:
            studio.history.tidy()
        sounds = [(sound.name, sound.x / world.width) for sound in stage.sounds]
        stage.sounds.clear()
        notices, studio.notices = studio.notices, []
        told_ticks, self._untold_ticks = self._untold_ticks, 0
        overlay = self._overlay.describe(studio)
        values = studio.all_values() | on_gpu | {"pipework": self._overlay.pipework(world)}
        place, studio.focus = studio.focus, None
        return {
            "stats": self.on_stats(),
            "focus": place,
            "ticks": told_ticks,
            "edits": studio.edits,
            "resting": self._is_resting,
            "sounds": sounds,
            "blaze": self._blaze(),
            "probe": probe(studio),
            "notices": notices,
            "layers": self.layers and self.layers.described(),
            **studio.script.news(),
            "values": _changes(self._sent_values, values),
            **_changes(self._sent, {"size": world.size, "overlay": overlay}),
            **self._description(),
        }

    def _follow_gpu(self, ticks: int) -> dict[str, object]:
        if not self._gpu_ticks:
            return {}
        world, times = self.studio.world, [*self._tick_times][-ticks:] if ticks else []
        self._gpu_ticks.follow(world, self.studio.values["gpu.ticks"], times)
        return {"gpu.simulates": world.gpu, "gpu.ticks.note": self._gpu_ticks.note}

    def _description(self) -> dict[str, object]:
        materials = list(self.studio.world.matter.materials)
        changed = _changes(self._sent, {"materials": materials})
        return {"description": describe(materials)} if changed else {}

    @property
    def _is_resting(self) -> bool:
        return self._still_ticks >= REST_AFTER_TICKS

    def _play(self, elapsed_seconds: float) -> tuple[int, float]:
        """Returns how many ticks ran, and the seconds of those that the clock called for."""
        speed, started = self.studio.values["speed"], time.perf_counter()
        if speed == FLAT_OUT and not self._is_resting:
            seconds = max(FLAT_OUT_SECONDS - self._drawing_seconds, FLAT_OUT_SECONDS / 2)
            return self._advance(sys.maxsize, seconds), self._tick_times[-1]
        ticks = self._clock.ticks(elapsed_seconds, SPEEDS[speed], self._is_resting)
        self._advance(ticks, TICKING_SECONDS)
        return ticks, time.perf_counter() - started

    def _advance(self, ticks: int, seconds: float) -> int:
        """Ticks that do not fit in the time are dropped. Returns how many ran."""
        now = started = time.perf_counter()
        done = 0
        while done < ticks and now - started <= seconds:
            self.studio.step()
            done += 1
            before, now = now, time.perf_counter()
            self._tick_times.append(now - before)
        self._untold_ticks += done
        return done

    def _draw(self) -> None:
        """A paused picture is always drawn at its best."""
        stage, view = self.studio.sky or self.studio.world, self._view(self.studio.world)
        started = time.perf_counter()
        wants_layers = self.studio.values["gpu.in_use"] and not self.studio.values["filming"]
        if wants_layers and isinstance(stage, World) and view.has_layers:
            if stage.renderer.layerer is not self._shown:
                stage.renderer.layerer.forget()
            self.layers, self._shown = stage.draw_layers(view), stage.renderer.layerer
        else:
            pixels = stage.draw(self._pace.afford(view) if self.studio.is_running else view)
            if stage.picture_changed or stage is not self._shown:
                self.pixels, self._picture, self._shown = pixels, pixels, stage
        self._drawing_seconds = time.perf_counter() - started

    def _view(self, world: World) -> View:
        values = self.studio.values
        switches = {name[5:]: values[name] for name in values if name.startswith("view.")}
        scale = 2 if math.prod(world.size) <= FINE_CELLS else 1
        return View(scale, speed=SPEEDS[values["speed"]], **switches)

    def _blaze(self) -> dict[str, float]:
        """How much is burning and hissing, and where across the world, for the sound."""
        world = self.studio.world
        grid = world.matter.grid
        flames, hisses = (0, 0) if self.studio.sky else (grid.flames, grid.hisses)
        across = world.renderer.glow_centre() if flames or hisses else 0.5
        return {"flames": flames, "hisses": hisses, "across": across}

    def on_stats(self) -> dict[str, float]:
        world = self.studio.world
        pool = (self.studio.sky or world).system.pool
        return {
            "tick": world.tick,
            "particles": pool.count,
            "capacity": pool.capacity,
            "activeCells": world.active_cells,
            "tickMs": 1000 * sorted(self._tick_times)[len(self._tick_times) // 2],
        }

    def on_step(self, ticks: int) -> None:
        self._advance(checks.whole("ticks", ticks, 0, 2**31 - 1), math.inf)

    def on_run(self, source: str) -> object:
        self.studio.script.move_pointer()
        with self.studio.noticing_edits():
            value, world = self._console.run(source, self.studio.world)
        if world is not self.studio.world:
            self.studio.replace(world)
        return value

    def on_emit(self, *details: Any) -> None:
        page_effects.emit(self.studio.world, *details)
        self.studio.edits += 1

    def on_launch(self, *details: Any) -> None:
        page_effects.launch(self.studio.world, *details)
        self.studio.edits += 1

    def on_script(self, source: str) -> dict[str, object]:
        self.studio.remember()
        return self.studio.script.start(source)

    def on_chart_csv(self, name: str) -> str:
        return self.studio.world.plots.csv(name)

    def on_begin_trial(self) -> None:
        """Another world is about to be opened and built, in steps of which any may fail."""
        self._set_aside = self.studio.world, self.studio.history, dict(self._console.names)
        self.studio.history = History()

    def on_end_trial(self, has_worked: bool) -> None:
        """The whole trial is one step to undo, or else it leaves no trace."""
        assert self._set_aside
        tried = self.studio.world
        (before, self.studio.history, names), self._set_aside = self._set_aside, None
        self.studio.adopt(before)
        if has_worked:
            self.studio.replace(tried)
        else:  # the hooks of the world that comes back read these
            self._console.names |= names

    def on_primer(self) -> dict[str, object]:
        from .materials_tab import primer

        return primer()

    def on_define(self, source: str) -> dict[str, object]:
        from .materials_tab import define

        return define(self.studio, source)

    def on_cards(self) -> dict[str, object]:
        from .cards import cards

        return cards(self.studio.world.simulation.rules.book)

    def on_source_of(self, name: str) -> str:
        from .cards import source_of

        return source_of(self.studio.world.simulation.rules.book, name)

    def on_save(self) -> bytes:
        return self.studio.world.save()

    def on_begin_save(self) -> dict[str, object]:
        self._saving = storage.GradualSave(self.studio.world.simulation)
        return {"edits": self.studio.edits, "toolState": tool_state(self.studio)}

    def on_finish_save(self) -> bytes:
        saving, self._saving = self._saving, None
        return (saving or storage.GradualSave(self.studio.world.simulation)).finish()

    def _open(self, world: World) -> None:
        """It is drawn first, so that one whose picture does not fit in memory is refused too."""
        world.draw(self._view(world))
        self.studio.replace(world)

    def on_load(self, data: bytes) -> None:
        self._open(World.load(data))

    def on_replay(self, state: dict[str, Any], entries: list[Any], data: bytes) -> None:
        self._open(replay(World.load(data), state, entries))

    def on_export_undo(self) -> bytes:
        """For the page to hold in memory and hand to the next worker. It is never stored."""
        return pickle.dumps(self.studio.history)

    def on_import_undo(self, data: bytes) -> None:
        self.studio.history = pickle.loads(data)

    def on_link(self) -> str:
        return self.studio.world.to_link()

    def on_follow(self, link: str) -> None:
        self._open(World.from_link(link))

    def on_scene(self, name: str, with_challenge: bool = True) -> None:
        if with_challenge:
            self.studio.referee.open(scene_name(name))
        else:
            self.studio.replace(open_scene(name))

    def on_greeting(self, size: list[int], *details: Any) -> int:
        """Returns the tick by which its words can be read."""
        from ..scenes.greeting import Greeting

        greeting = Greeting((size[0], size[1]), *details)
        self.studio.adopt(greeting.world)
        self.studio.history = History()
        return greeting.last_tick

    def on_scene_name(self, text: str) -> str:
        return scene_name(text)

    def on_resize(self, width: int, height: int) -> None:
        self._open(resized(self.studio.world, width, height))

    def on_forget(self) -> None:
        """What the page opened with is where undo stops."""
        self.studio.history = History()

    def on_picture(self, width: int, height: int, data: bytes) -> None:
        picture = np.frombuffer(data, np.uint8).reshape(height, width, 4)
        with self.studio.step_unless_refused():
            from_picture(self.studio.world, picture)
        self.studio.set("space", False)

    def on_png(self) -> bytes:
        return png(self._still())

    def on_thumbnail(self) -> bytes:
        is_drawn = self._shown is (self.studio.sky or self.studio.world)
        pixels = self._picture if is_drawn else self._still()
        step = math.ceil(max(pixels.shape) / THUMBNAIL_PIXELS)
        return png(pixels[::step, ::step])

    def on_time_drawing(self) -> float:
        """The milliseconds that a whole picture takes for each pixel, which a GPU has to beat."""
        self.studio.world.renderer.forget()
        started = time.perf_counter()
        pixels = self._still().size // 4
        return 1000 * (time.perf_counter() - started) / pixels

    def _still(self) -> NDArray[np.uint8]:
        self._shown = None  # this drawing uses up the changes that the next frame would show
        return (self.studio.sky or self.studio.world).draw(self._view(self.studio.world))

    def on_effect_json(self) -> str:
        return self.studio.effects.effect.to_json()

    def on_effect_python(self) -> str:
        effect, world = self.studio.effects.effect, self.studio.world
        use = f"world.pin(effect, {world.width // 2}, {world.height // 2})"
        return f"from particle_playground import Effect\n\neffect = {effect!r}\n{use}\n"

    def on_import_effect(self, data: bytes) -> None:
        self.studio.import_effect(Effect.from_json(data))


def _changes(sent: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    """The entries that the page has not seen yet, which then count as sent."""
    changed = {
        name: value for name, value in now.items() if name not in sent or sent[name] != value
    }
    sent |= changed
    return changed
