"""The site under a real nginx, with its stock types, and with the settings in the docs."""

import getpass
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hosting import CHECKOUT, serving
from test_offline import first_visit

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX and "CI" not in os.environ, reason="it needs nginx")

CONFIG = """
daemon off;
user {user};
pid nginx.pid;
events {{}}
http {{
    include {types};
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path scratch;
    fastcgi_temp_path scratch;
    proxy_temp_path scratch;
    scgi_temp_path scratch;
    uwsgi_temp_path scratch;
    server {{
        listen 127.0.0.1:{port};
        root "{root}";
        {settings}
    }}
}}
"""


@contextmanager
def nginx(root, home, settings=""):
    """Yields the address of `root`. nginx keeps its own files in `home`."""
    built_with = subprocess.run([NGINX, "-V"], capture_output=True, text=True).stderr
    types = Path(re.search(r"--conf-path=(\S+)", built_with)[1]).with_name("mime.types")
    # It is handed a socket that is already listening, so nothing can take the port or come early.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port, handle = listener.getsockname()[1], listener.fileno()
        (home / "nginx.conf").write_text(
            CONFIG.format(
                user=getpass.getuser(), types=types, port=port, root=root, settings=settings
            )
        )
        command = [NGINX, "-p", home, "-c", "nginx.conf", "-e", "stderr"]
        server = subprocess.Popen(
            command, env=os.environ | {"NGINX": f"{handle};"}, pass_fds=[handle]
        )
    with server:
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def test_it_starts_on_stock_nginx_and_then_works_offline(newcomer, site_folder, tmp_path):
    with nginx(site_folder.parents[1], tmp_path) as host:
        address = f"{host}sub/path/"
        visitor = first_visit(newcomer, address)
        assert visitor.count("water") > 0
        session = visitor.page.context.new_cdp_session(visitor.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        notices = visitor.page.context.new_page()
        notices.goto(f"{address}licenses.txt")
        assert notices.evaluate("document.characterSet") == "UTF-8"
        notices.close()
    session.send("Network.clearBrowserCache")
    assert visitor.open(f"{address}?scene=volcano").count("lava") > 0
    assert not visitor.errors


def test_with_the_suggested_settings_another_site_can_embed_it(newcomer, site_folder, tmp_path):
    manual = (CHECKOUT / "docs/hosting.md").read_text("utf-8")
    settings = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    visitor = newcomer()
    with nginx(site_folder.parents[1], tmp_path, settings) as host, serving(tmp_path, ()) as blog:
        address = f"{host}sub/path/"
        (tmp_path / "index.html").write_text(
            f'<script type="module" src="{address}embed.js"></script>'
            '<particle-playground scene="volcano"></particle-playground>'
        )
        visitor.page.goto(blog)
        embed = visitor.page.locator("particle-playground")
        expect(embed.locator("canvas")).to_be_visible()
        lava = "async (it) => { await it.ready; return it.run(`world.count('lava')`); }"
        assert embed.evaluate(lava) > 0

        wasm = next(site_folder.rglob("*.wasm")).relative_to(site_folder).as_posix()
        headers = visitor.page.request.get(address + wasm).headers
        assert headers["content-encoding"] == "gzip"
        assert "max-age" in headers["cache-control"]
        assert (
            visitor.page.request.head(f"{address}embed.js").headers["cache-control"] == "no-cache"
        )
