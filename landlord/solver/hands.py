"""What a search needs to know of one hand, worked out once however many positions hold it.

A set of ranks is an int with four bits for each rank's count. A combination is a code: its kind and length in the high
bits, and its rank in the low four, so that within a kind the greater code wins.
"""

from collections.abc import Callable

from landlord.rules import legal_plays
from landlord.rules.cards import RANK_INDEX, RANKS
from landlord.rules.combos import each_body, is_bomb

_WEIGHT = {rank: 1 << 4 * index for index, rank in enumerate(RANKS)}
_ONES = sum(_WEIGHT.values())
_GUARDS = 8 * _ONES  # Subtracting more cards than there are borrows a rank's top bit.
_FAMILIES = list(dict.fromkeys((combo.kind, combo.length) for _, combo in each_body() if not is_bomb(combo)))
LEAD = -1  # in place of a code, when there is nothing to beat
BOMBS = len(_FAMILIES) << 4  # Every code from here up is a bomb or the rocket.
CODES = {
    combo: (BOMBS if is_bomb(combo) else _FAMILIES.index((combo.kind, combo.length)) << 4) + RANK_INDEX[combo.rank]
    for _, combo in each_body()
}
# For each code, a set of bits: the codes that it beats.
_BEATEN = {code: (1 << code) - (1 if code >= BOMBS else 1 << (code & ~15)) for code in CODES.values()}
# Other work is counted in positions too, by about what it costs in time and memory.
PLAYS_A_POSITION, POSITIONS_A_HAND = 16, 4

Play = tuple[int, int]  # cards and code
Move = tuple[int, "Hand"]  # the play's code, and the hand that is left


def cards_of(ranks: str) -> int:
    return sum(map(_WEIGHT.__getitem__, ranks))


class Hand:
    __slots__ = ("beats", "cards", "fewest", "moves", "number", "plays", "runs")

    def __init__(self, number: int, cards: int, plays: list[Play], fewest: int) -> None:
        self.number, self.cards, self.plays = number, cards, plays
        self.fewest = fewest  # plays that it takes to go out
        self.beats = 0  # a bit for each code that it can beat
        for _, code in plays:
            self.beats |= _BEATEN[code]
        self.moves: dict[int, list[Move]] = {}  # by the code to beat
        self.runs: dict[int, bool] = {}  # on a lead, by the codes that its opponents can beat


class Hands:
    """Every hand met so far, so that equal hands are one object. `spend` is told of the work, and may raise."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._known = {0: Hand(0, 0, [], 0)}

    def of(self, ranks: str) -> Hand:
        cards = cards_of(ranks)
        return self._known.get(cards) or self._new(
            cards, [(cards_of(play.ranks), CODES[play.combo]) for play in legal_plays(ranks, None)]
        )

    def runs(self, hand: Hand, beaten: int, over: int) -> bool:
        """Whether the hand beats `over` and goes out, with no play but its last among the `beaten` codes.

        If not, `hand.moves[over]` is there to be searched.
        """
        if not hand.cards:
            return True
        moves = hand.moves.get(over)
        for code, rest in self._moves(hand, over) if moves is None else moves:
            if not rest.cards:
                return True
            if not beaten >> code & 1:
                found = rest.runs.get(beaten)
                if found is None:
                    self._spend(1)
                    found = rest.runs[beaten] = self.runs(rest, beaten, LEAD)
                if found:
                    return True
        return False

    def _moves(self, hand: Hand, over: int) -> list[Move]:
        """The plays that beat `over`, those that leave the fewest plays first."""
        known, cards, plays = self._known, hand.cards, hand.plays
        found = [
            (code, known.get(cards - played) or self._new(cards - played, plays))
            for played, code in plays
            if code > over and (over == LEAD or code >= BOMBS or code ^ over < 16)
        ]
        self._spend(1 + len(found) // 2 + len(plays) // PLAYS_A_POSITION)
        found.sort(key=lambda move: (move[1].fewest, move[0] & 15))
        hand.moves[over] = found
        return found

    def _new(self, cards: int, candidates: list[Play]) -> Hand:
        self._spend(POSITIONS_A_HAND + len(candidates) // PLAYS_A_POSITION)
        guarded, known = cards | _GUARDS, self._known
        plays = [play for play in candidates if guarded - play[0] & _GUARDS == _GUARDS]
        lowest = 15 << ((cards & -cards).bit_length() - 1 & ~3)
        fewest = min(
            [
                (known.get(cards - played) or self._new(cards - played, plays)).fewest
                for played, _ in plays
                if played & lowest
            ]
        )
        hand = known[cards] = Hand(len(known), cards, plays, fewest + 1)
        return hand
