"""Three people at a Landlord desk, who play whole hands by a rule of thumb."""

import asyncio
import random
import secrets
from collections.abc import Sequence
from typing import Any

import aiohttp

from landlord.loadtest.party import Party, post
from landlord.loadtest.sockets import Address
from landlord.rules import Combo, classify, legal_plays
from landlord.rules.cards import sort_cards

CLOCK = 600  # the first desks wait at their turn while thousands more are seated
RETRY_SECONDS = 0.5, 1.5  # as a stock client first waits


class People(Party):
    steers = True  # as the page does

    def __init__(self, addresses: Sequence[Address]) -> None:
        super().__init__(addresses)
        self.desk: str | None = None
        self.seats_lost = self.stand_ins = self.retries = 0
        self._auth: list[dict[str, Any]] = []
        self._seq = [-1, -1, -1]
        self._held: list[Sequence[str]] = [(), (), ()]
        self._turn: dict[str, Any] | None = None
        self._beat: Combo | None = None
        self._waits_for_deal = True
        self._returning = self._in_cluster = False
        self._way: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    async def sit(self, http: aiohttp.ClientSession) -> None:
        for seat, address in enumerate(self.addresses):
            guest = await post(http, f"{address.url}/api/v1/guests", {"name": f"bench {seat}"})
            self._auth.append({"token": guest["token"], "protocol": 1})
            await self.connect(seat, self._auth[seat])
            if seat:
                self.sockets[seat].ask("desk:join", {"desk": self.desk})
            else:
                self.sockets[seat].ask("desk:create", {"options": {"clock": CLOCK}})
            await self.until(lambda seat=seat: self._seq[seat] >= 0)  # type: ignore[misc]
        if self.steers and self._in_cluster:
            await self._gather_at_owner()

    async def move(self) -> None:
        await self.until(self._may_go_on)
        if self._waits_for_deal:
            self._waits_for_deal = False
            for socket in self.sockets:
                socket.ask("desk:ready", {"entropy": secrets.token_hex(16)})
            await self.until(self._may_go_on)
        turn, seq = self._turn, self._seq[0]
        assert turn
        socket = self.sockets[turn["seat"]]
        if turn["kind"] == "bid":
            socket.ask("hand:bid", {"turn": turn["id"], "value": min(filter(None, turn["options"]))})
        else:
            socket.ask("hand:play", {"turn": turn["id"], "cards": simple_play(self._held[turn["seat"]], self._beat)})
        await self.until(lambda: min(self._seq) > seq)

    async def come_back(self) -> None:
        """After the server has restarted. Returns once each has their desk's state, or knows that it is lost."""
        self.close()
        self.fault, self._seq, self._returning = None, [-1, -1, -1], True
        await asyncio.gather(*map(self._reconnect, range(3)))
        await self.until(lambda: self.seats_lost or min(self._seq) >= 0)

    async def deal_if_between_hands(self) -> None:
        await self.until(self._may_go_on)
        if self._waits_for_deal:
            await self.move()

    def answered(self, ack: Any) -> None:
        if not self._way.done() and ("via" in ack or not ack["ok"]):
            self._way.set_result(ack.get("via"))
        super().answered(ack)

    def heard(self, seat: int, event: list[Any]) -> None:
        name, body = event
        if name == "desk:event":
            if body["seq"] != self._seq[seat] + 1:
                return self.fail(f"event {body['seq']} came after {self._seq[seat]}")
            if body["type"] == "dealt":
                self._held[seat] = body["cards"]
            if body["seq"] > max(self._seq):
                self._fold(body)
            self._seq[seat] = body["seq"]
        elif name == "desk:state":
            self.desk, self._seq[seat] = body["desk"], body["seq"]
            if body["hand"]:
                self.stand_ins += any(move["by"] != "player" for move in body["hand"]["bids"] + body["hand"]["moves"])
        elif name == "desk:gone" or (name == "hello" and self._returning and body["desk"] != self.desk):
            self.seats_lost += 1
        elif name == "hello":
            self._in_cluster = "cluster" in body

    async def _gather_at_owner(self) -> None:
        """The first player made the desk, so only the other two have to move."""
        self.sockets[1].ask("steer", {})
        via = await self._way
        owner = next((address for address in self.addresses if address.via == via), None)
        for seat in (1, 2):
            if owner and self.addresses[seat] != owner:
                await self.until(self._may_go_on)
                old, self.addresses[seat], self._seq[seat] = self.sockets[seat], owner, -1
                await self.connect(seat, self._auth[seat])
                old.close()

    def _fold(self, event: dict[str, Any]) -> None:
        kind = event["type"]
        if kind == "played" and event["cards"]:
            self._held[event["seat"]] = [card for card in self._held[event["seat"]] if card not in event["cards"]]
        elif kind == "landlord":
            self._held[event["seat"]] = sort_cards([*self._held[event["seat"]], *event["kitty"]])
        elif kind == "finished":
            self.hands += 1
            self._waits_for_deal = True
        elif kind == "presence":
            self.stand_ins += event["stand_in"]
        self._turn = turn = event.get("turn")
        if not (turn and turn.get("beat")):
            self._beat = None
        elif kind == "played" and event["cards"]:
            self._beat = classify("".join([card[0] for card in event["cards"]]))

    def _may_go_on(self) -> bool:
        return bool(self._turn or self._waits_for_deal) and self._seq[0] == self._seq[1] == self._seq[2]

    async def _reconnect(self, seat: int) -> None:
        while True:
            self.sockets[seat] = self.new_socket(seat)
            if not await self.sockets[seat].connect(self.addresses[seat], self._auth[seat]):
                return
            self.retries += 1
            await asyncio.sleep(random.uniform(*RETRY_SECONDS))


def simple_play(held: Sequence[str], beat: Combo | None) -> list[str]:
    """Lead the longest play that holds the lowest card; follow with the least that will do."""
    plays = [play.ranks for play in legal_plays("".join([card[0] for card in held]), beat)]
    if not plays:
        return []
    ranks = plays[0] if beat else max((play for play in plays if play[0] == held[0][0]), key=len)
    left, cards = list(held), []
    for rank in ranks:
        cards.append(next(card for card in left if card[0] == rank))
        left.remove(cards[-1])
    return cards
