"""What a player does in a browser, for tests and screenshots."""

import json
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 45_000
INSECURE_HOST = "landlord.test"  # Chromium maps it to loopback, yet does not trust it as it does localhost
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x>"
NARROW = {"width": 360, "height": 640}  # few pixels to draw, for tests with several pages
FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    # Each window would otherwise start two more renderers for an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
]

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(*flags):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "browser tests need Chromium on PATH"
    assert (ROOT / "landlord/static/index.html").exists(), "build the client first: make install"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])
        yield browser
        browser.close()


class Visits:
    """Opens pages, and notes what goes wrong in them."""

    def __init__(self, browser):
        self.browser = browser
        self.defaults = {"viewport": {"width": 900, "height": 640}, "locale": "en-GB", "reduced_motion": "reduce"}
        self.preferences = {}
        self.contexts = []
        self.problems = []
        self.allowed = []

    def __call__(self, url, name=None, before=None, **options):
        """`name` is typed into the lobby; `before(page)` runs before the page loads."""
        context = self.browser.new_context(**self.defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type == "error" and self._note(f"{line.text} {line.location['url']}"))
        context.on("weberror", lambda thrown: self._note(f"{thrown.error}\n{thrown.error.stack}"))
        context.on("request", lambda request: self._check_origin(request.url, url))
        for key, value in self.preferences.items():
            context.add_init_script(f"if (origin != 'null') localStorage['landlord:/:{key}'] = '{json.dumps(value)}'")
        self.contexts.append(context)
        page = context.new_page()
        if before:
            before(page)
        page.goto(url)
        if name:
            rename(page, name)
        return page

    def allow(self, pattern):
        """Lets console errors that match pass, such as Chromium's own line about a request that is meant to fail."""
        self.allowed.append(pattern)

    def close(self):
        while self.contexts:
            self.contexts.pop().close()

    def _note(self, problem):
        if not any(re.search(pattern, problem) for pattern in self.allowed):
            self.problems.append(problem)

    def _check_origin(self, url, own):
        if url.startswith("http") and urlsplit(url).netloc != urlsplit(own).netloc:
            self._note(f"a request to another origin: {url}")


def insecure(url):
    return url.replace("127.0.0.1", INSECURE_HOST)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def rename(page, name):
    field = page.locator(".name-field input")
    field.fill(name)
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        field.press("Enter")


def own_cards(page):
    return page.locator("[data-hand] [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def axe(page):
    """What axe-core finds on the page as it stands, a line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text() + ";0")
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(run => run.violations)")
    return [f"{rule['id']}: {node['html']} {node['failureSummary']}" for rule in violations for node in rule["nodes"]]


def overflows_sideways(page):
    """Whether the page, or a dialog on it, is wider than its room."""
    return page.evaluate(
        "[document.documentElement, ...document.querySelectorAll('[role=dialog]')]"
        ".some(box => box.scrollWidth > box.clientWidth)"
    )


def has_turn(page, kind=None):
    return page.locator(f"[data-turn-kind={kind}]" if kind else "[data-turn-kind]").count() > 0


def has_result(page):
    return page.locator("[data-result]").count() > 0


def take_turn(page, bid=-1, double=0):
    """Bids and doubles by the place of the button, passes whenever it may, and leads what the hint suggests."""
    row = page.locator("[data-turn-kind]")
    kind, choices = row.get_attribute("data-turn-kind"), row.get_by_role("button")
    if kind != "play":
        choice = choices.nth(bid if kind == "bid" else double)
    elif choices.first.is_enabled():
        choice = choices.first
    else:
        choices.nth(1).click()
        choice = choices.last
    pressed = choice.element_handle()
    pressed.click()
    pressed.wait_for_element_state("hidden")


def play_until(done, pages, move=take_turn):
    """Lets whichever page has the turn move, until `done()`."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not done():
        if mover := next(filter(has_turn, pages), None):
            if done():
                return
            move(mover)
            deadline = time.monotonic() + PATIENCE_MS / 1000
        else:
            assert time.monotonic() < deadline, "nobody has had a turn for a long while"
            pages[0].wait_for_timeout(100)


def play_hand(pages, move=take_turn):
    """Plays the running hand until every page shows its result."""
    play_until(lambda: all(map(has_result, pages)), pages, move)


def expect_phase(pages, phase):
    for page in pages:
        expect(page.locator(f"main[data-phase={phase}]")).to_be_visible()


def ready_up(pages):
    """Everyone presses Ready, and waits for their cards."""
    for page in pages:
        page.locator(".actions .primary").click()
    for page in pages:
        expect(page.locator("[data-hand] [data-card]")).to_have_count(17)


def open_desk(page, *rules):
    """Creates a private desk, after pressing these choices and switches, and returns its invite link."""
    button(page, "New desk").click()
    button(page, "More rules").click()
    for rule in rules:
        button(page, rule).or_(page.get_by_role("switch", name=rule)).first.click()
    button(page, "Create desk").click()
    return invite_link(page)


def invite_link(page):
    button(page, "Invite").click()
    link = page.get_by_label("Invite link", exact=True).input_value()
    page.keyboard.press("Escape")
    return link
