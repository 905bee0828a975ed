"""Puts the site together from the checkout.

    index.html, embed.js, service-worker.js, …   the only names that every release shares
    assets/app-HASH/                             our own code and pictures
    assets/runtime-HASH/                         Pyodide, PyScript and NumPy

A folder is named after its contents, so it can be cached for ever and releases cannot mix.
"""

import base64
import hashlib
import json
import posixpath
import re
from concurrent.futures import ThreadPoolExecutor

from ..kernel.ahead import compile_ahead, plan_ahead
from ..kernel.gpu.plan import PLANS
from ..kernel.program import STORE
from ..rules.creatures.reading import compiled
from ..rules.creatures.running import COMPILED
from ..scenes.greeting import MOODS
from ..studio.description import describe
from ..studio.studio import Studio
from ..world import World
from .bundles import bundled_main, bundles
from .cache import CHECKOUT, Files, digest, read_files, under
from .notices import notices
from .pictures import icons, scene_pictures
from .previews import previews
from .slim import EXTRAS, python_files

ASSETS = "assets"
EARLY, STYLES = "web/runtime/early.js", "web/page.css"
SHEET = re.compile(rb' *<link rel="stylesheet" href="([^"]+)" />\n')
NOT_FOR_THE_WORKER = re.compile(r"site/|export/|notebook/|cli\.py|.*__pycache__")
# The worker imports Pyodide's modules itself; the page fetches everything else that start-up needs.
DOWNLOADS = re.compile(r".*\.(pack|zst|wasm|toml|py)|.*/pyodide-lock\.json|.*/pyscript/.*")
PYODIDE_MODULE = re.compile(rb"(pyodide(?:\.asm)?)\.mjs\b")
IMPORT = re.compile(r'^(?:import|(?:import|export|}).* from) "(\.[^"]+)";', re.MULTILINE)


def assemble(redraw: bool) -> Files:
    package = read_files(CHECKOUT / "app/particle_playground")
    package = {name: package[name] for name in package if not NOT_FOR_THE_WORKER.match(name)}
    package[f"kernel/{STORE.name}"] = compile_ahead(STORE.parents[1])
    package[f"kernel/gpu/{PLANS.name}"] = plan_ahead(STORE.parents[1])
    package[f"rules/creatures/{COMPILED.name}"] = compiled()
    with ThreadPoolExecutor(1) as background:  # it mostly waits for npm, pip and Node
        sources = under("particle_playground", package)
        code = background.submit(lambda: (*python_files(sources), bundles()))
        pictures = scene_pictures(digest(package), redraw) | icons()
        link_pictures = previews(digest(package))
    runtime, packed, libraries = code.result()
    runtime = _without_mjs(runtime)
    runtime_name = f"runtime-{digest(runtime)}"

    web = _without_mjs(under("web", read_files(CHECKOUT / "app/web")))
    service_worker = web.pop("web/runtime/service-worker.js")
    manifest = web.pop("web/manifest.webmanifest")
    pages = {"index.html": (CHECKOUT / "index.html").read_bytes()}
    pages |= {posixpath.basename(name): web.pop(name) for name in list(web) if ".html" in name}
    declarations = web.pop("web/embed/embed.d.ts")
    app = {name: web[name] for name in web if not name.endswith(".d.ts")}
    app |= libraries
    app["pyscript.toml"] = (CHECKOUT / "pyscript.toml").read_bytes()
    # In the checkout, the runtime is spoken of as if it lay beside `web`.
    app = {
        name: re.sub(rb'"(\./|\.\./\.\./)runtime/', rb'"\1../%b/' % runtime_name.encode(), content)
        if name == "pyscript.toml" or name.startswith("web/runtime/")
        else content
        for name, content in app.items()
    }
    app |= {"app.zst": packed, **pictures}
    app["release.js"] = _release(under(".", app) | under(f"../{runtime_name}", runtime))
    app |= bundled_main(app, apart=_imports([EARLY], app))
    pages["index.html"], app[STYLES] = _with_one_sheet(pages["index.html"], app)

    home = f"{ASSETS}/app-{digest(app, pages, manifest, service_worker)}"
    assets = under(home, app) | under(f"{ASSETS}/{runtime_name}", runtime)
    entries = {name: _page(page.decode(), app, home).encode() for name, page in pages.items()}
    entries["embed.js"] = f'export * from "./{home}/web/embed/element.js";\n'.encode()
    entries["manifest.webmanifest"] = manifest.replace(b'"icons/', f'"{home}/icons/'.encode())
    release = {
        "home": home,
        "entries": list(entries),
        "assets": {name: _integrity(content) for name, content in assets.items()},
    }
    return {
        **assets,
        **entries,
        **link_pictures,
        "service-worker.js": b"const RELEASE = %b;\n\n" % json.dumps(release).encode()
        + service_worker,
        "embed.d.ts": declarations,
        "licenses.txt": notices().encode("utf-8-sig"),  # a host may not say which encoding it is
    }


def _without_mjs(files: Files) -> Files:
    """Stock nginx has no type for `.mjs`, and a browser refuses a module that comes without one."""
    renamed = {re.sub(r"\.mjs$", ".js", name): content for name, content in files.items()}
    return {
        name: PYODIDE_MODULE.sub(rb"\1.js", content) if name.endswith(".js") else content
        for name, content in renamed.items()
    }


def _release(files: Files) -> bytes:
    """What the page needs to know before Python is up."""
    studio = Studio(World(8, 8, capacity=1))
    # Smallest first: the worker cannot be made before PyScript's many small files are there.
    needed = (name for name in files if DOWNLOADS.fullmatch(name) and not name.endswith(EXTRAS))
    wanted = sorted((len(files[name]), name) for name in needed)
    exports = {
        "downloads": {name: size for size, name in wanted},
        "description": describe(studio.world.matter.materials),
        "values": studio.all_values(),
        "moods": {name: mood.colors for name, mood in MOODS.items()},
    }
    return "".join(f"export const {k} = {json.dumps(v)};\n" for k, v in exports.items()).encode()


def _with_one_sheet(page: bytes, app: Files) -> tuple[bytes, bytes]:
    """The page, with a link to `STYLES` in place of its many; and what belongs there."""
    first, *names = SHEET.findall(page)
    sheet = b"\n".join(app[name.decode()] for name in (first, *names))
    page = SHEET.sub(lambda link: link[0] if link[1] == first else b"", page)
    return page.replace(first, STYLES.encode()), sheet


def _page(text: str, app: Files, home: str) -> str:
    """Points a page into the hashed folder, and has all its modules asked for at once."""
    scripts = re.findall(r'<script type="module" src="(web/[^"]+)"', text)
    graphs = (sorted(_imports([script], app) - {script}) for script in scripts)
    modules = dict.fromkeys(name for graph in graphs for name in graph)
    links = "".join(f'  <link rel="modulepreload" href="{home}/{name}" />\n  ' for name in modules)
    text = re.sub(r'\b(href|src)="(web|icons|gallery|posters)/', rf'\1="{home}/\2/', text)
    return text.replace("</head>", f"{links}</head>")


def _imports(scripts: list[str], app: Files) -> set[str]:
    found, pending = set[str](), list(scripts)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            named = IMPORT.findall(app[name].decode())
            pending += (posixpath.normpath(f"{name}/../{each}") for each in named)
    return found


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
