"""A hand in play, kept both as the rules have it and as the networks read it."""

from collections.abc import Sequence
from typing import NamedTuple

from landlord.ai.auction import Auction
from landlord.ai.champion.play import best_moves
from landlord.ai.endgame import as_move
from landlord.ai.packed import pack
from landlord.ai.position import Position
from landlord.ai.table import Seats, Table
from landlord.ai.wild import champion as wild_champion
from landlord.ai.wild.position import Move, WildPosition, after, wild_position
from landlord.desk import public
from landlord.protocol.reviews import LineMove
from landlord.protocol.wire import Record
from landlord.rules.answers import PlayCards
from landlord.rules.cards import cards_for, ranks_of
from landlord.rules.deal import Deal
from landlord.rules.hand import Hand


class Course(NamedTuple):
    hand: Hand
    landlord: int
    history: tuple[str, ...]
    tables: tuple[Table, ...]  # before each of those moves, and now

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def seat(self) -> int:
        """The one on turn."""
        return (self.landlord + self.table.turn) % 3

    @property
    def hands(self) -> list[str]:
        """By role."""
        return [ranks_of(self.hand.held[(self.landlord + role) % 3]) for role in range(3)]

    def open_to(self, seat: int) -> Seats | None:
        """What each role holds, if another seat plays open: that tells this one where every card is."""
        if not any(self.hand.open_cards(other) for other in range(3) if other != seat):
            return None
        first, second, third = map(pack, self.hands)
        return first, second, third

    def position(self) -> Position | WildPosition:
        """What the seat on turn knows."""
        hand, seat, ask = self.hand, self.seat, self.hand.asks
        held, no_shuffle = ranks_of(hand.held[seat]), hand.ruleset.no_shuffle
        classic = Position(held, self.history, self.tables, self.open_to(seat), no_shuffle)
        return wild_position(classic, hand.wild, ask.beat if ask else None) if hand.wild else classic

    def after(self, move: Move, cards: Sequence[str] = ()) -> "Course":
        """`cards` are the move's, where their suits matter."""
        ranks, wild = move.ranks if move else "", self.hand.wild
        answer = PlayCards(tuple(cards or self.shown(move)["cards"]), move.combo if move and wild else None)
        table = after(self.table, move, wild) if wild else self.table.after_move(ranks)
        return Course(self.hand.after(answer), self.landlord, (*self.history, ranks), (*self.tables, table))

    def shown(self, move: Move) -> LineMove:
        shown: LineMove = {"cards": cards_for(move.ranks if move else "", self.hand.held[self.seat])}
        if self.hand.wild and (reading := public.combo(move.combo if move else None)):
            shown["combo"] = reading
        return shown


def champions_moves(courses: Sequence[Course]) -> list[Move]:
    positions = [course.position() for course in courses]
    classic = map(as_move, best_moves([at for at in positions if isinstance(at, Position)]))
    return [next(classic) if isinstance(at, Position) else wild_champion.best_move(at) for at in positions]


def deal_of(record: Record) -> Deal:
    hands, first = tuple(map(tuple, record["hands"])), record["bids"][0]["seat"]
    return Deal(hands, tuple(record["kitty"]), first, record["result"].get("wild"))


def auction_of(hand: Hand, seat: int) -> Auction:
    """What the seat knows before the first lead."""
    seen, rules, ask = hand.visible_to(seat), hand.ruleset, hand.asks
    return Auction(
        rules.bidding,
        seat,
        pack(ranks_of(seen.cards)),
        hand.first,
        tuple(bid.answer.value for bid in hand.bids),
        ask.options if ask else (),
        hand.landlord,
        pack(ranks_of(seen.kitty or ())),
        tuple(hand.doubled),
        tuple(0 if other == seat else pack(ranks_of(hand.open_cards(other) or ())) for other in range(3)),
        seen.wild,
        rules.no_shuffle,
        rules.super_double,
    )
