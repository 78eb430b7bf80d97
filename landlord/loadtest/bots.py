"""People who each play alone against two champions: how late the bots are, and whether load changes their moves."""

import asyncio
import random
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter, process_time
from typing import Any

import aiohttp

from landlord import ai
from landlord.loadtest.load import LATE_SECONDS, Load, percentile_ms, seated
from landlord.loadtest.party import Party, post
from landlord.loadtest.people import CLOCK, simple_play
from landlord.loadtest.processes import Meter
from landlord.loadtest.sockets import Address, BenchError
from landlord.rules import Combo
from landlord.rules.cards import ranks_of, sort_cards

BOT_PAUSE = 0.8  # the server's default
HAND_SECONDS = 45  # People start over about the length of a hand, so that they are at all stages of one.
MAX_CHECKED = 2000
BotPlay = tuple[tuple[str, int, str, list[str]], str]  # the arguments of `ai.suggest`, and the ranks played


@dataclass(frozen=True)
class BotFigures:
    people: int
    seconds: float
    bot_moves: int
    late_p50_ms: float | None
    late_p99_ms: float | None
    plays_checked: int
    plays_changed: int
    games_refused: int
    server_cpu: float | None  # in cores, with the workers
    driver_cpu: float
    faults: list[str]


class AgainstBots(Party):
    keeps_state = False

    def __init__(self, addresses: Sequence[Address]) -> None:
        super().__init__(addresses)
        self.lateness: list[tuple[float, float]] = []  # when each bot's move was heard, and how late it was
        self.bot_plays: list[BotPlay] = []
        self.refusals = 0
        self._seat: int | None = None
        self._turn: dict[str, Any] | None = None
        self._turn_began = 0.0
        self._held: Sequence[str] = ()
        self._kitty = ""
        self._moves: list[tuple[int, str]] = []
        self._in_hand = False

    async def sit(self, http: aiohttp.ClientSession) -> None:
        guest = await post(http, f"{self.addresses[0].url}/api/v1/guests", {"name": "bench"})
        await self.connect(0, {"token": guest["token"], "protocol": 1})
        self.sockets[0].ask("desk:create", {"options": {"clock": CLOCK}})
        await self.until(lambda: self._seat is not None)
        for _ in range(2):
            self.sockets[0].ask("desk:add_bot", {"level": "champion"})

    async def move(self) -> None:
        """Seating makes no move, since a hand that began then would run ahead of the measurement."""

    async def play(self, delay: float, pace: float) -> None:
        await asyncio.sleep(delay)
        with suppress(BenchError):  # The party keeps its fault.
            while True:
                await self.until(lambda: not self._in_hand or (self._turn and self._turn["seat"] == self._seat))
                await asyncio.sleep(pace)
                await (self._answer() if self._in_hand else self._get_ready())

    def answered(self, ack: Any) -> None:
        if not ack["ok"] and ack["error"]["code"] == "bots_busy":
            self.refusals += 1
            return self._wake()
        super().answered(ack)

    def heard(self, seat: int, event: list[Any]) -> None:
        name, body = event
        if name == "desk:state":
            self._seat = body["you"]
        elif name == "desk:event":
            self._fold(body)

    def waiting_since(self) -> float | None:
        """When the bot on turn was due to move, if one is."""
        return self._turn_began + BOT_PAUSE if self._turn and self._turn["seat"] != self._seat else None

    async def _get_ready(self) -> None:
        refusals = self.refusals
        self.sockets[0].ask("desk:ready", {"entropy": secrets.token_hex(16)})
        await self.until(lambda: self._in_hand or self.refusals > refusals)
        if not self._in_hand:
            await asyncio.sleep(1)

    async def _answer(self) -> None:
        turn, self._turn = self._turn, None
        assert turn
        if turn["kind"] == "bid":
            self.sockets[0].ask("hand:bid", {"turn": turn["id"], "value": min(filter(None, turn["options"]))})
        else:
            beat = turn["beat"] and Combo(**turn["beat"])
            self.sockets[0].ask("hand:play", {"turn": turn["id"], "cards": simple_play(self._held, beat)})

    def _fold(self, event: dict[str, Any]) -> None:
        kind, now = event["type"], perf_counter()
        if event.get("by") == "bot":
            self.lateness.append((now, max(now - self._turn_began - BOT_PAUSE, 0)))
        if "turn" in event:
            self._turn, self._turn_began = event["turn"], now
        if kind == "dealt":
            self._in_hand, self._held, self._moves = True, event["cards"], []
        elif kind == "landlord":
            self._kitty = ranks_of(event["kitty"])
            self._held = sort_cards([*self._held, *event["kitty"]]) if event["seat"] == self._seat else self._held
        elif kind == "played":
            self._held = [card for card in self._held if card not in event["cards"]]
            self._moves.append((event["seat"], ranks_of(event["cards"])))
        elif kind == "finished":
            self._in_hand = False
            self.bot_plays += self._plays_of_bots(event["result"]["remaining"])

    def _plays_of_bots(self, remaining: list[list[str]]) -> Iterator[BotPlay]:
        history = [ranks for _, ranks in self._moves]
        for number, (seat, ranks) in enumerate(self._moves):
            if seat != self._seat:
                hand = ranks_of(remaining[seat]) + "".join(history[number::3])
                yield (hand, number % 3, self._kitty, history[:number]), ranks


async def measure_bots(addresses: Sequence[Address], pids: Sequence[int], load: Load) -> BotFigures:
    """Afterwards, a sample of the bots' plays is worked out again here, one at a time and with no hurry."""
    meter = Meter(pids)
    async with seated(AgainstBots, addresses, load.desks) as people:
        delays = (load.warm_up * index / load.desks for index in range(load.desks))
        playing = [asyncio.create_task(person.play(next(delays), load.pace)) for person in people]
        try:
            await asyncio.sleep(load.warm_up)
            start, cpu, own_cpu = perf_counter(), meter.read()[0], process_time()
            await asyncio.sleep(load.seconds)
            end, cpu, own_cpu = perf_counter(), meter.read()[0] - cpu, process_time() - own_cpu
        finally:
            for task in playing:
                task.cancel()
            await asyncio.wait(playing, timeout=LATE_SECONDS)
        heard = [late for person in people for at, late in person.lateness if start <= at <= end]
        overdue = [end - due for person in people if (due := person.waiting_since()) and due < end]
        faults = sorted({person.fault for person in people if person.fault})
    plays = [play for person in people for play in person.bot_plays]
    checked = random.Random(0).sample(plays, min(len(plays), MAX_CHECKED))
    return BotFigures(
        people=load.desks,
        seconds=round(end - start, 2),
        bot_moves=len(heard),
        late_p50_ms=percentile_ms(heard + overdue, 50),
        late_p99_ms=percentile_ms(heard + overdue, 99),
        plays_checked=len(checked),
        plays_changed=sum(ai.suggest(*position) != played for position, played in checked),
        games_refused=sum(person.refusals for person in people),
        server_cpu=round(cpu / (end - start), 2) if pids else None,
        driver_cpu=round(own_cpu / (end - start), 2),
        faults=faults,
    )
