"""Later visits: nothing is downloaded, no network is needed, and releases do not mix."""

import shutil

from playwright.sync_api import expect

from hosting import CHECKOUT, serving
from particle_playground.site import assemble
from particle_playground.site.build import build
from visitor import PATIENCE_MS

KEPT = """async (patience) => {
  const deadline = performance.now() + patience;
  while (!navigator.serviceWorker.controller) {
    if (performance.now() > deadline) throw new Error("the site was never kept");
    await new Promise((go) => setTimeout(go, 40));
  }
}"""
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const { installing: worker } = await registration.update();
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((go) => (worker.onstatechange = go));
  }
  return worker.state;
}"""
FROM_THE_EXTRAS = "import fractions; str(fractions.Fraction(2, 4))"


def first_visit(newcomer, address):
    visitor = newcomer(service_workers="allow").open(address)
    visitor.page.evaluate("playground.pause()")
    visitor.page.evaluate(KEPT, PATIENCE_MS)
    return visitor


def test_a_second_visit_downloads_nothing_and_a_third_needs_no_network(newcomer, site_folder):
    log = []
    with serving(site_folder.parents[1], rules=(), log=log) as host:
        address = f"{host}sub/path/"
        visitor = first_visit(newcomer, address)
        session = visitor.page.context.new_cdp_session(visitor.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in problems} <= {"in-incognito"}

        session.send("Network.clearBrowserCache")
        log.clear()
        assert visitor.run(FROM_THE_EXTRAS) == "1/2"
        visitor.open(address)
        # The browser itself may ask whether there is a new release.
        assert {path for path, _ in log} <= {"/sub/path/service-worker.js"}

    visitor.page.context.set_offline(True)
    visitor.open(f"{address}?scene=volcano#unknown")
    assert visitor.count("lava") > 0
    assert visitor.run(FROM_THE_EXTRAS) == "1/2"
    visitor.press("Scenes")
    thumbnail = visitor.button("Volcano").locator("img")
    thumbnail.scroll_into_view_if_needed()
    assert thumbnail.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert not visitor.errors


def test_a_new_release_replaces_the_old_one_whole(newcomer, site_folder, tmp_path, monkeypatch):
    folder, edited, log = tmp_path / "site", tmp_path / "checkout", []
    shutil.copytree(site_folder, folder)
    shutil.copytree(CHECKOUT / "app", edited / "app")
    for name in ("index.html", "pyscript.toml"):
        shutil.copy(CHECKOUT / name, edited)
    with (edited / "app/web/main.js").open("a") as script:
        script.write("window.release = 2;\n")
    with (edited / "app/particle_playground/common/units.py").open("a") as module:
        module.write("RELEASE = 2\n")
    monkeypatch.setattr(assemble, "CHECKOUT", edited)

    def releases():
        python = "getattr(__import__('particle_playground').common.units, 'RELEASE', 1)"
        return visitor.page.evaluate("window.release ?? 1"), visitor.run(python)

    with serving(folder, log=log) as address:
        visitor = first_visit(newcomer, address)
        visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
        log.clear()

        # Half uploaded, the new release is passed over.
        build(folder)
        (package,) = folder.glob("assets/*/app.zst")
        whole = package.read_bytes()
        package.write_bytes(whole[:1000])
        assert visitor.page.evaluate(UPDATE) == "redundant"
        assert visitor.page.evaluate("fetch('./').then((page) => page.text())") == (
            site_folder / "index.html"
        ).read_text("utf-8")

        package.write_bytes(whole)
        assert visitor.page.evaluate(UPDATE) == "activated"
        expect(visitor.page.get_by_text("A new version is ready")).to_be_visible()
        assert releases() == (1, 1)
        visitor.open(address)
        assert releases() == (2, 2)
    assert not [path for path, _ in log if "/runtime-" in path]
