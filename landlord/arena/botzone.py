"""Runs a program written for Botzone's FightTheLandlord2, or for the first FightTheLandlord, as a bot.

Its requests are rebuilt from the view at every turn, so they stay true after the fallback or a stand-in has moved.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from reprlib import repr as short
from typing import Any, NamedTuple

from landlord.arena.process import Process
from landlord.client.answers import Forfeit, asked
from landlord.protocol.wire import State
from landlord.rules.cards import BLACK_JOKER, RANKS

CARDS = (*(rank + suit for rank in RANKS[:BLACK_JOKER] for suit in "HDSC"), "BJ", "RJ")  # by Botzone's numbers
NUMBER = {card: number for number, card in enumerate(CARDS)}
FIRST_GAME_HINT = "if it was written for the first game, FightTheLandlord, run it as program1:COMMAND"


class Transcript(NamedTuple):
    """A seat's turns so far in Botzone's terms. The last request is still to be answered."""

    requests: list[dict[str, Any]]
    responses: list[Any]


def transcript(view: State) -> Transcript:
    hand, turn = asked(view)
    seat, landlord, moves = turn["seat"], hand["landlord"], [_numbers(move["cards"]) for move in hand["moves"]]
    kitty = _numbers(hand["kitty"] or ())
    mine = [number for number, move in enumerate(hand["moves"]) if move["seat"] == seat]
    own = sorted({*_numbers(hand["cards"]), *(card for number in mine for card in moves[number])} - {*kitty})
    first = hand["bids"][0]["seat"] if hand["bids"] else seat if landlord is None else landlord
    place, bids = (seat - first) % 3, _points(view)
    told = Transcript([], bids[place : place + 1])
    if landlord is None or place < len(bids):
        told.requests.append({"own": own, "bid": bids[:place]})
    if landlord is not None:
        stake = min(hand["stake"] or 1, 3)
        opening = {"own": own, "publiccard": kitty, "landlord": (landlord - first) % 3, "pos": place, "finalbid": stake}
        for number in (*mine, len(moves)):
            told.requests.append({"history": [[], [], *moves][number : number + 2], **(opening if number < 3 else {})})
        told.responses.extend(moves[number] for number in mine)
    return told


def first_game_transcript(view: State) -> Transcript:
    """The first game has no auction, and its landlord's `own` cards include the kitty."""
    requests, responses = transcript(view)
    bids = sum("bid" in request for request in requests)
    opening, *later = requests[bids:]
    kitty = opening["publiccard"]
    own = sorted(opening["own"] + kitty) if opening["pos"] == opening["landlord"] else opening["own"]
    return Transcript([{"own": own, "history": opening["history"], "publiccard": kitty}, *later], responses[bids:])


def _points(view: State) -> list[int]:
    """The first round of the auction as points. Botzone has no robbing: there, each claim outbids the last by one."""
    values = [bid["value"] for bid in asked(view)[0]["bids"][:3]]
    if view["options"]["bidding"] == "rob":
        return [value and sum(values[: place + 1]) for place, value in enumerate(values)]
    return values


def _numbers(cards: Sequence[str]) -> list[int]:
    return sorted(NUMBER[card] for card in cards)


@dataclass
class SeatState:
    """What is kept about the program at one seat during one deal."""

    requests: list[dict[str, Any]] = field(default_factory=list)  # The requests that it has answered.
    played: list[int] | None = None  # Its last play.
    bid: int = 0
    data: object = None
    process: Process | None = None

    def stop(self) -> None:
        if self.process:
            self.process.stop()
            self.process = None


class Program:
    def __init__(self, command: Sequence[str], seconds: float, first_game: bool = False) -> None:
        self.command, self.seconds, self.first_game = command, seconds, first_game
        self.states: dict[int, SeatState] = {}
        self.globaldata: object = None
        self.keeps_running = False

    def __call__(self, view: State) -> object:
        hand, turn = asked(view)
        if turn["kind"] == "double":
            return False
        if turn["kind"] == "bid" and len(hand["bids"]) == 3:  # The caller was robbed, and may rob back.
            return int(self.states.get(turn["seat"], SeatState()).bid == 3)
        told = first_game_transcript(view) if self.first_game else transcript(view)
        state = self._state_of(turn["seat"], told)
        try:
            response = self._ask(state, told)
            if turn["kind"] == "play":
                state.played = _read_play(response)
                if not state.played and not turn.get("beat"):
                    raise Forfeit("passed on a lead")
                return [CARDS[number] for number in state.played]
            state.bid = _read_bid(response, max(told.requests[-1]["bid"], default=0))
            return min(state.bid, 1) if view["options"]["bidding"] == "rob" else state.bid
        except Forfeit as error:
            state.stop()
            # A program for the first game cannot bid, and does not know that it holds the kitty.
            if not self.first_game and (turn["kind"] == "bid" or {*hand["cards"]} <= {*(hand["kitty"] or ())}):
                raise Forfeit(f"{error} ({FIRST_GAME_HINT})") from None
            raise

    def close(self) -> None:
        for state in self.states.values():
            state.stop()

    def _state_of(self, seat: int, told: Transcript) -> SeatState:
        """A running program is sent only the newest request, so restart it unless it has seen all the others."""
        state = self.states.setdefault(seat, SeatState())
        if not told.responses or state.requests != told.requests[: len(state.requests)]:
            state.stop()
            state = self.states[seat] = SeatState()
        elif state.requests != told.requests[:-1] or state.played not in (None, told.responses[-1]):
            state.stop()
        return state

    def _ask(self, state: SeatState, told: Transcript) -> object:
        message: object = told.requests[-1]
        if state.process is None:
            state.process = Process(self.command)
            kept = {"data": state.data, "globaldata": self.globaldata}
            message = told._asdict() | {name: value for name, value in kept.items() if value}
        output, keeps_running = state.process.ask(json.dumps(message).encode(), self.seconds, not self.keeps_running)
        if not (keeps_running and self.keeps_running):
            state.stop()
        if keeps_running and not self.keeps_running:
            # The first run had its input closed, in case it was a one-shot program that reads to the end. Run it
            # again with the input left open.
            self.keeps_running = True
            return self._ask(state, told)
        try:
            answer = json.loads(output)
        except (ValueError, RecursionError):
            raise Forfeit(f"the program's answer is not JSON: {short(output.decode(errors='replace'))}") from None
        state.requests = told.requests
        if not isinstance(answer, dict):
            return answer
        state.data, self.globaldata = answer.get("data"), answer.get("globaldata") or self.globaldata
        return answer.get("response")


def _read_play(response: object) -> list[int]:
    if not isinstance(response, list) or not all(type(number) is int and 0 <= number < 54 for number in response):
        raise Forfeit(f"the response must be a list of cards from 0 to 53, not {short(response)}")
    return sorted(response)


def _read_bid(response: Any, best: int) -> int:
    """Botzone's judge passes the response to `int`, and its own Python sample bids with strings such as "3"."""
    options = [0, *range(best + 1, 4)]
    with suppress(TypeError, ValueError, OverflowError):
        if (bid := int(response)) in options:
            return bid
    raise Forfeit(f"the bid must be one of {options}, not {short(response)}")
