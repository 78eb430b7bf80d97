"""Players who play as fast as they can, come back after any fault, and note all that they were promised."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from random import Random

import aiohttp
import orjson

from tests.reliability.raw import WebSocket
from tests.simulation.people import some_choice
from tests.support.fold import fold

FIELDS = {"bid": ("bids", "value"), "double": ("doubles", "double"), "play": ("moves", "cards")}


def query(server, sql, *values):
    with closing(sqlite3.connect(server.settings["db"], timeout=30)) as database, database:
        return database.execute(sql, values).fetchall()


class Regular:
    def __init__(self, crowd, guest):
        self.crowd, self.guest, self.state = crowd, guest, None
        self.unanswered = None  # a move to send again, since its acknowledgement never came
        self.connected = False

    async def play(self, http):
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                raw = await WebSocket(http, self.crowd.server).open()
                try:
                    await self._play_on(raw)
                finally:
                    self.connected = False
                    await raw.ws.close()
            await asyncio.sleep(0.05)

    async def _play_on(self, raw):
        await raw.send("40" + orjson.dumps({"token": self.guest["token"], "protocol": 1}).decode())
        asking = False
        while (frame := await raw.receive()) and not frame.startswith("44"):
            if frame == "2":
                await raw.send("3")
            elif frame.startswith("42"):
                self._hear(*orjson.loads(frame[2:]))
            elif frame.startswith("431"):
                asking = False
                await self._acknowledged(orjson.loads(frame[3:])[0])
            if self.connected and not asking and (intent := self._next_intent()):
                asking = True
                await raw.send("421" + orjson.dumps(intent).decode())

    def _hear(self, name, body):
        if name == "hello" and self.state:
            assert body["desk"] == self.state["desk"], "a seat was lost"
        elif name == "desk:state":
            assert not self.state or body["seq"] >= self.state["seq"], "an event that was heard is gone"
            self.state, self.connected = body, True
        elif name == "desk:event":
            fold(self.state, body)
            if body["type"] == "finished":
                self.crowd.finished.add(body["result"]["hand"])

    def _next_intent(self):
        state, turn = self.state, self.state["turn"]
        if not self.unanswered and turn and turn["seat"] == state["you"]:
            answer, (listed, field) = some_choice(state, self.crowd.rng), FIELDS[turn["kind"]]
            if listed != "moves":
                answer = max(turn["options"]) if listed == "bids" else answer["factor"] > 1
            place = state["hand"]["id"], listed, len(state["hand"][listed])
            self.unanswered = (
                [f"hand:{turn['kind']}", {"turn": turn["id"], field: answer}],
                place,
                (turn["seat"], answer),
            )
        if self.unanswered:
            return self.unanswered[0]
        wants_more = self.crowd.dealing and not state["hand"] and not state["seats"][state["you"]]["ready"]
        return ["desk:ready"] if wants_more else None

    async def _acknowledged(self, ack):
        self.crowd.acks["duplicate" if ack.get("duplicate") else "ok" if ack["ok"] else ack["error"]["code"]] += 1
        if not ack["ok"]:
            assert ack["error"]["code"] == "unavailable", ack
            await asyncio.sleep(0.1)
        elif self.unanswered:
            (_, place, move), self.unanswered = self.unanswered, None
            assert self.crowd.promised.setdefault(place, move) == move, "two moves were acknowledged for one turn"


class Crowd:
    """Every first bid is a 3, so no deal is repeated and each acknowledged move has one place in a record."""

    def __init__(self, server):
        self.server, self.rng, self.dealing = server, Random(0), True
        self.regulars, self.tasks = [], []
        self.promised, self.finished, self.acks = {}, set(), Counter()

    @asynccontextmanager
    async def playing(self, http, desks):
        guests = [guest for _ in range(desks) for guest in await self._seat_three(http)]
        async with self.returning(http, guests):
            yield self

    @asynccontextmanager
    async def returning(self, http, guests):
        self.regulars = [Regular(self, guest) for guest in guests]
        self.tasks = [asyncio.create_task(regular.play(http)) for regular in self.regulars]
        try:
            yield self
        finally:
            for task in self.tasks:
                task.cancel()
            await asyncio.gather(*self.tasks, return_exceptions=True)

    async def until(self, condition, patience=200):
        async with asyncio.timeout(patience):
            while not condition():
                for task in self.tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.01)

    async def make_moves(self, count):
        """Wait for everyone to be connected, and for this many more acknowledged moves."""
        goal = len(self.promised) + count
        await self.until(lambda: len(self.promised) >= goal and all(each.connected for each in self.regulars))

    async def finish(self, earlier_hands=()):
        """Play out the running hands, check that each was scored once, and return every move of their records."""
        self.dealing = False
        await self.until(lambda: all(r.connected and not r.state["hand"] and not r.unanswered for r in self.regulars))
        self.finished |= {*earlier_hands, *(hand_id for hand_id, _, _ in self.promised)}
        totals, stored = Counter(), {}
        for hand_id in self.finished:
            status, record = await asyncio.to_thread(self.server.request, "GET", f"/api/v1/hands/{hand_id}")
            assert status == 200, f"hand {hand_id} is lost"
            totals.update(
                {p["id"]: score for p, score in zip(record["players"], record["result"]["scores"], strict=True)}
            )
            for listed, field in FIELDS.values():
                stored |= {(hand_id, listed, n): (move["seat"], move[field]) for n, move in enumerate(record[listed])}
        seats = [regular.state["seats"][regular.state["you"]] for regular in self.regulars]
        assert {seat["player"]["id"]: seat["total"] for seat in seats} == dict(totals), "a desk's totals are wrong"
        scored = query(self.server, "SELECT player_id, sum(score) FROM hand_players GROUP BY 1")
        assert dict(scored) == dict(totals), "a hand was scored twice, or never"
        assert query(self.server, "PRAGMA integrity_check") == [("ok",)]
        return stored

    async def finish_and_audit(self):
        """Return how many hands there were."""
        assert await self.finish() == self.promised, "the records differ from the acknowledged moves"
        return len(self.finished)

    async def _seat_three(self, http):
        intent, guests = '["desk:create",{"options":{"doubling":true}}]', [self.server.guest() for _ in range(3)]
        for guest in guests:
            raw = await (await WebSocket(http, self.server).open()).login(guest)
            intent = f'["desk:join",{{"desk":"{(await raw.ask(intent))["desk"]}"}}]'
            await raw.ws.close()
        return guests
