"""One hand between three players, with no server. Each is shown its seat's view, as at a desk."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from landlord.desk import wire
from landlord.rules import Combo, classify
from landlord.rules.bidding import Asking, Bidding, Won, auction, next_doubler
from landlord.rules.cards import ranks_of, sort_cards
from landlord.rules.combos import is_bomb
from landlord.rules.deal import commitment, deal
from landlord.rules.score import is_spring, score

Seated = Callable[[wire.State], Any]  # whose answers are legal
TURN_MS = 25_000


class ArenaRules(NamedTuple):
    bidding: Bidding | None = None  # None is card play alone
    doubling: bool = False


class ArenaResult(NamedTuple):
    landlord: int
    scores: tuple[int, int, int]


class ArenaHand:
    def __init__(self, players: Sequence[Seated], seed: str, rules: ArenaRules, name: str) -> None:
        self.players, self.seed, self.rules, self.name = players, seed, rules, name
        self.commitment = commitment(seed)
        self.hands: list[list[str]] = []
        self.bids: list[wire.Bid] = []
        self.doubles: list[wire.Double] = []
        self.moves: list[wire.Move] = []
        self.won: Won | None = None
        self.kitty: list[str] = []
        self.turns = 0

    def play(self) -> ArenaResult:
        number = 0
        while self.won is None:
            self.won = self._deal_and_bid(number)
            number += 1
        landlord, stake = self.won
        self.hands[landlord] = list(sort_cards(self.hands[landlord] + self.kitty))
        doubles = self._double(landlord) if self.rules.doubling else []
        plays, bombs = self._play_cards(landlord)
        spring = self.rules.bidding is not None and is_spring(plays)
        return ArenaResult(landlord, score(landlord, not self.hands[landlord], stake, bombs, spring, doubles))

    def _deal_and_bid(self, number: int) -> Won | None:
        dealt = deal(self.seed, ("", "", ""), number)
        self.hands, self.kitty, self.bids = [list(hand) for hand in dealt.hands], list(dealt.kitty), []
        if self.rules.bidding is None:
            return Won(0, 1)
        values: list[int] = []
        while isinstance(standing := auction(self.rules.bidding, dealt.first, values, number), Asking):
            values.append(self._ask(self._turn(standing.seat, "bid") | {"options": list(standing.options)}))
            self.bids.append({"seat": standing.seat, "value": values[-1], "by": "bot"})
        return standing

    def _double(self, landlord: int) -> list[bool]:
        answers: list[bool] = []
        while (seat := next_doubler(landlord, answers)) is not None:
            answers.append(self._ask(self._turn(seat, "double")))
            self.doubles.append({"seat": seat, "double": answers[-1], "by": "bot"})
        return answers

    def _play_cards(self, landlord: int) -> tuple[list[list[str]], int]:
        plays: list[list[str]] = []
        combos: list[Combo | None] = []
        while all(self.hands):
            seat = (landlord + len(plays)) % 3
            over = next(filter(None, reversed(combos[-2:])), None)
            cards = self._ask(self._turn(seat, "play") | {"beat": _on_wire(over)})
            plays.append(cards)
            combos.append(classify(ranks_of(cards)) if cards else None)
            self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
            self.moves.append({"seat": seat, "cards": cards[:], "combo": _on_wire(combos[-1]), "by": "bot"})
        return plays, sum(map(is_bomb, filter(None, combos)))

    def _turn(self, seat: int, kind: wire.TurnKind) -> wire.Turn:
        self.turns += 1
        return {"id": self.turns, "seat": seat, "kind": kind, "ms_left": TURN_MS, "ms_total": TURN_MS}

    def _ask(self, turn: wire.Turn) -> Any:
        return self.players[turn["seat"]](self._view(turn))

    def _view(self, turn: wire.Turn) -> wire.State:
        return {
            "desk": "arena",
            "seq": self.turns,
            "phase": "play" if turn["kind"] == "play" else "bid",
            "private": True,
            "quick": False,
            "invite": None,
            "code": None,
            "kept_out": [],
            "host": None,
            "acting_host": None,
            "options": {
                "bidding": self.rules.bidding or "points",
                "doubling": self.rules.doubling,
                "on_bid_leave": "stand_in",
                "match": None,
                "hints": False,
                "counter": True,
                "clock": None,
            },
            "match": None,
            "you": turn["seat"],
            "seats": [_seat(seat, len(hand)) for seat, hand in enumerate(self.hands)],
            "commitment": self.commitment,
            "hand": {
                "id": self.name,
                "cards": self.hands[turn["seat"]][:],
                "bids": self.bids[:],
                "doubles": self.doubles[:],
                "landlord": self.won.landlord if self.won else None,
                "kitty": self.kitty[:] if self.won else None,
                "stake": self.won.stake if self.won else None,
                "moves": self.moves[:],
            },
            "turn": turn,
            "result": None,
            "played_by": None,
            "watchers": 0,
            "waits": {"idle": [None, None, None], "bots": None, "deal": None},
        }


def _on_wire(combo: Combo | None) -> wire.Combo | None:
    return {"kind": combo.kind, "rank": combo.rank, "length": combo.length} if combo else None


def _seat(seat: int, count: int) -> wire.Seat:
    player: wire.Player = {"id": f"seat-{seat}", "name": f"Seat {seat}", "bot": True}
    return {
        "player": player,
        "ready": False,
        "online": True,
        "stand_in": False,
        "gone": False,
        "count": count,
        "total": 0,
    }
