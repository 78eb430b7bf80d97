"""One hand between three players, at a desk in memory. Each is shown the view that a server would send."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from landlord.desk import events as e
from landlord.desk import views
from landlord.desk.deadlines import Timing
from landlord.desk.draft import Draft
from landlord.desk.state import Desk, Player
from landlord.protocol import wire
from landlord.protocol.options import with_defaults
from landlord.records.build import record_of
from landlord.rules.answers import Choice, answer_of
from landlord.rules.bidding import Bidding

Seated = Callable[[wire.State], Choice]  # Its answers must be legal.


class ArenaRules(NamedTuple):
    bidding: Bidding | None = None  # None is card play alone, with seat 0 as the landlord at stake 1.
    doubling: bool = False
    modes: tuple[str, ...] = ()  # the names of the desk options that are on, such as wild; seat 0 uses open_hands
    cap: int | None = None


class ArenaResult(NamedTuple):
    landlord: int
    scores: tuple[int, ...]


class ArenaHand:
    def __init__(
        self, players: Sequence[Seated], seed: str, rules: ArenaRules, by: Callable[[int], wire.By] = lambda _: "player"
    ) -> None:
        """`by` tells who gave the answer that has just come from a seat."""
        self._players, self._rules, self._by = players, rules, by
        chosen = {"bidding": rules.bidding or "points", "doubling": rules.doubling, "cap": rules.cap}
        options = with_defaults(**chosen, **dict.fromkeys(rules.modes, True), hints=False)
        self.draft = draft = Draft(Desk("arena", seed, 0, 0, 0, options), now=0, next_seed=seed)
        for seat in range(3):
            draft.emit(e.Seated(seat, Player(f"seat-{seat}", f"Seat {seat}")))
        if options["open_hands"]:
            draft.emit(e.Readied(0, ready=True, open=True))
        draft.deal()
        if rules.bidding is None:
            hand = draft.desk.running()
            draft.desk = replace(draft.desk, hand=replace(hand, state=hand.state.with_landlord(0, 1)), last_turn=0)
            draft.emit(e.LandlordChosen())

    def step(self) -> bool:
        """Have the player on turn answer. Returns False once the hand is over."""
        draft = self.draft
        if turn := draft.desk.turn:
            view = views.state_for(draft.desk, turn.seat, Timing(), draft.now)
            draft.answer(answer_of(self._players[turn.seat](view)), self._by(turn.seat))
        if draft.desk.running().state.result:
            return False
        draft.settle()
        return True

    def record(self) -> wire.Record:
        """Plays the hand to its end."""
        while self.step():
            pass
        return record_of(self.draft.desk, self.draft.now)

    def play(self) -> ArenaResult:
        result = self.record()["result"]
        # Published figures for card play alone count bombs but not springs.
        divisor = 2 if result["spring"] and self._rules.bidding is None else 1
        assert result["landlord"] is not None  # Only a board can be passed out.
        return ArenaResult(result["landlord"], tuple(score // divisor for score in result["scores"]))
