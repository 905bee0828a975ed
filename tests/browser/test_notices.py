"""`licenses.txt` has a notice, and a licence, for everything that the site ships."""

import re
import sys
import sysconfig

import pytest

from particle_playground.site.notices import notices

# What gives each library away in Pyodide's WebAssembly.
LINKED = {
    "Expat": b"expat_2.7",
    "zstd": b"ZSTD_compress",
    "mpdecimal": b"libmpdec",
    "bzip2": b"BZ2_bzCompress",
    "HACL*": b"Hacl_Hash",
    "musl": b"__funcs_on_exit",
    "libffi": b"ffi_call",
    "zlib": b"deflate 1.3.1",
    "mimalloc": b"mimalloc",
    "SQLite": b"sqlite3_open",
    "liblzma": b"lzma_code",
    "Emscripten": b"emscripten_",
}


@pytest.fixture(scope="module")
def sections(site_folder):
    text = (site_folder / "licenses.txt").read_text("utf-8-sig")
    parts = re.split(r"^={80}\n(.+)\n={80}\n", text, flags=re.MULTILINE)
    return {title: body.strip() for title, body in zip(parts[1::2], parts[2::2], strict=True)}


def test_the_main_parts_and_their_licences_are_there(sections):
    for name in ("pyodide", "CPython", "@pyscript/core", "NumPy", "@codemirror/view", "uplot"):
        assert any(title.startswith(name) for title in sections), name
    for words in ("PYTHON SOFTWARE FOUNDATION", "Mozilla Public", "Apache License", "NumPy Dev"):
        assert any(words in body for body in sections.values()), words


def test_no_section_is_empty_and_each_licence_that_is_cited_has_its_text(sections):
    assert [title for title, body in sections.items() if not body] == []
    cited = re.findall(r'"(Text of .+)"', "\n".join(sections.values()))
    assert {"Text of MIT", "Text of ISC"} <= set(cited)
    for title in cited:
        assert len(sections[title]) > 500
        assert not re.search("<year>|Systems Consortium|ISC DISCLAIMS", sections[title])


@pytest.mark.parametrize("name", LINKED)
def test_what_is_linked_into_pyodide_has_a_notice(sections, site_folder, name):
    assert LINKED[name] in next(site_folder.rglob("*.wasm")).read_bytes()
    assert re.search("Copyright|public domain", sections[name])


def test_the_python_that_builds_the_site_need_have_no_licence_file(monkeypatch, tmp_path):
    """Conda's, on Windows, has none by the usual name."""
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices()


def test_the_tools_that_build_the_site_are_not_said_to_be_in_it(sections):
    assert [title for title in sections if re.search("esbuild|spdx|typescript", title)] == []
