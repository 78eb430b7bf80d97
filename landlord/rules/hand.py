"""One hand, from the deal to the score, as an immutable value. Everything that plays or checks a hand steps this.

Snapshots store these classes by field name, so a field may be added, with a default, but never renamed.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from landlord.rules.answers import Answer, Bid, Cards, Double, IllegalAnswer, PlayCards, Show, TurnKind
from landlord.rules.bidding import Asking, Bidding, Won, auction, next_doubler
from landlord.rules.cards import cards_for, ranks_of, sort_cards
from landlord.rules.combos import Combo, Kind, beats, is_bomb
from landlord.rules.deal import Deal, deal
from landlord.rules.plays import legal_plays
from landlord.rules.reasons import RULES, broken_rule
from landlord.rules.score import OPEN_FROM_DEAL, OPEN_FROM_LEAD, bomb_factor, is_spring, score
from landlord.rules.wild import readings

A = TypeVar("A")


class Ruleset(Struct, frozen=True):
    """The house rules that decide a hand. Each field is the desk option of the same name."""

    bidding: Bidding = "points"
    doubling: bool = False
    cap: int | None = None  # the most that a peasant wins or pays
    wild: bool = False
    no_shuffle: bool = False
    open_hands: bool = False
    super_double: bool = False

    def deal(self, seed: str, entropy: Sequence[str], number: int) -> Deal:
        return deal(seed, entropy, number, no_shuffle=self.no_shuffle, wild=self.wild)


class Action(Struct, Generic[A], frozen=True, array_like=True, gc=False):
    seat: int
    answer: A


class Ask(Struct, frozen=True, gc=False):
    """Whose turn it is, and for what."""

    seat: int
    kind: TurnKind
    options: tuple[int, ...] = ()  # the legal bids, or the legal factors of a double
    beat: Combo | None = None  # what a play must beat; None on a lead


class Visible(NamedTuple):
    """What one viewer may see of the hand's secrets."""

    cards: Cards
    kitty: Cards | None
    wild: str | None


class Outcome(NamedTuple):
    landlord: int
    landlord_won: bool
    bombs: int
    soft_bombs: int  # how many of the bombs were soft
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
    wild: str | None = None  # It is secret until there is a landlord.
    opened: tuple[int, ...] = (1, 1, 1)  # by seat, the factor of an open hand; 1 for a closed one

    @property
    def asks(self) -> Ask | None:
        """None once a seat has gone out, or all have passed and the cards must be dealt again."""
        if moves := self.moves:
            last = moves[-1]
            to_beat = last.answer if last.answer.cards else moves[-2].answer
            return Ask((last.seat + 1) % 3, "play", (), to_beat.combo) if all(self.held) else None
        if self.landlord is None:
            bidding = self._auction()
            return Ask(bidding.seat, "bid", bidding.options) if isinstance(bidding, Asking) else None
        rules = self.ruleset
        doubler = next_doubler(self.landlord, self.doubled, rules.super_double)
        if doubler is None or not (rules.doubling or rules.super_double):
            return Ask(self.landlord, "play")
        return Ask(doubler, "double", (1, 2, 4) if rules.super_double else (1, 2))

    @property
    def doubled(self) -> list[bool]:
        return [double.answer.factor > 1 for double in self.doubles]

    @property
    def result(self) -> Outcome | None:
        return None if all(self.held) else _outcome(self)

    @property
    def passed_out(self) -> bool:
        return self.landlord is None and self.asks is None

    @property
    def scores(self) -> tuple[int, int, int]:
        """By seat, of a hand that is over. One that is passed out, and not dealt again, scores nothing."""
        if result := self.result:
            return result.scores
        if not self.passed_out:
            raise LookupError("the hand is not over")
        return 0, 0, 0

    def meekest(self) -> Answer:
        """A pass, no double, or the lowest card where the seat must lead."""
        ask = self.asks
        if ask is None:
            raise LookupError("the hand is over")
        if ask.kind != "play":
            return Bid(0) if ask.kind == "bid" else Double(1)
        return PlayCards(() if ask.beat else self.held[ask.seat][:1])

    def legal(self) -> list[Answer]:
        """Every answer that `after` takes, with one choice of suits for each set of ranks."""
        ask = self.asks
        if ask is None:
            return []
        if ask.kind != "play":
            return [Bid(option) if ask.kind == "bid" else Double(option) for option in ask.options]
        held = self.held[ask.seat]
        answers: list[Answer] = [
            PlayCards(tuple(cards_for(ranks, held)), combo if self.wild else None)
            for ranks, combo in legal_plays(ranks_of(held), ask.beat, self.wild)
        ]
        if ask.beat:
            answers.append(PlayCards(()))
        elif self.ruleset.open_hands and not self.moves and self.opened[ask.seat] == 1:
            answers.append(Show())
        return answers

    def after(self, answer: Answer) -> "Hand":
        """The hand once the seat on turn has given this answer. Raises IllegalAnswer."""
        ask = self.asks
        if ask is None or ask.kind != answer.kind:
            raise IllegalAnswer("wrong_phase", f"this turn asks for a {ask.kind}" if ask else "the hand is over")
        if isinstance(answer, PlayCards):
            answer = checked_play(answer, self.held[ask.seat], ask.beat, self.wild)
            held, cards = self.held, answer.cards
            if cards:
                held = self._holding(ask.seat, tuple([card for card in held[ask.seat] if card not in cards]))
            return replace(self, moves=(*self.moves, Action(ask.seat, answer)), held=held)
        if isinstance(answer, Show):
            return self._shown(ask.seat)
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
        kitty, wild = (None, None) if self.landlord is None else (self.kitty, self.wild)
        return Visible(own, kitty, wild)

    def open_cards(self, seat: int) -> Cards | None:
        """What everyone may see of this seat's cards: all of them if it plays open."""
        return self.held[seat] if self.opened[seat] > 1 else None

    def _shown(self, seat: int) -> "Hand":
        if not self.ruleset.open_hands:
            raise IllegalAnswer("forbidden", "open hands are off at this desk")
        if self.moves:
            raise IllegalAnswer("wrong_phase", "only the landlord can open a hand now, and only before the first lead")
        if self.opened[seat] > 1:
            raise IllegalAnswer("wrong_phase", "this hand is already open")
        return replace(self, opened=(*self.opened[:seat], OPEN_FROM_LEAD, *self.opened[seat + 1 :]))

    def _auction(self) -> Asking | Won | None:
        return auction(self.ruleset.bidding, self.first, [bid.answer.value for bid in self.bids], self.deal)

    def _holding(self, seat: int, cards: Cards) -> tuple[Cards, ...]:
        return (*self.held[:seat], cards, *self.held[seat + 1 :])


