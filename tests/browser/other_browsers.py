"""Boot, paint, launch, save and load in Firefox and WebKit: `python3 dev.py browsers`."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from visitor import PATIENCE_MS

PATIENCE_SECONDS = PATIENCE_MS / 1000
# Selenium's WebKit driver uses a call that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Guest:
    """A visitor, through WebDriver."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, javascript, *arguments):
        return self.driver.execute_script(f"return {javascript}", *arguments)

    def run(self, python):
        return self.evaluate("playground.run(arguments[0])", python)

    def until(self, condition):
        """It tries again if the page has redrawn an element that `condition` was holding."""
        redrawn = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, ignored_exceptions=redrawn)
        return wait.until(lambda _: condition())

    def ready(self):
        self.until(
            lambda: self.evaluate("!!document.querySelector('.curtain[hidden], [role=alert]')")
        )
        assert not self.evaluate("document.querySelector('.curtain:not([hidden])')?.innerText")

    def press(self, name):
        path = f"//button[@aria-label='{name}' or normalize-space()='{name}']"

        def click():
            for button in self.driver.find_elements(By.XPATH, path):
                if button.is_displayed():
                    self.evaluate("arguments[0].scrollIntoView({ block: 'nearest' })", button)
                    button.click()
                    return True
            return False

        self.until(click)

    def drag(self, *offsets):
        """Each is in pixels from the middle of the canvas."""
        canvas = self.driver.find_element(By.CSS_SELECTOR, "[aria-label=Playground]")
        hand = webdriver.ActionChains(self.driver)
        hand.move_to_element_with_offset(canvas, *offsets[0]).click_and_hold()
        for offset in offsets[1:]:
            hand.move_to_element_with_offset(canvas, *offset)
        hand.release().perform()

    def middle_color(self):
        return self.evaluate("""((canvas) => [...canvas.getContext("2d")
            .getImageData(canvas.width >> 1, canvas.height >> 1, 1, 1).data.slice(0, 3)]
        )(document.querySelector("[aria-label=Playground]"))""")


@pytest.fixture(scope="module", params=[firefox, webkit])
def guest(request, site):
    with request.param() as driver:
        driver.set_script_timeout(PATIENCE_SECONDS)
        driver.set_window_size(1200, 800)
        driver.get(site)
        guest = Guest(driver)
        guest.ready()
        yield guest


def empty(guest):
    guest.evaluate("playground.pause()")
    guest.run("world = World(320, 180)")


def test_it_boots_and_runs(guest):
    guest.until(lambda: guest.evaluate("playground.stats.tick") > 10)
    assert guest.run("world.count('water')") > 0


def test_a_script_can_import_what_start_up_did_not_download(guest):
    assert guest.run("import numpy; int(numpy.random.default_rng(1).integers(5, 6))") == 5


def test_a_stroke_paints(guest):
    empty(guest)
    assert max(guest.middle_color()) < 90
    guest.press("Sand")
    guest.drag((-60, 0), (60, 0))
    guest.until(lambda: guest.run("world.count('sand')") > 100)
    assert guest.run("int(world.mask('sand')[88:93, 145:175].sum())") > 30
    guest.run("world.fill('sand', 150, 80, 20, 20)")
    red, _, blue = guest.middle_color()
    assert red > 150 > blue


def test_a_click_launches_a_rocket_that_bursts(guest):
    empty(guest)
    guest.press("Fireworks")
    guest.drag((0, 100))
    guest.until(lambda: guest.run("len(world.particles)") > 0)
    most = guest.run("max((world.step(), len(world.particles))[1] for _ in range(240))")
    assert most > 100


def test_a_scene_is_saved_and_loaded(guest):
    empty(guest)
    guest.run("world.fill('wood', 10, 10, 30, 5)")
    guest.evaluate("playground.save().then((file) => { window.file = file; })")
    guest.run("world.clear()")
    guest.evaluate("playground.load(window.file)")
    assert guest.run("world.count('wood')") == 150


def test_a_scene_kept_in_the_browser_outlasts_a_reload(guest):
    empty(guest)
    guest.run("world.fill('glass', 10, 10, 20, 4)")
    guest.press("Scenes")
    guest.driver.find_element(By.CSS_SELECTOR, "[aria-label='Scene name']").send_keys("Pane")
    guest.press("Keep")
    guest.until(lambda: guest.driver.find_elements(By.XPATH, "//button[normalize-space()='Pane']"))
    guest.run("world.clear()")
    guest.driver.refresh()
    guest.ready()
    guest.press("Scenes")
    guest.press("Pane")
    guest.until(lambda: guest.run("world.count('glass')") == 80)
