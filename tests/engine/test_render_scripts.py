"""`render script.py` treats a script as Python itself would."""

import signal
import subprocess
import sys

import pytest

from particle_playground.export.script import run_script

START = "from particle_playground import World\n"
COMMAND = [sys.executable, "-c", "from particle_playground.cli import main; main()", "render"]


@pytest.fixture
def run(tmp_path):
    def run(source, encoding="utf-8"):
        (tmp_path / "mine.py").write_bytes((START + source).encode(encoding))
        return run_script(tmp_path / "mine.py")

    return run


def test_a_script_is_the_main_program_with_no_arguments(run):
    before = list(sys.argv), list(sys.path)
    source = 'import sys\nif __name__ == "__main__":\n    world = World(len(sys.argv), 2)'
    assert run(source).size == (1, 2)
    assert (sys.argv, sys.path) == before


def test_a_script_imports_from_its_folder(run, tmp_path):
    (tmp_path / "sizes_beside_it.py").write_text("WIDTH = 7")
    assert run("from sizes_beside_it import WIDTH\nworld = World(WIDTH, 2)").width == 7


def test_a_script_saved_on_windows_runs(run):
    assert run("# Größe\r\nworld = World(3, 2)\r\n", "utf-8-sig").width == 3


def test_a_script_may_exit_once_it_has_made_its_world(run):
    assert run("world = World(3, 2)\nraise SystemExit(0)").width == 3
    with pytest.raises(ValueError, match=r"mine\.py exited with: no data"):
        run("world = World(3, 2)\nraise SystemExit('no data')")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("world.paint('snad', 1, 1)", "ValueError: .*snad"),
        ("wrold.step()", "NameError: .*wrold"),
        ("world.step(", "SyntaxError"),
        ("open('nowhere.csv')", "FileNotFoundError"),
    ],
)
def test_an_error_gives_the_file_the_line_and_nothing_of_ours(run, line, cause):
    with pytest.raises(ValueError, match=rf'(?s)mine\.py", line 3.*{cause}') as caught:
        run(f"world = World(3, 2)\n{line}")
    assert line in str(caught.value)
    assert str(caught.value).count('File "') == 1


def test_an_error_in_an_imported_file_gives_both_places(run, tmp_path):
    (tmp_path / "broken_beside_it.py").write_text("\n\n1 / 0")
    with pytest.raises(ValueError, match=r'(?s)mine\.py", line 2.*beside_it\.py", line 3'):
        run("import broken_beside_it")


def test_a_world_left_inside_a_function_is_explained(run):
    with pytest.raises(ValueError, match="top-level variable named `world`"):
        run("def main():\n    world = World(3, 2)\nmain()")


@pytest.mark.skipif(sys.platform in ("emscripten", "win32"), reason="needs POSIX signals")
def test_ctrl_c_stops_a_render_quietly_and_spares_the_older_output(tmp_path):
    script, output = tmp_path / "mine.py", tmp_path / "out.gif"
    # A test runner in the background hands down a SIGINT that is ignored.
    listen = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script.write_text(START + listen + "world = World(30, 20)")
    output.write_bytes(b"older")
    command = [*COMMAND, script, "-o", output, "--length", "3600"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as render:
        assert "[" in render.stderr.read(2)  # the progress bar
        render.send_signal(signal.SIGINT)
        said = render.stderr.read()
    assert said.endswith("\nparticle-playground: interrupted\n")
    assert "Traceback" not in said
    assert (render.returncode, output.read_bytes()) == (130, b"older")
