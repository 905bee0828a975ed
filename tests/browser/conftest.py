"""The site is built once. Starting Python takes seconds, so most tests of a module share a page."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from hosting import DESKTOP, SOFTWARE_GPU, chromium, launched, serving
from particle_playground.site.build import build
from particle_playground.site.slim import EXTRAS
from visitor import PATIENCE_MS, Visitor

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "sub" / "path"
    build(folder)
    return folder


@pytest.fixture(scope="session")
def served():
    """The path and status of each answer that `site` has given."""
    return []


@pytest.fixture(scope="session")
def site(site_folder, served):
    """The site's address, which is not at its host's root."""
    with serving(site_folder.parents[1], log=served) as address:
        yield f"{address}sub/path/"


@pytest.fixture(scope="session")
def browser():
    with chromium(for_short_visits=True) as started:
        yield started


@pytest.fixture(scope="session")
def gpu_browser(browser):
    """It has WebGPU, on a software adapter. `browser` has no adapter."""
    with launched(browser.browser_type, for_short_visits=True, flags=SOFTWARE_GPU) as started:
        yield started


@pytest.fixture(scope="module")
def module_browser(request, browser):
    """The one with WebGPU, for a module that sets `HAS_GPU`."""
    has_gpu = getattr(request.module, "HAS_GPU", False)
    return request.getfixturevalue("gpu_browser") if has_gpu else browser


@pytest.fixture
def newcomer(module_browser):
    """Makes a visitor with a browser profile of their own, who has opened nothing yet."""
    with ExitStack() as profiles:
        yield lambda **device: _arrive(module_browser, profiles, device)


@pytest.fixture(scope="module")
def regular(request, module_browser, site):
    """One page for a module, on the `DEVICE` that the module names, after its `FIRST_SCRIPT`."""
    with ExitStack() as profiles:
        visitor = _arrive(module_browser, profiles, getattr(request.module, "DEVICE", {}))
        if script := getattr(request.module, "FIRST_SCRIPT", ""):
            visitor.page.add_init_script(script)
        yield visitor.open(site)


@pytest.fixture
def visitor(regular, served):
    """The module's page, with a paused, empty world and the brush in hand."""
    served.clear()
    regular.start_afresh()
    regular.canvas.press("b")
    regular.canvas.blur()
    yield regular
    errors, regular.errors[:] = list(regular.errors), []
    assert not errors
    assert not [path for path, _ in served if EXTRAS in path], "see ALWAYS_IMPORTED in slim.py"


def _arrive(browser, profiles, device):
    # With no service worker, a test sees, and can block, every request.
    profile = browser.new_context(**(DESKTOP | {"service_workers": "block"} | device))
    return Visitor(profiles.enter_context(profile).new_page())
