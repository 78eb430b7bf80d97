"""The champion's review of one seat's play in a finished hand, judged only on what that seat could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from landlord.ai.auction import Auction
from landlord.ai.champion import judges
from landlord.ai.champion.belief import sample_deals, seeded_rng
from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.hand_strength import resample
from landlord.ai.champion.network import Floats, features
from landlord.ai.champion.play import best_moves
from landlord.ai.meanings import meanings, quick_meaning
from landlord.ai.packed import pack
from landlord.ai.position import Position
from landlord.ai.table import Seats, Table
from landlord.ai.wild import champion as wild_champion
from landlord.ai.wild.finish import sure_play
from landlord.ai.wild.position import Move, WildPosition, after, move_of, wild_position
from landlord.protocol import wire
from landlord.protocol.accounts import Mistake, Review
from landlord.protocol.wire import Record
from landlord.records.verify import replay
from landlord.rules import Play, classify
from landlord.rules.cards import cards_for, ranks_of
from landlord.rules.deal import Deal
from landlord.rules.hand import Hand

SAMPLES = 512  # Deals sampled to fit the play so far.
DEALS, DEPTH = 64, 6  # How many of those are kept, by their fit to the bids, and the decisions in each rollout.
MAX_MISTAKES, MIN_COST = 3, 0.03
MEANINGS = 3  # How many are tried for the seat's wild cards.
ODDS_FACTOR = 0.69  # Sampled deals overrate the seat's odds. This correction was fitted to 400 hands.


@dataclass(frozen=True)
class Moment:
    """The seat's knowledge before one of the hand's moves, whoever makes it."""

    auction: Auction
    table: Table
    role: int
    held: tuple[str, ...]
    position: Position | WildPosition | None  # on the seat's own turn
    open_hands: Seats | None  # what each role holds, if another seat plays open

    @cached_property
    def deals(self) -> list[Seats]:
        if self.open_hands:
            return [self.table.deal(self.open_hands)]
        table, dealt = _as_if_on_turn(self.table, self.role), self.auction.cards
        hidden = features([table.words(dealt)])[0]
        rng = seeded_rng(tuple(table), dealt)
        sampled = sample_deals(table, dealt, hidden, SAMPLES, rng, no_shuffle=self.auction.no_shuffle)
        return [sampled[row] for row in resample(self.auction, np.array(sampled), DEALS)]

    @property
    def chance(self) -> float:
        position = self.position
        if sure_play(position) if isinstance(position, WildPosition) else position and position.sure_moves:
            return 1.0
        raw = float(self.chance_by_deal(self.table, 0).mean())
        factor = 1 if self.open_hands else ODDS_FACTOR
        return round(factor * raw / (factor * raw + 1 - raw), 3)

    def chance_by_deal(self, table: Table, depth: int) -> Floats:
        if self.auction.wild:
            return self._chance_by_wild_deal(table, depth, self.auction.wild)
        return self._for_the_seat(evaluate([(table, deal) for deal in self.deals], depth).chance)

    def _chance_by_wild_deal(self, table: Table, depth: int, wild: str) -> Floats:
        """The seat's cards take the meaning that does best over all the deals, since it cannot tell them apart."""
        role, meant = self.role, [[quick_meaning(hand, wild) for hand in table.hands(deal)] for deal in self.deals]
        choices = [
            [judges.as_world(table, [*hands[:role], own, *hands[role + 1 :]]) for hands in meant]
            for own in meanings(table.hands(self.deals[0])[role], wild)[:MEANINGS]
        ]
        chances = [self._for_the_seat(judges.evaluate(worlds).chance) for worlds in choices]
        best = int(np.argmax(np.mean(chances, 1)))
        return (
            self._for_the_seat(judges.evaluate(judges.play_on(choices[best], depth)).chance) if depth else chances[best]
        )

    def _for_the_seat(self, landlords_chance: Floats) -> Floats:
        return 1 - landlords_chance if self.role else landlords_chance


def review(record: Record, seat: int) -> Review:
    """`record` must be that of a legal hand, as `landlord verify` checks."""
    before = list(moments(record, seat))
    found = [_mistake(moment, index, record["moves"][index]) for index, moment in enumerate(before)]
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
    rules, wild = last.ruleset, last.wild
    auction = Auction(rules.bidding, seat, dealt, last.first, bids, (), landlord, table.kitty, doubles)
    auction = auction._replace(wild=wild, no_shuffle=rules.no_shuffle)
    history: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    for hand, move in zip(before_each_move, last.moves, strict=True):
        held = hand.visible_to(seat).cards
        tables += (table,)
        shown, ask = _open_hands(hand, seat, landlord), hand.asks
        classic = Position(ranks_of(held), history, tables, shown, rules.no_shuffle)
        position = wild_position(classic, wild, ask.beat if ask else None) if wild else classic
        yield Moment(auction, table, role, held, position if move.seat == seat else None, shown)
        history += (ranks_of(move.answer.cards),)
        table = _after(table, move.answer.combo and Play(history[-1], move.answer.combo), wild)


def _open_hands(hand: Hand, seat: int, landlord: int) -> Seats | None:
    """One other open hand tells the seat where every card is."""
    if not any(hand.open_cards(other) for other in range(3) if other != seat):
        return None
    first, second, third = (pack(ranks_of(hand.held[(landlord + role) % 3])) for role in range(3))
    return first, second, third


def _after(table: Table, move: Move, wild: str | None) -> Table:
    return after(table, move, wild) if wild else table.after_move(move.ranks if move else "")


def _champions_move(position: Position | WildPosition) -> Move:
    if isinstance(position, WildPosition):
        return wild_champion.best_move(position)
    ranks = best_moves([position])[0]
    return (combo := classify(ranks)) and Play(ranks, combo)


def _as_if_on_turn(table: Table, role: int) -> Table:
    """The belief network was trained on a seat's own turns, so advance to this role's without recording any pass."""
    skipped = (role - table.turn) % 3
    target = 0 if table.owner == role else table.target
    return table._replace(turn=role, target=target, recent=((0,) * skipped + table.recent)[:6])


def _mistake(moment: Moment, index: int, made: wire.Move) -> Mistake | None:
    """The move as a mistake, if the champion's move wins more often by a margin that sampling noise cannot explain."""
    if moment.position is None:
        return None
    played, better, wild = move_of(made), _champions_move(moment.position), moment.auction.wild
    if played == better:
        return None
    kept, left = (moment.chance_by_deal(_after(moment.table, move, wild), DEPTH) for move in (better, played))
    cost, noise = float((kept - left).mean()), float((kept - left).std()) / DEALS**0.5
    if cost < max(MIN_COST, 2 * noise):
        return None
    cards = cards_for(better.ranks if better else "", moment.held)
    mistake: Mistake = {"move": index, "played": list(made["cards"]), "better": cards, "cost": round(cost, 3)}
    if wild and better:
        mistake["combo"] = {"kind": better.combo.kind, "rank": better.combo.rank, "length": better.combo.length}
    return mistake
