"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import sys
from pathlib import Path

import pytest

from particle_playground import World
from particle_playground.scenes import gallery

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def text(name):
    return next(page for page in PAGES if page.stem == name).read_text("utf-8")


@pytest.mark.parametrize(
    "name", ["README", "python", "plumbing", "electricity", "effects", "shows", "kernels"]
)
def test_the_examples_run(name, tmp_path):
    examples = re.findall(r"^```python\n(.*?)^```", text(name), re.DOTALL | re.MULTILINE)
    assert examples
    if name == "shows" and sys.platform == "emscripten":
        pytest.skip("Node has no canvas to draw words on")
    for number, example in enumerate(examples):
        script = tmp_path / f"example_{number}.py"
        script.write_text(example, "utf-8")
        runpy.run_path(str(script))


def test_the_live_examples_run_and_go_on_running():
    examples = re.findall(r"^```python\n(.*?)^```", text("live-scripts"), re.DOTALL | re.MULTILINE)
    world = World(160, 90)
    exec(examples[0], {"world": world})
    world.step(30)
    assert world.plots["Water"]["Water"][-1] > 20
    for example in examples[1:]:
        exec(example, {"world": world})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_a_world_has_every_member_that_is_promised():
    tables = text("python").partition("## World")[2].partition("## Command line")[0]
    members = re.findall(r"^\| `(\w+)", tables, re.MULTILINE)
    assert len(members) > 25
    assert [name for name in members if not hasattr(World(1, 1), name)] == []


def test_every_gallery_scene_is_listed():
    assert [name for name in gallery() if f"`{name}`" not in text("saving")] == []