def start(ruleset: Ruleset, dealt: Deal, number: int = 0, open_seats: Collection[int] = ()) -> Hand:
    """`number` counts the redeals so far, and `open_seats` play open from the deal if the rules allow it."""
    opened = tuple(OPEN_FROM_DEAL if ruleset.open_hands and seat in open_seats else 1 for seat in range(3))
    return Hand(ruleset, number, dealt.first, dealt.hands, dealt.kitty, wild=dealt.wild, opened=opened)


def checked_play(play: PlayCards, held: Collection[str], beat: Combo | None, wild: str | None) -> PlayCards:
    """The play as a hand keeps it. Raises IllegalAnswer unless a seat that holds these cards may make it."""
    if not play.cards:
        if beat is None:
            raise IllegalAnswer("must_lead", "the seat that leads cannot pass")
        if play.reading:
            raise IllegalAnswer("not_a_combination", "a pass has no combination", rule="reading")
        return play
    if len(set(play.cards).intersection(held)) != len(play.cards):
        raise IllegalAnswer("not_in_hand", "the seat does not hold all of these cards")
    ranks = "".join([card[0] for card in play.cards])
    formed = readings(ranks, wild)
    if not formed:
        rule = "wild" if wild and wild in ranks else broken_rule(ranks)
        raise IllegalAnswer("not_a_combination", RULES[rule], rule=rule)
    if play.reading:
        if play.reading not in formed:
            raise IllegalAnswer("not_a_combination", "these cards cannot form the combination named", rule="reading")
        formed = [play.reading]
    if beat and not (formed := [combo for combo in formed if beats(combo, beat)]):
        raise IllegalAnswer("does_not_beat", f"the play does not beat the {beat.kind} of rank {beat.rank}")
    if len(formed) > 1:
        choices = [combo._asdict() for combo in formed]
        raise IllegalAnswer("ambiguous", "these cards can be read in several ways; name one", readings=choices)
    return PlayCards(play.cards, formed[0] if wild else None)


@lru_cache(maxsize=256)  # Every view of a desk shows its last result.
def _outcome(hand: Hand) -> Outcome:
    landlord, rules = hand.moves[0].seat, hand.ruleset
    won = not hand.held[landlord]
    bombs = [combo for move in hand.moves if (combo := move.answer.combo) and is_bomb(combo)]
    spring = is_spring([move.answer.cards for move in hand.moves])
    unit = hand.stake * bomb_factor(bombs, rules.wild) * (2 if spring else 1) * max(hand.opened)
    factors = [double.answer.factor for double in hand.doubles]
    scores = score(landlord, won, unit, factors, rules.cap, rules.super_double)
    return Outcome(landlord, won, len(bombs), sum(bomb.kind == Kind.SOFT_BOMB for bomb in bombs), spring, scores)
