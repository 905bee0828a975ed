"""The package as its users get it: in a clean environment, outside the checkout, with no Node."""

import os
import shutil
import socket
import subprocess
import sys
import venv
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from PIL import Image

from hosting import CHECKOUT
from particle_playground.site.cache import CACHE, read_files

SCRIPTS = "Scripts" if os.name == "nt" else "bin"
NOT_IN_A_CLONE = shutil.ignore_patterns(".*", "node_modules", "dist", "__pycache__")


def pip(*arguments):
    # Sharing the checkout's cache spares each build a minute of compiling and drawing.
    environment = os.environ | {"PARTICLE_PLAYGROUND_CACHE": str(CACHE)}
    environment["PIP_COMPILE"] = "no"  # nor need all that a build installs be compiled
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], env=environment, check=True)


class User:
    """Someone with nothing on their PATH but the environment that they installed into."""

    def __init__(self, home, requirement):
        self.home, self.scripts = home, home / "venv" / SCRIPTS
        venv.create(home / "venv", symlinks=os.name != "nt")
        pip("--python", home / "venv", "install", "--no-compile", requirement)
        self.place = {"cwd": home, "env": os.environ | {"PATH": str(self.scripts)}, "text": True}
        self.place["env"].pop("PYTHONPATH", None)

    def run(self, program, *arguments):
        command = [self.scripts / program, *arguments]
        return subprocess.run(command, capture_output=True, **self.place)

    @contextmanager
    def serving(self):
        command = [self.scripts / "particle-playground", "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **self.place) as server:
            try:
                yield server.stdout.readline().split()[-1]
            finally:
                server.terminate()


@pytest.fixture(scope="module", params=["wheel", "git"])
def user(request, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        pip("wheel", "--no-deps", "--wheel-dir", home, CHECKOUT)
        return User(home, next(home.glob("*.whl")))
    # A repository of the files as they are now, committed or not.
    repository = home / "repository"
    shutil.copytree(CHECKOUT, repository, ignore=NOT_IN_A_CLONE)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All", "--no-gpg-sign"]):
        subprocess.run([*git, *step], check=True)
    installed = User(home, f"git+{repository.as_uri()}")
    shutil.rmtree(repository)
    return installed


def test_the_engine_imports_and_runs(user):
    script = """
import particle_playground
world = particle_playground.World(20, 20)
world.paint("sand", 10, 0, radius=0)
world.step(60)
print(world.mask("sand")[19].sum(), particle_playground.__file__)"""
    grains, place = user.run("python", "-c", script).stdout.split(maxsplit=1)
    assert grains == "1"
    assert place.startswith(str(user.home))


def test_render_draws_a_scene(user):
    assert user.run("particle-playground", "render", "volcano", "-o", "it.png").returncode == 0
    with Image.open(user.home / "it.png") as picture:
        assert len(picture.getcolors(2**24)) > 100


def test_the_extras_are_not_installed_but_are_named_when_needed(user):
    done = user.run("particle-playground", "render", "volcano", "-o", "it.mp4")
    assert done.returncode == 1
    assert done.stderr.endswith('pip install "particle-playground[video]"\n')
    assert "Traceback" not in done.stderr
    done = user.run("python", "-c", "from particle_playground.notebook import view")
    assert done.stderr.endswith('pip install "particle-playground[notebook]"\n')


def test_the_notebooks_front_end_is_in_the_package(user):
    installed = next(user.home.glob("venv/**/particle_playground/notebook/front"))
    assert read_files(installed) == read_files(CHECKOUT / "app/particle_playground/notebook/front")


def test_build_writes_the_whole_site(user, site_folder):
    assert user.run("particle-playground", "build", "site").returncode == 0
    names = [
        sorted(path.name for path in each.rglob("*.*"))
        for each in (user.home / "site", site_folder)
    ]
    assert names[0] == names[1]


def test_build_leaves_a_folder_of_other_files_alone(user):
    (user.home / "mine").mkdir()
    (user.home / "mine/index.html").write_text("mine")
    done = user.run("particle-playground", "build", "mine")
    assert done.returncode == 1
    assert "choose an empty folder" in done.stderr
    assert read_files(user.home / "mine") == {"index.html": b"mine"}


def test_serve_runs_the_site_on_loopback(user, newcomer):
    with user.serving() as address:
        assert address.startswith("http://127.0.0.1:")
        with urlopen(f"{address}embed.js") as answer:
            assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert newcomer().open(address).count("water") > 0


def test_serve_says_when_the_port_is_taken(user):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = user.run("particle-playground", "serve", "--port", port)
    assert done.returncode == 1
    assert f"port {port}: it is already in use" in done.stderr
    assert "Traceback" not in done.stderr
