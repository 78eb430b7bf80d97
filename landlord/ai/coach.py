"""The champion's review of one seat's play in a finished hand, judged only on what that seat could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from landlord.ai.auction import Auction
from landlord.ai.champion.belief import sample_deals, seeded_rng
from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.hand_strength import resample
from landlord.ai.champion.network import Floats, features
from landlord.ai.champion.play import best_moves
from landlord.ai.packed import pack
from landlord.ai.position import Position
from landlord.ai.table import Seats, Table
from landlord.protocol.accounts import Mistake, Review
from landlord.protocol.wire import Record
from landlord.records.verify import replay
from landlord.rules.cards import cards_for, ranks_of
from landlord.rules.deal import Deal

SAMPLES = 512  # Deals sampled to fit the play so far.
DEALS, DEPTH = 64, 6  # How many of those are kept, by their fit to the bids, and the decisions in each rollout.
MAX_MISTAKES, MIN_COST = 3, 0.03
ODDS_FACTOR = 0.69  # Sampled deals overrate the seat's odds. This correction was fitted to 400 hands.


@dataclass(frozen=True)
class Moment:
    """The seat's knowledge before one of the hand's moves, whoever makes it."""

    auction: Auction
    table: Table
    role: int
    held: tuple[str, ...]
    position: Position | None  # on the seat's own turn

    @cached_property
    def deals(self) -> list[Seats]:
        table, dealt = _as_if_on_turn(self.table, self.role), self.auction.cards
        hidden = features([table.words(dealt)])[0]
        sampled = sample_deals(table, dealt, hidden, SAMPLES, seeded_rng(tuple(table), dealt))
        return [sampled[row] for row in resample(self.auction, np.array(sampled), DEALS)]

    @property
    def chance(self) -> float:
        if self.position and self.position.sure_moves:
            return 1.0
        raw = float(self.chance_by_deal(self.table, 0).mean())
        return round(ODDS_FACTOR * raw / (ODDS_FACTOR * raw + 1 - raw), 3)

    def chance_by_deal(self, table: Table, depth: int) -> Floats:
        chance = evaluate([(table, deal) for deal in self.deals], depth).chance
        return 1 - chance if self.role else chance


def review(record: Record, seat: int) -> Review:
    """`record` must be that of a legal hand, as `landlord verify` checks."""
    before = list(moments(record, seat))
    found = [_mistake(moment, index, record["moves"][index]["cards"]) for index, moment in enumerate(before)]
    mistakes = sorted(filter(None, found), key=lambda mistake: -mistake["cost"])
    chances = [*(moment.chance for moment in before), float(side_won(record, seat))]
    return {"seat": seat, "chances": chances, "mistakes": mistakes[:MAX_MISTAKES]}


def side_won(record: Record, seat: int) -> bool:
    landlord, out = record["moves"][0]["seat"], record["moves"][-1]["seat"]
    return (seat == landlord) == (out == landlord)


def moments(record: Record, seat: int) -> Iterator[Moment]:
    if isinstance(seat, bool) or seat not in (0, 1, 2):
        raise ValueError(f"seat must be 0, 1 or 2, not {seat!r}")
    cards = Deal(
        tuple(map(tuple, record["hands"])),
        tuple(record["kitty"]),
        record["bids"][0]["seat"],
        record["result"].get("wild"),
    )
    *before_each_move, last = replay(record, cards)
    landlord = last.moves[0].seat
    role = (seat - landlord) % 3
    dealt, table = pack(ranks_of(before_each_move[0].visible_to(seat).cards)), Table(pack(ranks_of(last.kitty)))
    bids, doubles = tuple(bid.answer.value for bid in last.bids), tuple(last.doubled)
    auction = Auction(last.ruleset.bidding, seat, dealt, last.first, bids, (), landlord, table.kitty, doubles)
    history: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    for hand, move in zip(before_each_move, last.moves, strict=True):
        held = hand.visible_to(seat).cards
        tables += (table,)
        position = Position(ranks_of(held), history, tables) if move.seat == seat else None
        yield Moment(auction, table, role, held, position)
        history += (ranks_of(move.answer.cards),)
        table = table.after_move(history[-1])


def _as_if_on_turn(table: Table, role: int) -> Table:
    """The belief network was trained on a seat's own turns, so advance to this role's without recording any pass."""
    skipped = (role - table.turn) % 3
    target = 0 if table.owner == role else table.target
    return table._replace(turn=role, target=target, recent=((0,) * skipped + table.recent)[:6])


def _mistake(moment: Moment, index: int, cards: list[str]) -> Mistake | None:
    """The move as a mistake, if the champion's move wins more often by a margin that sampling noise cannot explain."""
    if moment.position is None:
        return None
    played, better = ranks_of(cards), best_moves([moment.position])[0]
    if played == better:
        return None
    kept, left = (moment.chance_by_deal(moment.table.after_move(move), DEPTH) for move in (better, played))
    cost, noise = float((kept - left).mean()), float((kept - left).std()) / DEALS**0.5
    if cost < max(MIN_COST, 2 * noise):
        return None
    return {"move": index, "played": list(cards), "better": cards_for(better, moment.held), "cost": round(cost, 3)}
