"""A seat's chance of winning before each move, over deals that fit what it had seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from landlord.ai.auction import Auction
from landlord.ai.champion import judges
from landlord.ai.champion.belief import sample_deals, seeded_rng
from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.hand_strength import resample
from landlord.ai.champion.network import Floats, features
from landlord.ai.coach.course import Course, auction_of, deal_of
from landlord.ai.meanings import meanings, quick_meaning
from landlord.ai.packed import pack
from landlord.ai.table import Seats, Table
from landlord.ai.wild.finish import sure_play
from landlord.ai.wild.position import WildPosition, move_of
from landlord.protocol.wire import Record
from landlord.records.verify import replay
from landlord.rules.cards import ranks_of

SAMPLES, DEALS = 512, 64  # Deals sampled to fit the play so far, and those kept by their fit to the bids.
MEANINGS = 3  # How many are tried for the seat's wild cards.
# Sampled deals overrate the seat. This is the logistic regression from `Moment.terms` to what happened.
CORRECTION = np.array([0.9, -0.35, 0.24, -0.2])


@dataclass(frozen=True)
class Moment:
    """One seat's view before one of the hand's moves, whoever makes it."""

    auction: Auction
    course: Course

    @property
    def role(self) -> int:
        return (self.auction.seat - self.course.landlord) % 3

    @property
    def on_turn(self) -> bool:
        return self.course.seat == self.auction.seat

    @cached_property
    def open_hands(self) -> Seats | None:
        return self.course.open_to(self.auction.seat)

    @cached_property
    def deals(self) -> list[Seats]:
        if self.open_hands:
            return [self.course.table.deal(self.open_hands)]
        table, dealt = _as_if_on_turn(self.course.table, self.role), self.auction.cards
        hidden = features([table.words(dealt)])[0]
        rng = seeded_rng(tuple(table), dealt)
        sampled = sample_deals(table, dealt, hidden, SAMPLES, rng, no_shuffle=self.auction.no_shuffle)
        return [sampled[row] for row in resample(self.auction, np.array(sampled), DEALS)]

    @property
    def has_a_way_out(self) -> bool:
        if not self.on_turn:
            return False
        position = self.course.position()
        return bool(sure_play(position) if isinstance(position, WildPosition) else position.sure_moves)

    @cached_property
    def raw_chance(self) -> float:
        return 1.0 if self.has_a_way_out else float(self.chances_by_deal([self.course.table], 0).mean())

    @property
    def chance(self) -> float:
        return self.corrected(self.raw_chance)

    def corrected(self, raw: float) -> float:
        if self.open_hands or raw in (0, 1):
            return round(raw, 3)
        return round(float(1 / (1 + np.exp(-self.terms(raw) @ CORRECTION))), 3)

    def terms(self, raw: float) -> NDArray[np.float64]:
        """The raw chance's log odds, a constant, whether the seat is the landlord, and the share of cards played."""
        return np.array([np.log(raw / (1 - raw)), 1, self.role == 0, 1 - sum(self.course.table.sizes) / 54])

    def chances_by_deal(self, tables: Sequence[Table], depth: int) -> Floats:
        """A row for each table: the critic's chances, once the policy has made `depth` more decisions in each deal."""
        deals = list(dict.fromkeys(self.deals))
        columns = [deals.index(deal) for deal in self.deals]
        if wild := self.auction.wild:
            return np.array([self._with_wild_cards(table, deals, depth, wild) for table in tables])[:, columns]
        chances = evaluate([(table, deal) for table in tables for deal in deals], depth).chance
        return self._for_the_seat(chances).reshape(len(tables), -1)[:, columns]

    def _with_wild_cards(self, table: Table, deals: list[Seats], depth: int, wild: str) -> Floats:
        """The seat's cards take the meaning that does best over all the deals, since it cannot tell them apart."""
        role, meant = self.role, [[quick_meaning(hand, wild) for hand in table.hands(deal)] for deal in deals]
        choices = [
            [judges.as_world(table, [*hands[:role], own, *hands[role + 1 :]]) for hands in meant]
            for own in meanings(table.hands(deals[0])[role], wild)[:MEANINGS]
        ]
        chances = [self._for_the_seat(judges.evaluate(worlds).chance) for worlds in choices]
        best = int(np.argmax(np.mean(chances, 1)))
        return (
            self._for_the_seat(judges.evaluate(judges.play_on(choices[best], depth)).chance) if depth else chances[best]
        )

    def _for_the_seat(self, landlords_chance: Floats) -> Floats:
        return 1 - landlords_chance if self.role else landlords_chance


def moments(record: Record, seat: int) -> Iterator[Moment]:
    if isinstance(seat, bool) or seat not in (0, 1, 2):
        raise ValueError(f"seat must be 0, 1 or 2, not {seat!r}")
    hand = replay(record, deal_of(record))[0]
    auction = auction_of(hand, seat)
    course = Course(hand, record["moves"][0]["seat"], (), (Table(pack(ranks_of(hand.kitty))),))
    for move in record["moves"]:
        yield Moment(auction, course)
        course = course.after(move_of(move), move["cards"])


def side_won(record: Record, seat: int) -> bool:
    landlord, out = record["moves"][0]["seat"], record["moves"][-1]["seat"]
    return (seat == landlord) == (out == landlord)


def _as_if_on_turn(table: Table, role: int) -> Table:
    """The belief network was trained on a seat's own turns, so advance to this role's without recording any pass."""
    skipped = (role - table.turn) % 3
    target = 0 if table.owner == role else table.target
    return table._replace(turn=role, target=target, recent=((0,) * skipped + table.recent)[:6])
