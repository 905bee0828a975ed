"""The `particle-playground` command."""

import argparse
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from .export import command as rendering
from .site.build import build
from .site.serve import server

INTERRUPTED = 130  # the status that a shell gives to Ctrl-C


def _serve(arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder, server(Path(folder), arguments.port) as site:
        build(Path(folder))
        print(f"Particle Playground is at http://127.0.0.1:{site.server_port}/", flush=True)
        with suppress(KeyboardInterrupt):
            site.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(prog="particle-playground")
    commands = parser.add_subparsers(required=True, metavar="command")
    serve = commands.add_parser("serve", help="serve the site on this machine")
    serve.add_argument("--port", type=int, default=8000)
    serve.set_defaults(run=_serve)
    write = commands.add_parser("build", help="write the site into a folder")
    write.add_argument("folder", type=Path, metavar="DIR")
    write.add_argument(
        "--address", default="", metavar="URL", help="where it will be hosted, for link previews"
    )
    write.set_defaults(run=lambda given: build(given.folder, redraw=True, address=given.address))
    render = commands.add_parser("render", help="draw a scene as a PNG, a GIF or a video")
    rendering.add_arguments(render)
    render.set_defaults(run=rendering.run)
    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except (ValueError, OSError, ModuleNotFoundError, subprocess.CalledProcessError) as error:
        sys.exit(f"particle-playground: {error}")
    except KeyboardInterrupt:
        print("\nparticle-playground: interrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)
