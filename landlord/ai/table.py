"""What everyone at the table knows, and how the networks read it.

Seats are roles here: 0 is the landlord. A seat's cards are given as `dealt`, the ones that it began the play with,
so that one Table serves every sampled deal. A network's input is a list of 64-bit words, with a feature in each bit.
"""

from collections.abc import Sequence
from typing import NamedTuple

from landlord.ai.actions import BODIES, BOMB, KICKER, PAIR, PASS, SOLO, TRIO, TRIO_PAIR, actions_of, capacity, playable
from landlord.ai.history_features import HISTORY_WORDS, history_features
from landlord.ai.packed import DECK, has_bomb, size, thermometer, without
from landlord.rules.bidding import Bidding

Seats = tuple[int, int, int]
SEEN_WORDS, OPEN_WORDS = 18, 24
PENDING_WORD, FACTS_WORD, HAND_WORDS = 5, 13, slice(20, 23)  # indexes into the input
CARD_WORDS = (*range(12), *range(18, 23))
# A seat's six bid features take the spare bits of two words, `passed` and `shown`, from this bit up.
BID_WORDS, FIRST_BID_BIT = range(14, 18), 60
PASSED, BID, BID_TWO, BID_THREE, ROBBED, ROBBED_BACK = (1 << bit for bit in range(6))
NO_BIDS = (0, 0, 0)


