"""Plays in the real page through a network that keeps failing.

After each fault the page must come back, and show what the server has, with no click.

    python -m tests.browser.faults --faults 100 --seed 1
"""

import argparse
import json
import statistics
import tempfile
import time
from itertools import product
from random import Random

from tests.browser.support import NARROW, PATIENCE_MS, Visits, button, chromium, has_turn, take_turn
from tests.support.faulty_proxy import FaultyProxy
from tests.support.server import Server

FAULTS = ("cut", "hang", "black hole", "half-open", "delay", "restart")
TRANSPORTS = ("websocket", "polling")
FAILED_REQUEST = r"net::ERR_|WebSocket connection to .* failed|status of 400 .*socket\.io"
PROMISED_SECONDS = 10

# The time of the latest acknowledgement tells a live page from one that has yet to notice its dead line.
NOTE_ANSWERS = """
const heard = (text) => {
  if (/(^|\\x1e)(43|42\\["hello")/.test(text)) window.answeredAt = Date.now();
  return text;
};
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); this.addEventListener("message", ({data}) => heard(data)) }
};
const text = Response.prototype.text;
Response.prototype.text = function () { return text.call(this).then(heard) };
"""
READ_PAGE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    reconnecting: all("[data-banner=reconnecting]").length > 0,
    phase: all("main[data-phase]")[0]?.dataset.phase,
    cards: all("[data-hand] [data-card]").map((card) => card.dataset.card).sort(),
    asked: all("[data-turn-kind]")[0]?.dataset.turnKind ?? null,
    counts: Object.fromEntries(
      all("[data-seat] .seat-cards b").map((count) => [count.closest("[data-seat]").dataset.seat, +count.textContent])
    ),
  };
}"""


def token_of(page):
    return json.loads(page.evaluate("localStorage['landlord:/:token']"))


def view_of(server, token):
    """The player's State, from a connection that goes around the proxy."""
    path = "/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads(server.request("GET", path)[1][1:])["sid"]
    server.request("POST", path, body=b"40" + json.dumps({"token": token, "protocol": 1}).encode())
    heard = {}
    while "desk:state" not in heard:
        heard |= dict(json.loads(each[2:]) for each in server.request("GET", path)[1].split("\x1e") if each[:2] == "42")
        assert "hello" not in heard or heard["hello"]["desk"], "the seat is lost"
    server.request("POST", path, body=b"41")
    return heard["desk:state"]


def as_on_a_page(state):
    you, hand, turn = state["you"], state["hand"], state["turn"]
    return {
        "reconnecting": False,
        "phase": state["phase"],
        "cards": sorted(hand["cards"]) if hand else [],
        "asked": turn["kind"] if turn and turn["seat"] == you else None,
        "counts": {str(at): seat["count"] for at, seat in enumerate(state["seats"]) if seat["count"] and at != you},
    }


def expect_the_servers_view(page, server):
    """Waits until the bots have moved and the page agrees, and returns the State."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        state, shown = view_of(server, token_of(page)), page.evaluate(READ_PAGE)
        wanted = as_on_a_page(state)
        if shown == wanted and (wanted["asked"] or not state["hand"]):
            return state
        assert time.monotonic() < deadline, f"the page shows {shown}, and the server has {wanted}"
        page.wait_for_timeout(200)


def seconds_until_back(page):
    since = page.evaluate("Date.now()")
    page.wait_for_function("since => window.answeredAt > since", arg=since, polling=50)
    return (page.evaluate("window.answeredAt") - since) / 1000


def sit_with_bots(visit, url, script=""):
    """Returns the page once it has the turn."""
    visit.allow(FAILED_REQUEST)
    page = visit(url, before=lambda page: page.add_init_script(NOTE_ANSWERS + script))
    button(page, "Play with bots").click()
    page.locator("[data-turn-kind]").wait_for()
    return page


def move(page):
    if has_turn(page):
        take_turn(page)
    else:
        page.locator(".actions .primary").click()
        page.locator("[data-turn-kind]").wait_for()


def suffer(fault, seconds, proxy, server, meanwhile):
    """Returns at the moment when the network is whole again."""
    if fault == "restart":
        server.kill()
    proxy.swallows_new = fault in ("hang", "black hole")
    proxy.delay = seconds / 3 if fault == "delay" else 0
    if fault in ("cut", "hang"):
        proxy.cut()
    if fault in ("black hole", "half-open"):
        proxy.swallow_open()
    meanwhile()
    if fault == "restart":
        server.start()
    elif fault not in ("cut", "half-open"):
        time.sleep(seconds)
    proxy.swallows_new, proxy.delay = False, 0


def play_through(faults, visit, server, transport, rng, longest):
    """Yields each fault with the seconds that the page took to come back from it."""
    with FaultyProxy(server.url) as proxy:
        proxy.swallows_upgrades = transport == "polling"
        page = sit_with_bots(visit, proxy.url)
        state = expect_the_servers_view(page, server)
        for fault in faults:
            # Half of the faults meet a move on its way, which must then be made without another click.
            moves = rng.random() < 0.5 and state["hand"] is not None
            if moves and state["turn"]["kind"] == "play" and not state["turn"]["beat"]:
                page.locator("[data-hand] [data-card]").last.click()
            suffer(fault, rng.uniform(0.5, longest), proxy, server, lambda moves=moves: moves and answer(page))
            yield fault, seconds_until_back(page)
            before, state = state, expect_the_servers_view(page, server)
            assert not moves or (state["turn"] or {}).get("id") != before["turn"]["id"], "the move was lost"
            if not moves:
                move(page)
                state = expect_the_servers_view(page, server)
        page.context.close()


def answer(page):
    """Bids the most, passes, or leads what is selected. None of these waits for the server."""
    row = page.locator("[data-turn-kind]")
    choices = row.get_by_role("button")
    passes = row.get_attribute("data-turn-kind") == "play" and choices.first.is_enabled()
    (choices.first if passes else choices.last).click()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--faults", type=int, default=100, help="half over WebSocket, and half over polling")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--longest", type=float, default=8, help="seconds that an outage may last")
    options = parser.parse_args()
    rng, times = Random(options.seed), {each: [] for each in product(TRANSPORTS, FAULTS)}
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        visit = Visits(browser)
        visit.defaults["viewport"] = NARROW
        for transport in TRANSPORTS:
            faults = rng.choices(FAULTS, k=options.faults // 2)
            for fault, seconds in play_through(faults, visit, server, transport, rng, options.longest):
                print(f"{transport}, {fault}: back in {seconds:.1f} s", flush=True)
                times[transport, fault].append(seconds)
        assert not visit.problems, visit.problems
    for (transport, fault), seconds in times.items():
        if seconds:
            middle, worst = statistics.median(seconds), max(seconds)
            print(f"{transport:10} {fault:11} {len(seconds):3} times, median {middle:.1f} s, worst {worst:.1f} s")
    late = sum(each > PROMISED_SECONDS for seconds in times.values() for each in seconds)
    raise SystemExit(late and f"{late} returns took more than {PROMISED_SECONDS} s")


if __name__ == "__main__":
    main()
