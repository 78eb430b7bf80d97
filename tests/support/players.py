"""Players on the stock Socket.IO client."""

import asyncio
import inspect
import time
from contextlib import suppress
from copy import deepcopy

import aiohttp
import socketio

from landlord.rules import Combo, legal_plays
from landlord.rules.cards import cards_for, ranks_of
from tests.support.fold import comparable, fold
from tests.support.server import PATIENCE


async def until(probe, patience=PATIENCE):
    """Wait for `probe()`, which may be async, to give something true, and return that."""
    deadline = time.monotonic() + patience
    while True:
        found = probe()
        if found := await found if inspect.isawaitable(found) else found:
            return found
        assert time.monotonic() < deadline, f"gave up waiting for {inspect.getsource(probe).strip()}"
        await asyncio.sleep(0.005)


class Refused(Exception):
    """The server refused the connection; the message is its code."""


class Player:
    """`server` is anything with a `url`. `state` is kept by folding events."""

    def __init__(self, server, guest, transport="websocket"):
        self.server, self.guest, self.transport = server, guest, transport
        self.id, self.token = guest["player"]["id"], guest["token"]
        self.messages, self.faults = [], []
        self.state = self.sio = None

    @property
    def connected(self):
        return bool(self.sio and self.sio.connected)

    @property
    def has_turn(self):
        return bool(self.state and self.state["turn"]) and self.state["turn"]["seat"] == self.state["you"]

    def received(self, name, **fields):
        return [body for got, body in self.messages if got == name and fields.items() <= body.items()]

    async def message(self, name, **fields):
        return (await until(lambda: self.received(name, **fields)))[-1]

    async def event(self, type, **fields):
        return await self.message("desk:event", type=type, **fields)

    async def connect(self, auth=None, headers=None):
        """Return `hello`, once the state that it promises has come."""
        await self.drop()
        self.state, greetings, refusals = None, len(self.received("hello")), []
        self.http = aiohttp.ClientSession()
        self.sio = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=self.http)
        self.sio.on("*", self._receive)
        self.sio.on("connect_error", lambda body=None: refusals.append(body))
        auth = {"token": self.token, "protocol": 1} if auth is None else auth
        try:
            await self.sio.connect(self.server.url, headers or {}, auth, [self.transport], wait_timeout=PATIENCE)
        except socketio.exceptions.ConnectionError as error:
            await self.drop()
            raise Refused(refusals[0]["message"] if refusals and isinstance(refusals[0], dict) else error) from None
        hello = (await until(lambda: self.received("hello")[greetings:]))[0]
        await until(lambda: hello["desk"] is None or self.state)
        return hello

    async def drop(self):
        if sio := self.sio:
            self.sio = None
            sio.on("*", lambda *_: None)
            with suppress(Exception):
                await asyncio.wait_for(sio.disconnect(), 3)
            await self.http.close()

    async def ask(self, intent, **payload):
        return await self.sio.call(intent, payload, timeout=PATIENCE)

    async def ok(self, intent, **payload):
        ack = await self.ask(intent, **payload)
        assert ack["ok"], ack
        return ack

    async def refusal(self, intent, **payload):
        ack = await self.ask(intent, **payload)
        assert not ack["ok"], ack
        return ack["error"]["code"]

    async def sync(self):
        """A fresh State, which must equal the fold of the events at the same seq."""
        await self.ok("desk:sync")
        assert not self.faults
        return self.state

    def next_move(self):
        """The intent and payload of the highest bid, no double, or the longest play."""
        turn, held = self.state["turn"], self.state["hand"]["cards"]
        if turn["kind"] == "bid":
            return "hand:bid", {"turn": turn["id"], "value": max(turn["options"])}
        if turn["kind"] == "double":
            return "hand:double", {"turn": turn["id"], "double": False}
        plays = legal_plays(ranks_of(held), turn["beat"] and Combo(**turn["beat"]))
        longest = max((play.ranks for play in plays), key=len, default="")
        return "hand:play", {"turn": turn["id"], "cards": cards_for(longest, held)}

    async def move(self):
        intent, payload = self.next_move()
        return await self.ok(intent, **payload)

    def _receive(self, name, body):
        self.messages.append((name, body))
        state = self.state
        if name == "desk:state":
            same = state and all(state[key] == body[key] for key in ("desk", "seq", "you", "match", "played_by"))
            if same and comparable(state) != comparable(body):
                self.faults.append(("the fold differs from the view", state, body))
            self.state = deepcopy(body)
        elif name == "desk:gone":
            self.state = None
        elif name == "desk:event":
            try:
                fold(state, body)
            except Exception as error:
                self.faults.append((error, body))


async def seat(players, bots=0, **create):
    """Seat the players at a new desk, and return its address for `desk:join` and `desk:watch`."""
    created = await players[0].ok("desk:create", **create)
    address = {"desk": created["desk"], "invite": created["invite"]}
    for player in players[1:]:
        await player.ok("desk:join", **address)
    for _ in range(bots):
        await players[0].ok("desk:add_bot", level="easy")
    return address


async def deal(players):
    for player in players:
        await player.ok("desk:ready")
    await until(lambda: all(player.state["hand"] for player in players))


async def step(players):
    """Make the next move of one of these players. Return False instead once the hand is over."""

    def waiting():
        return [each for each in players if each.has_turn and not each.state["seats"][each.state["you"]]["stand_in"]]

    await until(lambda: waiting() or not any(player.state["hand"] for player in players))
    for player in waiting():
        await player.move()
        return True
    return False


async def play_out(players):
    """Play to the end of the hand, and return its Result."""
    while await step(players):
        pass
    return players[0].state["result"]
