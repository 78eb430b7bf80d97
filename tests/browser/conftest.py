"""Real Chromium. A test fails if any of its pages logs an error or asks another origin for anything.

A module with many pages sets `CROWDED = True`: its pages are small, silent and drawn at half resolution.
"""

from contextlib import closing

import pytest

from tests.browser.support import NARROW, Visits, chromium
from tests.browser.table_support import Desk, stacked_server


@pytest.fixture(scope="module")
def browser(request):
    flags = ["--force-device-scale-factor=0.5"] if getattr(request.module, "CROWDED", False) else []
    # Playwright runs an event loop on this thread, which must be gone before another module's async tests start.
    with chromium(*flags) as launched:
        yield launched


@pytest.fixture
def visit(browser, request):
    """`visit(url, name=None, **context_options)` gives a page in a browser profile of its own."""
    visits = Visits(browser)
    if getattr(request.module, "CROWDED", False):
        visits.defaults["viewport"] = NARROW
        visits.preferences = {"sound": False, "voice": False}
    yield visits
    problems = list(visits.problems)
    visits.close()
    assert not problems


@pytest.fixture(scope="module")
def stacked(tmp_path_factory):
    """A server that always deals the cards of stacked_deck.py."""
    with stacked_server(tmp_path_factory.mktemp("stacked")) as running:
        yield running


@pytest.fixture
def desk(stacked, visit):
    with closing(Desk(stacked, visit)) as opened:
        yield opened
