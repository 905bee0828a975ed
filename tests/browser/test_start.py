"""A first visit: what is shown while Python loads, and what happens when it cannot."""

import re
import shutil
import time
import tomllib

import pytest
from playwright.sync_api import Error, expect

from hosting import CHECKOUT, PHONE, serving
from particle_playground.site.slim import EXTRAS
from visitor import PATIENCE_MS

LARGE = re.compile(r"\.(wasm|pack|zst)$")
EVERY_MODULE = """
import importlib, pathlib, particle_playground
for path in pathlib.Path(particle_playground.__file__).parent.glob("*/*.py"):
    if path.parent.name != "export" and path.stem not in ("__init__", "host_wasmtime"):
        importlib.import_module(f"particle_playground.{path.parent.name}.{path.stem}")"""


def hold_large_files(visitor):
    held = []
    visitor.page.route(LARGE, lambda route: held.append(route))
    return held


def wait_until(visitor, condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline
        visitor.page.wait_for_timeout(20)


def progress(visitor):
    return visitor.page.locator(".curtain progress").evaluate("bar => bar.value")


def test_the_scene_and_the_controls_come_before_python(newcomer, site):
    visitor = newcomer()
    held = hold_large_files(visitor)
    visitor.page.goto(f"{site}?scene=Volcano")
    poster = visitor.page.locator(".poster")
    expect(poster).to_have_attribute("src", re.compile("volcano"))
    assert poster.evaluate("image => image.decode().then(() => image.naturalWidth)") >= 200
    visitor.press("Water", "Pause")
    visitor.slide("Brush size", 3)

    # Every large file is asked for while none has arrived, and the bar moves with their bytes.
    wait_until(visitor, lambda: len(held) == 4)
    assert progress(visitor) < 0.1
    wasm = next(route for route in held if route.request.url.endswith(".wasm"))
    wasm.continue_()
    wait_until(visitor, lambda: progress(visitor) > 0.4)
    expect(visitor.page.locator(".curtain")).to_contain_text("Downloading")
    for route in held:
        if route is not wasm:
            route.continue_()

    visitor.ready()
    expect(poster).to_have_count(0)
    assert visitor.count("lava") > 0
    visitor.start_afresh()
    visitor.drag((160, 90))
    visitor.until("world.count('water')")
    assert visitor.count("water") < 50
    assert not visitor.errors


def test_on_a_phone_the_poster_lies_where_the_scene_will(newcomer, site):
    visitor = newcomer(**PHONE | {"device_scale_factor": 1})
    held = hold_large_files(visitor)
    visitor.page.goto(site)
    expect(visitor.page.locator(".poster")).to_have_attribute("src", re.compile("opening-tall"))
    wait_until(visitor, lambda: len(held) == 4)
    expect(visitor.button("See all")).to_be_hidden()

    held.clear()
    visitor.page.goto(f"{site}?scene=foundry")
    wait_until(visitor, lambda: len(held) == 4)
    poster = visitor.page.locator(".poster").bounding_box()
    for route in held:
        route.continue_()
    assert visitor.ready().canvas.bounding_box() == pytest.approx(poster, abs=1)
    assert -0.1 * poster["width"] < poster["x"] < 0  # at the crucible, far from the middle


@pytest.fixture(scope="module")
def plain_visit(browser, site_folder):
    """A visit to a host that sends no special headers, with every address that it asked for."""
    with serving(site_folder, rules=()) as address, browser.new_context() as profile:
        asked = []
        profile.on("request", lambda request: asked.append(request.url))
        page = profile.new_page()
        page.goto(address)
        page.evaluate("playground.ready.then(playground.pause)")
        yield page, address, asked


def test_nothing_is_asked_of_another_origin(plain_visit):
    _, address, asked = plain_visit
    assert any(url.endswith("pyodide.asm.js") for url in asked)  # so the worker's are seen too
    assert [url for url in asked if not url.removeprefix("blob:").startswith(address)] == []


def test_only_a_script_needs_the_extras_and_it_is_told_if_they_do_not_come(newcomer, site):
    visitor, asked = newcomer(), []  # with no service worker, which would fetch them to keep
    visitor.page.context.on("request", lambda request: asked.append(request.url))
    visitor.open(f"{site}?scene=hourglass").page.evaluate("playground.pause()")
    visitor.run(EVERY_MODULE)
    visitor.run("World.load(world.save()).render().shape")
    for slip in ("import fractoins", "world.fil()", "world.count('snad')", "whlie True: pass"):
        with pytest.raises(Error, match='File "<script>", line 1'):
            visitor.run(slip)
    assert not [url for url in asked if EXTRAS in url]

    for fail in (lambda route: route.abort(), lambda route: route.fulfill(body="Not here")):
        visitor.page.context.route(f"**/{EXTRAS}*", fail, times=1)
        with pytest.raises(Error, match="ImportError: fractions could not be downloaded"):
            visitor.run("import fractions")
    visitor.run("import importlib; importlib.invalidate_caches()")  # needs importlib.metadata
    visitor.run("import fractions, numpy.random")
    tries = [url for url in asked if EXTRAS in url]
    assert len(tries) == len(set(tries)) == 3  # a bad answer may be cached under its address


def test_a_first_frame_takes_few_files_and_no_compiler(newcomer, site):
    visitor, asked = newcomer(), []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open(site).page.evaluate("playground.pause()")
    assert len([url for url in asked if "/web/" in url]) < 25
    visitor.run("world.paint('ant', 300, 100); world.step(2)")
    loaded = visitor.run("import sys; [*sys.modules]")
    late = "kernel.codegen", "kernel.statements", "kernel.gpu", "rules.parsing", "lesson"
    assert not {"pyscript", *(f"particle_playground.{name}" for name in late)} & {*loaded}
    assert visitor.run("import pyscript; pyscript.RUNNING_IN_WORKER")


def test_a_precompiled_module_still_has_its_source(plain_visit):
    script = """
import inspect, particle_playground.grid as grid
first_line = inspect.getsource(World.step).split("(")[0].strip()
[first_line, grid.__file__ == f"{grid.__path__[0]}/__init__.py"]"""
    page, *_ = plain_visit
    assert page.evaluate("code => playground.run(code)", script) == ["def step", True]


def test_the_slim_runtime_still_has_what_a_script_may_want(plain_visit):
    script = """
import collections, csv, datetime, decimal, fractions, heapq, pprint, random, statistics, textwrap
import numpy as np, numpy.testing
np.testing.assert_allclose(np.linalg.solve(np.eye(2) * 2, [2, 4]), [1, 2])
Pair = collections.namedtuple("Pair", "x y")
[
    int(np.random.default_rng(1).integers(5, 6)), float(np.fft.fft([1, 1])[0].real),
    float(np.median([1, 3, 9])), float(np.polynomial.Polynomial([1, 1])(3)),
    statistics.mean(Pair(0, 2)), str(fractions.Fraction(2, 4)), len("é".encode("cp1252")),
]"""
    page, *_ = plain_visit
    assert page.evaluate("code => playground.run(code)", script) == [5, 2, 3, 4, 1, "1/2", 1]


def test_all_of_numpy_can_be_imported(plain_visit):
    script = """
import doctest, importlib, pdb, pkgutil, warnings, numpy
names = [each.name for each in pkgutil.walk_packages(numpy.__path__, "numpy.")]
with warnings.catch_warnings(action="ignore"):
    public = [importlib.import_module(name) for name in names if "._" not in name]
everything = {}
exec("from numpy import *", everything)
[numpy.ma in public, everything["unique"]([2, 1, 2]).tolist(), float(numpy.median([1.0, 2.0]))]"""
    page, *_ = plain_visit
    assert page.evaluate("code => playground.run(code)", script) == [True, [1, 2], 1.5]


def test_python_is_kept_under_two_gigabytes(plain_visit):
    page, *_ = plain_visit
    greedy = "import numpy; len([numpy.empty(2**29, 'u1') for _ in range(5)])"
    with pytest.raises(Error, match="MemoryError"):
        page.evaluate("code => playground.run(code)", greedy)


def test_netlify_caches_hashed_files_only_and_forbids_eval(newcomer, site, site_folder):
    page = newcomer().page
    wasm = next(site_folder.rglob("*.wasm")).relative_to(site_folder).as_posix()
    assert "immutable" in page.request.head(site + wasm).headers["cache-control"]
    for entry in ("", "embed.js", "service-worker.js"):
        headers = page.request.head(site + entry).headers
        assert "cache-control" not in headers
        assert headers["access-control-allow-origin"] == "*"
        assert "'unsafe-eval'" not in headers["content-security-policy"]
    build = tomllib.loads((CHECKOUT / "netlify.toml").read_text("utf-8"))["build"]
    assert build["command"] == f"python3 dev.py build {build['publish']} --address $URL"


def test_each_file_blocked_in_turn_gives_a_message_and_a_retry(newcomer, site, site_folder):
    ours = "pyscript.toml", "app.zst", "start.py", "interpreter.js", "release.js", "main.js"
    runtime = [path.name for path in site_folder.glob("assets/runtime-*/**/*.*")]
    runtime.remove(EXTRAS)
    assert len(runtime) > 10
    visitor = newcomer()
    refused = []

    def refuse(route):
        refused.append(route.request.url.rpartition("/")[2])
        route.abort()

    alert = visitor.page.get_by_role("alert")
    for name in ("page.css", *ours, *runtime):
        # Playwright matches a pattern itself; a function would bring every request to Python.
        visitor.page.context.route(f"**/{name}", refuse)
        if refused:
            visitor.page.context.unroute(f"**/{refused[-1]}")
        if refused:
            visitor.press("Retry")
            wait_until(visitor, lambda name=name: name in refused)
        else:
            visitor.page.goto(site)
        expect(alert).to_contain_text(re.compile("download|fetch"))
    visitor.page.context.unroute(f"**/{name}")
    visitor.press("Retry")
    expect(visitor.page.locator(".curtain")).to_be_hidden()
    assert visitor.ready().count("water") > 0


def test_a_retry_gets_past_a_wrong_file_that_the_browser_has_cached(
    newcomer, site_folder, tmp_path
):
    shutil.copytree(site_folder, tmp_path / "site")
    (wasm,) = tmp_path.rglob("*.wasm")
    wasm.write_text("<h1>Not here</h1>")
    visitor = newcomer()
    with serving(tmp_path / "site") as address:
        visitor.page.goto(address)
        alert = visitor.page.get_by_role("alert")
        expect(alert).to_contain_text("pyodide.asm.wasm could not be downloaded")
        shutil.copy(next(site_folder.rglob("*.wasm")), wasm)
        visitor.press("Retry")
        assert visitor.ready().count("water") > 0


@pytest.mark.parametrize("feature", ["WebAssembly", "DecompressionStream", "Map.groupBy"])
def test_a_browser_that_lacks_something_is_told_so(newcomer, site, feature):
    page = newcomer().page
    page.add_init_script(f"delete globalThis.{feature}")
    page.goto(site)
    expect(page.get_by_role("alert")).to_contain_text(f"This browser lacks {feature}.")
