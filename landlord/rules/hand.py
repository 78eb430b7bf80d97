"""One hand, from the deal to the score, as an immutable value. Everything that plays or checks a hand steps this.

Snapshots store these classes by field name, so a field may be added, with a default, but never renamed.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from landlord.rules.answers import Answer, Bid, Cards, Double, IllegalAnswer, PlayCards, TurnKind
from landlord.rules.bidding import Asking, Bidding, Won, auction, next_doubler
from landlord.rules.cards import cards_for, ranks_of, sort_cards
from landlord.rules.combos import Combo, beats, is_bomb
from landlord.rules.deal import Deal
from landlord.rules.plays import legal_plays
from landlord.rules.reasons import RULES, broken_rule
from landlord.rules.score import is_spring, score

A = TypeVar("A")


class Ruleset(Struct, frozen=True):
    """The house rules that decide a hand. Each field is the desk option of the same name."""

    bidding: Bidding = "points"
    doubling: bool = False
    cap: int | None = None  # the most that a peasant wins or pays


class Action(Struct, Generic[A], frozen=True, array_like=True, gc=False):
    seat: int
    answer: A


class Ask(NamedTuple):
    """Whose turn it is, and for what."""

    seat: int
    kind: TurnKind
    options: tuple[int, ...] = ()  # the legal bids, or the legal factors of a double
    beat: Combo | None = None  # what a play must beat; None on a lead


class Visible(NamedTuple):
    """What one viewer may see of the cards that have not been played."""

    cards: Cards
    counts: tuple[int, ...]
    kitty: Cards | None


class Outcome(NamedTuple):
    landlord: int
    landlord_won: bool
    bombs: int
    spring: bool
    scores: tuple[int, int, int]


class Hand(Struct, frozen=True):
    ruleset: Ruleset
    deal: int  # 0, then 1 and 2 on redeals
    first: int  # the seat that bids first
    held: tuple[Cards, ...]  # by seat, each from low to high
    kitty: Cards
    bids: tuple[Action[Bid], ...] = ()
    doubles: tuple[Action[Double], ...] = ()
    moves: tuple[Action[PlayCards], ...] = ()
    landlord: int | None = None
    stake: int = 0

    @property
    def asks(self) -> Ask | None:
        """None once a seat has gone out, or all have passed and the cards must be dealt again."""
        if self.moves:
            beat = self.moves[-1].answer.combo or self.moves[-2].answer.combo
            return Ask((self.moves[-1].seat + 1) % 3, "play", (), beat) if all(self.held) else None
        if self.landlord is None:
            bidding = self._auction()
            return Ask(bidding.seat, "bid", bidding.options) if isinstance(bidding, Asking) else None
        doubler = next_doubler(self.landlord, self.doubled) if self.ruleset.doubling else None
        return Ask(self.landlord, "play") if doubler is None else Ask(doubler, "double", (1, 2))

    @property
    def doubled(self) -> list[bool]:
        return [double.answer.factor > 1 for double in self.doubles]

    @property
    def result(self) -> Outcome | None:
        return None if all(self.held) else _outcome(self)

    def legal(self) -> list[Answer]:
        """Every answer that `after` takes, with one choice of suits for each set of ranks."""
        ask = self.asks
        if ask is None:
            return []
        if ask.kind != "play":
            return [Bid(option) if ask.kind == "bid" else Double(option) for option in ask.options]
        held = self.held[ask.seat]
        plays = [play.ranks for play in legal_plays(ranks_of(held), ask.beat)] + ([""] if ask.beat else [])
        return [PlayCards(tuple(cards_for(ranks, held))) for ranks in plays]

    def after(self, answer: Answer) -> "Hand":
        """The hand once the seat on turn has given this answer. Raises IllegalAnswer."""
        ask = self.asks
        if ask is None or ask.kind != answer.kind:
            raise IllegalAnswer("wrong_phase", f"this turn asks for a {ask.kind}" if ask else "the hand is over")
        if isinstance(answer, PlayCards):
            check_play(answer, self.held[ask.seat], ask.beat)
            kept = tuple([card for card in self.held[ask.seat] if card not in answer.cards])
            return replace(self, moves=(*self.moves, Action(ask.seat, answer)), held=self._holding(ask.seat, kept))
        if (answer.value if isinstance(answer, Bid) else answer.factor) not in ask.options:
            raise IllegalAnswer("illegal_bid", f"the {ask.kind} must be one of {', '.join(map(str, ask.options))}")
        if isinstance(answer, Double):
            return replace(self, doubles=(*self.doubles, Action(ask.seat, answer)))
        hand = replace(self, bids=(*self.bids, Action(ask.seat, answer)))
        won = hand._auction()
        return hand.with_landlord(*won) if isinstance(won, Won) else hand

    def with_landlord(self, seat: int, stake: int) -> "Hand":
        """This seat takes the kitty. Call it on a fresh hand to skip the auction."""
        held = self._holding(seat, sort_cards(self.held[seat] + self.kitty))
        return replace(self, landlord=seat, stake=stake, held=held)

    def visible_to(self, seat: int | None) -> Visible:
        """`seat` is None for a watcher."""
        own = () if seat is None else self.held[seat]
        return Visible(own, tuple(map(len, self.held)), None if self.landlord is None else self.kitty)

    def _auction(self) -> Asking | Won | None:
        return auction(self.ruleset.bidding, self.first, [bid.answer.value for bid in self.bids], self.deal)

    def _holding(self, seat: int, cards: Cards) -> tuple[Cards, ...]:
        return (*self.held[:seat], cards, *self.held[seat + 1 :])


def start(ruleset: Ruleset, dealt: Deal, number: int = 0) -> Hand:
    """`number` counts the redeals so far."""
    return Hand(ruleset, number, dealt.first, dealt.hands, dealt.kitty)


def check_play(play: PlayCards, held: Collection[str], beat: Combo | None) -> None:
    """Raises IllegalAnswer unless a seat that holds these cards may make this play."""
    if not play.cards:
        if beat is None:
            raise IllegalAnswer("must_lead", "the seat that leads cannot pass")
        return
    if len(set(play.cards).intersection(held)) != len(play.cards):
        raise IllegalAnswer("not_in_hand", "the seat does not hold all of these cards")
    combo = play.combo
    if combo is None:
        rule = broken_rule(ranks_of(play.cards))
        raise IllegalAnswer("not_a_combination", RULES[rule], rule=rule)
    if beat and not beats(combo, beat):
        raise IllegalAnswer("does_not_beat", f"the play does not beat the {beat.kind} of rank {beat.rank}")


@lru_cache(maxsize=256)  # Every view of a desk shows its last result.
def _outcome(hand: Hand) -> Outcome:
    plays = [move.answer for move in hand.moves]
    landlord = hand.moves[0].seat
    won = not hand.held[landlord]
    bombs = sum(is_bomb(combo) for play in plays if (combo := play.combo))
    spring = is_spring([play.cards for play in plays])
    scores = score(landlord, won, hand.stake, bombs, spring, hand.doubled, hand.ruleset.cap)
    return Outcome(landlord, won, bombs, spring, scores)
