"""A hand, a refresh and a replay in the other two engines, which Playwright drives only in builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import PATIENCE

HAND = "[data-hand] [data-card]"
TURN = "[data-turn-kind]"


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH; .ci/run installs it"
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {
                **os.environ,
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
            }
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        not_yet = (StaleElementReferenceException, ElementClickInterceptedException, ElementNotInteractableException)
        self.wait = WebDriverWait(driver, PATIENCE, poll_frequency=0.1, ignored_exceptions=not_yet)

    def until(self, probe):
        return self.wait.until(lambda _: probe())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def press(self, name):
        """Returns whether there was such a control to press."""
        enabled = "//*[self::button or self::a][not(@disabled or @aria-disabled='true')]"
        path = f"{enabled}[normalize-space()='{name}' or @aria-label='{name}']"
        found = self.driver.find_elements(By.XPATH, path)
        if found:
            found[0].click()
        return bool(found)

    def cards(self, selector=HAND):
        """Only those that are drawn with a size, inside the window."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((card) => {
            const {width, height, left, right} = card.getBoundingClientRect();
            return width > 5 && height > 5 && left >= 0 && right <= innerWidth;
        }).map((card) => card.dataset.card)"""
        return self.driver.execute_script(script, selector)

    def move(self):
        """One press towards the highest bid, a pass, or the hinted lead."""
        if bids := self.all("[data-turn-kind=bid] button"):
            bids[-1].click()
        elif self.all(TURN):
            any(map(self.press, ["Pass", "Play", "Hint"]))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKitGTK class does it
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_hand_with_a_refresh_and_its_replay(engine, server):
    with engine() as driver:
        page = Page(driver)
        driver.set_window_size(500, 850)
        driver.get(server.url)
        page.until(lambda: page.press("Play with bots"))
        page.until(lambda: page.all("[data-turn-kind=play]") or page.move())
        held = page.until(lambda: len(cards := page.cards()) in (17, 20) and cards)

        driver.refresh()
        page.until(lambda: page.cards() == held and page.all(TURN))
        page.until(lambda: page.press("Rules"))
        page.until(lambda: page.all("[role=dialog] .rules"))
        page.until(lambda: not page.press("Close"))
        page.until(lambda: page.all("[data-result]") or page.move())

        page.until(lambda: page.all("[data-verdict=pass]"))
        page.until(lambda: not page.press("Replay"))  # a press can miss while the result is sliding in
        page.until(lambda: len(page.cards(".replay svg.card")) >= 51)
