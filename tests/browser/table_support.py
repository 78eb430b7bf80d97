"""A desk whose seats a test moves through the protocol, while a browser shows one of them."""

import asyncio
import json
import sys
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from landlord.rules import readings
from landlord.rules.cards import cards_for, ranks_of
from tests.browser import stacked_deck
from tests.support.players import Player, seat, until
from tests.support.server import Server

NAMES = ["Wolfgang Wallenstein", "一二三四五六七八九十一二三四五六七八九十", "<img src=x>"]
SPRING = "3333 - - BR - - 56789TJQ - - 4444QQ"  # the landlord's 20 cards, with a bomb and the rocket
EVERY_MODE = {"wild": True, "no_shuffle": True, "open_hands": True, "super_double": True, "cap": 100}


@contextmanager
def stacked_server(folder, **settings):
    with Server(folder, command=[sys.executable, stacked_deck.__file__], **settings) as server:
        yield server
    assert "Traceback" not in server.output, server.output


class Desk:
    """Playwright's blocking calls own this thread, so the protocol's players live on another."""

    def __init__(self, server, visit):
        self.server, self.visit, self.players = server, visit, []
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def close(self):
        try:
            for player in self.players:
                self.run(player.drop())
        finally:
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.join()
            self.loop.close()

    def seat(self, bots=0, **options):
        self.players = [Player(self.server, self.server.guest(name)) for name in NAMES[: 3 - bots]]
        for player in self.players:
            self.run(player.connect())
        self.address = self.run(seat(self.players, bots, private=True, options=options))
        return self

    def deal(self, open_seats=(), **options):
        for at, player in enumerate(self.seat(**options).players):
            self.run(player.ok("desk:ready", open=at in open_seats))
        self.run(until(lambda: all(player.state["hand"] for player in self.players)))
        return self

    def open(self, at=0, before=None, **options):
        """A page at this seat: one more connection of the same player."""

        def log_in(page):
            token = json.dumps(json.dumps(self.players[at].token))
            page.add_init_script(f"localStorage.setItem('landlord:/:token', {token})")
            if before:
                before(page)

        page = self.visit(self.server.url, before=log_in, **options)
        expect(page.locator("main.table")).to_be_visible()
        return page

    def answer(self, at, move):
        """A bid, a double or its factor, or ranks to play. "QQQ7:soft_bomb" is the highest reading of that kind."""
        player = self.players[at]
        self.run(until(lambda: player.has_turn))
        turn, hand = player.state["turn"], player.state["hand"]
        if turn["kind"] == "play":
            ranks, _, kind = move.partition(":")
            fields = {"cards": cards_for(ranks, hand["cards"])}
            if kind:
                fields["combo"] = [combo for combo in readings(ranks, hand["wild"]) if combo.kind == kind][-1]._asdict()
        else:
            fields = {"value" if turn["kind"] == "bid" else "double" if isinstance(move, bool) else "factor": move}
        self.run(player.ok(f"hand:{turn['kind']}", turn=turn["id"], **fields))

    def moves(self, text, first=0):
        """ "33 - 55": plays in turn, with a dash for a pass."""
        for step, ranks in enumerate(text.split(), first):
            self.answer(step % 3, ranks.strip("-"))

    def played(self, count):
        """The ranks of the hand's moves so far, once there are `count` of them."""
        watcher = self.players[0]
        self.run(until(lambda: len(watcher.received("desk:event", type="played")) >= count))
        return [ranks_of(event["cards"]) for event in watcher.received("desk:event", type="played")]


def card(page, name):
    return page.locator(f'[data-hand] [data-card="{name}"]')


def middle(locator):
    locator.hover(trial=True)  # waits until it has stopped moving
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_lifted(page, ranks):
    lifted = page.locator("[data-hand] [aria-pressed=true]")
    expect(lifted).to_have_count(len(ranks))
    assert ranks_of(lifted.evaluate_all("cards => cards.map(card => card.dataset.card)")) == ranks


def swipe(page, start, end):
    """One finger, through the browser's own touch input."""
    touch = page.context.new_cdp_session(page)
    for step in range(5):
        x, y = (begin + (finish - begin) * step / 4 for begin, finish in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def drag_up(page, name):
    x, y = middle(card(page, name))
    swipe(page, (x, y), (x, page.locator("[data-hand]").bounding_box()["y"] - 60))


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def resize(page, width, height):
    """The table measures its height, then the room that this leaves, so it takes a few frames to settle."""
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("([width, height]) => innerWidth === width && innerHeight === height", arg=[width, height])
    page.evaluate("async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }")


def lasting(page, script, arg=None):
    """What the script lists, once it has had time to list nothing. The guard against stray taps comes and goes."""
    with suppress(PlaywrightTimeoutError):
        page.wait_for_function(f"arg => !({script})(arg).length", arg=arg, timeout=10_000)
        return []
    return page.evaluate(script, arg)