class Table(NamedTuple):
    kitty: int
    turn: int = 0
    target: int = PASS  # the body to beat
    owner: int = 0  # who played it
    bombs: int = 0
    sizes: Seats = (20, 17, 17)
    played: Seats = (0, 0, 0)
    passed: Seats = (0, 0, 0)  # bits: what each seat declined to beat, of an opponent's plays
    shown: Seats = (0, 0, 0)  # bits: the ranks that each seat led solo, followed solo, paired and used as kickers
    clues: Seats = (0, 0, 0)  # bits: each seat's history features
    recent: tuple[int, ...] = (0,) * 6  # the last moves, newest first
    body: int = PASS  # of a move whose kickers are still being chosen
    pending: int = 0  # that move's cards so far
    left: int = 0  # the kickers that it still needs

    @staticmethod
    def after_auction(kitty: int, bids: Seats) -> "Table":
        """The table at the opening lead, given each role's `bid_features`."""
        low, high = ([(bits >> shift & 7) << FIRST_BID_BIT for bits in bids] for shift in (0, 3))
        return Table(kitty, passed=(low[0], low[1], low[2]), shown=(high[0], high[1], high[2]))

    def without_bids(self) -> "Table":
        low, high = ([bits % (1 << FIRST_BID_BIT) for bits in seats] for seats in (self.passed, self.shown))
        return self._replace(passed=(low[0], low[1], low[2]), shown=(high[0], high[1], high[2]))

    @property
    def over(self) -> bool:
        return not self.sizes[self.owner]

    @property
    def opponent_sizes(self) -> tuple[int, ...]:
        return self.sizes[:1] if self.turn else self.sizes[1:]

    def hand(self, dealt: int) -> int:
        """What the seat on turn still holds."""
        return dealt - self.played[self.turn] - self.pending

    def hands(self, deal: Sequence[int]) -> list[int]:
        hands = [deal[0] - self.played[0], deal[1] - self.played[1], deal[2] - self.played[2]]
        hands[self.turn] -= self.pending
        return hands

    def deal(self, hands: Sequence[int]) -> Seats:
        """The deal that leaves each role these cards, between moves."""
        return hands[0] + self.played[0], hands[1] + self.played[1], hands[2] + self.played[2]

    def bombs_remain(self, deal: Seats) -> bool:
        return any(map(has_bomb, self.hands(deal)))

    def legal(self, dealt: int) -> tuple[int, ...]:
        hand = self.hand(dealt)
        if self.left:
            body = BODIES[self.body]
            first, picked = KICKER + 15 * (body.kicker_width - 1), self.pending - body.cards
            return tuple(first + rank for rank in range(15) if capacity(body, hand, picked, rank))
        return (PASS, *playable(hand, self.target)) if self.target else playable(hand, PASS)

    def after_move(self, move: str) -> "Table":
        table = self
        for action in actions_of(move):
            table = table.after(action)
        return table

    def after(self, action: int) -> "Table":
        kitty, seat, target, owner, bombs, sizes, played, passed, shown, clues, recent, main, pending, left = self
        if action < KICKER:
            main, pending, left = action, BODIES[action].cards, BODIES[action].kickers
            clues = _marked(clues, seat, history_features(action, target, bool(seat and owner)))
        else:
            wide, rank = divmod(action - KICKER, 15)
            pending, left, shown = pending + (wide + 1 << 4 * rank), left - 1, _marked(shown, seat, 1 << 45 + rank)
        if left:
            return Table(
                kitty, seat, target, owner, bombs, sizes, played, passed, shown, clues, recent, main, pending, left
            )
        body, turn = BODIES[main], (seat + 1) % 3
        if main == PASS:
            if seat == 0 or owner == 0:
                over = BODIES[target]
                bit = 15 * (min(over.kind, TRIO) - 1) + over.low if over.kind <= TRIO_PAIR else 45 + over.kind
                passed = _marked(passed, seat, 1 << bit)
            if turn == owner:
                target = PASS
        else:
            if body.kind <= PAIR:
                shown = _marked(shown, seat, 1 << body.low + (30 if body.kind != SOLO else 15 if target else 0))
            played, sizes = _add(played, seat, pending), _add(sizes, seat, -size(pending))
            target, owner, bombs = main, seat, bombs + (body.kind >= BOMB)
        return Table(kitty, turn, target, owner, bombs, sizes, played, passed, shown, clues, (pending, *recent[:5]))

    def words(self, dealt: int) -> list[int]:
        """The policy's input: SEEN_WORDS words of 64 bits, all of it known to the seat on turn."""
        hand = self.hand(dealt)
        unseen = DECK - dealt - self.played[self.turn - 2] - self.played[self.turn - 1]
        return [thermometer(hand), thermometer(unseen), *self.public_words(size(hand))]

    def public_words(self, held: int) -> list[int]:
        """Those of the policy's words that every seat knows. The seat on turn holds `held` cards."""
        played, sizes, after, before = self.played, self.sizes, self.turn - 2, self.turn - 1
        sets = played[after], played[before], without(self.kitty, played[0]), self.pending
        return [
            *map(thermometer, sets + self.recent),
            _unary_sizes(held, sizes[after], sizes[before]),
            self._facts(),
            self.passed[after],
            self.passed[before],
            self.shown[after],
            self.shown[before],
        ]

    def _facts(self) -> int:
        seat, target = self.turn, BODIES[self.target]
        facts = 1 << seat | (1 << min(self.bombs, 6)) - 1 << 3
        if self.target:
            facts |= 1 << (10 if self.owner == (seat + 2) % 3 else 11) | 1 << 12 + target.kind
            facts |= (2 << target.low) - 1 << 27 | 1 << 41 + target.length
            facts |= (seat != 0 and self.owner != 0) << 61
        else:
            facts |= 1 << 9
        if self.left:
            facts |= 1 << 53 + self.left | 1 << 58 + BODIES[self.body].kicker_width
        return facts

    def history_words(self) -> list[int]:
        """The history features of the two other seats, the next seat's first."""
        others = self.clues[self.turn - 2], self.clues[self.turn - 1]
        return [clues >> 64 * word & (1 << 64) - 1 for clues in others for word in range(HISTORY_WORDS)]

    def open_words(self, deal: Sequence[int]) -> list[int]:
        """The critic's input: OPEN_WORDS words, the policy's and then every hand."""
        seat, hands = self.turn, self.hands(deal)
        sets = hands[(seat + 1) % 3], hands[(seat + 2) % 3], *hands
        return [*self.words(deal[seat]), *map(thermometer, sets), _unary_sizes(*map(size, hands))]


class PastAction(NamedTuple):
    """An action, and the table at which it was taken."""

    table: Table
    action: int


def bid_features(bidding: Bidding, first: int, bids: Sequence[int]) -> Seats:
    """What each role said in an auction that role `first` began."""
    said = [0, 0, 0]
    for place, value in enumerate(bids):
        if place == 3:  # The caller has the last word.
            said[(first + bids.index(1)) % 3] |= ROBBED_BACK if value else PASSED
        elif bidding == "rob" and value and any(bids[:place]):
            said[(first + place) % 3] = ROBBED
        else:
            said[(first + place) % 3] = (PASSED, BID, BID | BID_TWO, BID | BID_TWO | BID_THREE)[value]
    return said[0], said[1], said[2]


def _unary_sizes(first: int, second: int, third: int) -> int:
    return (1 << first) - 1 | (1 << second) - 1 << 20 | (1 << third) - 1 << 40


def _add(values: Seats, seat: int, amount: int) -> Seats:
    changed = list(values)
    changed[seat] += amount
    return changed[0], changed[1], changed[2]


def _marked(values: Seats, seat: int, bits: int) -> Seats:
    return _add(values, seat, bits & ~values[seat])
