"""Proves that a move wins in every deal that fits, by play that never needs to know which deal it is.

This is an AND-OR search over information sets. The opponents may do anything. A partner is trusted only to go out when
it can, and otherwise to let the seat's own play stand.
"""

from landlord.ai.packed import DECK, EIGHTS, pack, size, unpack
from landlord.ai.position import Position
from landlord.rules import Combo, Play, legal_plays
from landlord.solver import TooHard

Move = Play | None  # None is the pass.
Deals = tuple[int, ...]  # What the next seat holds in each. The seat after it holds the rest of the unseen cards.
_Plays = list[tuple[int, int, Combo]]  # cards, their number, and their reading
ME, NEXT, LAST = range(3)  # seats, counted from the one that searches
STEPS_A_POSITION = 16  # So many deals or plays take about as long to go through as one position, and are counted so.


class Prover:
    """All calls share what has been proved. Each may raise TooHard, once `limit` positions have been visited."""

    def __init__(self, position: Position, deals: Deals, beat: Combo | None, wild: str | None, limit: int) -> None:
        self.limit, self.visited = limit, 0
        role, hand, unseen, owner = position.role, position.cards, position.unseen, position.table.owner
        self._hand, self._unseen, self._deals, self._wild = hand, unseen, deals, wild
        self._beat, self._owner = beat, (owner - role) % 3
        self._partner = (None, NEXT, LAST)[role]
        self._sources = (hand, deals[0], unseen - deals[0]) if len(deals) == 1 else (hand, unseen, unseen)
        self._sizes = size(hand), size(deals[0]), size(unseen - deals[0])
        self._plays: dict[tuple[int, Combo | None], _Plays] = {}
        self._known: dict[object, bool] = {}

    def wins(self, move: Move) -> bool:
        if move is None:
            return self._wins(self._hand, self._unseen, self._deals, NEXT, self._beat, self._owner)
        rest = self._hand - pack(move.ranks)
        return not rest or self._wins(rest, self._unseen, self._deals, NEXT, move.combo, ME)

    def _wins(self, hand: int, unseen: int, deals: Deals, turn: int, beat: Combo | None, owner: int) -> bool:
        if turn == owner:
            beat = None
        key = hand, unseen, deals, turn, beat, owner
        if (won := self._known.get(key)) is None:
            self.visited += 1 + len(deals) // STEPS_A_POSITION
            if self.visited > self.limit:
                raise TooHard
            if turn == ME:
                won = self._some_move_wins(hand, unseen, deals, beat, owner)
            else:
                won = self._every_move_loses(hand, unseen, deals, turn, beat, owner)
            self._known[key] = won
        return won

    def _some_move_wins(self, hand: int, unseen: int, deals: Deals, beat: Combo | None, owner: int) -> bool:
        guarded = hand | EIGHTS
        for cards, _, combo in self._plays_of(ME, beat):
            if guarded - cards & EIGHTS == EIGHTS and (
                cards == hand or self._wins(hand - cards, unseen, deals, NEXT, combo, ME)
            ):
                return True
        return beat is not None and self._wins(hand, unseen, deals, NEXT, beat, owner)

    def _every_move_loses(
        self, hand: int, unseen: int, deals: Deals, turn: int, beat: Combo | None, owner: int
    ) -> bool:
        """Whether nothing that another seat does can stop the win. Each play rules out the deals that lack it."""
        held = deals if turn == NEXT else tuple([unseen - deal for deal in deals])
        count, guarded, following = size(held[0]), unseen | EIGHTS, (turn + 1) % 3
        plays = [play for play in self._plays_of(turn, beat) if guarded - play[0] & EIGHTS == EIGHTS]
        last_plays = {cards for cards, length, _ in plays if length == count}
        if not last_plays.isdisjoint(held):
            if turn != self._partner:
                return False
            deals = tuple([deal for deal, cards in zip(deals, held, strict=True) if cards not in last_plays])
            held = tuple([cards for cards in held if cards not in last_plays])
            if not deals:
                return True
        if turn != self._partner or owner != ME:
            for cards, length, combo in plays:
                if length < count and (rests := [h - cards for h in held if (h | EIGHTS) - cards & EIGHTS == EIGHTS]):
                    left = unseen - cards
                    fitting = rests if turn == NEXT else [left - rest for rest in rests]
                    if not self._wins(hand, left, tuple(fitting), following, combo, turn):
                        return False
        return beat is None or self._wins(hand, unseen, deals, following, beat, owner)

    def _plays_of(self, seat: int, beat: Combo | None) -> _Plays:
        """Every play over `beat` that the seat may have had when the search began, the longest and highest first."""
        if (plays := self._plays.get((seat, beat))) is None:
            listed = legal_plays(unpack(self._sources[seat]), beat, self._wild)
            plays = [(pack(r), len(r), combo) for r, combo in listed if len(r) <= self._sizes[seat]]
            plays.sort(key=lambda play: (-play[1], -play[0]))
            if seat == ME and self._partner == NEXT and self._sizes[NEXT] <= 2:
                # A low play on which the partner may go out is the shortest proof, if it is one.
                plays.sort(key=lambda play: play[0] if play[1] == self._sizes[NEXT] else DECK)
            self._plays[seat, beat] = plays
            self.visited += (2 + len(listed) // 4) * (4 if self._wild else 1)
        self.visited += len(plays) // STEPS_A_POSITION
        return plays
