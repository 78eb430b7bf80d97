"""When few deals fit what a seat has seen, they are solved, so that `club` and `champion` throw away no certain win.

The work is bounded by counts and not by a clock, so a view has one answer.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import comb

from landlord import solver
from landlord.ai.actions import PASS, actions_of, playable
from landlord.ai.certainty import Deals, Move, Prover
from landlord.ai.packed import ONES, bombs_in, count, pack, size, thermometer, unpack, without
from landlord.ai.partition import Partition
from landlord.ai.position import Position
from landlord.rules import Combo, Play, beats, classify, legal_plays, readings
from landlord.rules.combos import is_bomb
from landlord.solver import Solver, TooHard

MAX_DEALS, FEW_CARDS = 100, 17  # The cards are those of all hands together.
LIMIT, QUICK_LIMIT = 5000, 900  # positions, for each of the two searches


def checked(position: Position, move: str, ranked: Iterable[str] = (), *, quick: bool = False) -> str:
    """`Endgame.checked` for a hand without wild cards, in rank strings."""
    if position.sure_moves or not (deals := deals_that_fit(position)):
        return move
    found = Endgame(position, deals, position.beat, quick=quick).checked(as_move(move), map(as_move, ranked))
    return found.ranks if found else ""


def as_move(ranks: str) -> Move:
    return (combo := classify(ranks)) and Play(ranks, combo)


def deals_that_fit(position: Position) -> Deals:
    """What the next seat may hold, given the cards played, the kitty and any open hand. Empty if too many fit."""
    table, after = position.table, (position.role + 1) % 3
    if position.open_hands:
        return (position.open_hands[after],)
    kitty = without(table.kitty, table.played[0]) if position.role else 0
    pool, known = position.unseen - kitty, 0 if after else kitty
    wanted, left = table.sizes[after] - size(known), size(pool)
    if comb((thermometer(pool) & ONES).bit_count(), min(wanted, left - wanted)) > MAX_DEALS:
        return ()  # So many fit even if the smaller hand holds no rank twice.
    partial = [(known, wanted)]
    for rank in range(15):
        if here := count(pool, rank):
            left -= here
            partial = [
                (hand + (taken << 4 * rank), missing - taken)
                for hand, missing in partial
                for taken in range(max(0, missing - left), min(here, missing) + 1)
            ]
            if len(partial) > MAX_DEALS:  # Each of these leads to a deal of its own.
                return ()
    return tuple([hand for hand, _ in partial])


class Endgame:
    """`quick` cuts short the proof in a large position. It is for the champion, which seldom errs there."""

    def __init__(
        self, position: Position, deals: Deals, beat: Combo | None, wild: str | None = None, *, quick: bool = False
    ) -> None:
        self._position, self._deals, self._beat, self._wild = position, deals, beat, wild
        sizes = position.table.sizes
        self._small = sum(sizes) <= FEW_CARDS or (len(deals) <= 2 and min(sizes) <= 3)
        self._limit = QUICK_LIMIT if quick and not self._small else LIMIT

    def checked(self, choice: Move, ranked: Iterable[Move] = ()) -> Move:
        """`choice`, unless another move is provably better. Of several, the first in `ranked` is taken.

        Best is a certain win. Next is a move that wins each deal with all cards open, which may still need a guess or
        a clever partner. Failing those, a move that loses at once gives way to one that does not.
        """
        others = [move for move in dict.fromkeys([*ranked, *self._moves]) if move != choice]
        if not others:
            return choice
        moves = [choice, *others]
        for found in (self._certain(moves), self._winning_when_open(moves)):
            with suppress(TooHard):
                for move in found:
                    return move
        if not self._loses_at_once(choice):
            return choice
        # A seat that could have bombed an opponent has already judged that to be doubling a lost hand.
        tries = (move for move in others if self._position.partner_leads or not (move and is_bomb(move.combo)))
        return next((move for move in tries if not self._loses_at_once(move)), choice)

    @cached_property
    def _moves(self) -> list[Move]:
        """Every legal move: the bombs, then those that keep the most bombs, and among them the longest."""
        cards, plays = self._position.cards, legal_plays(self._position.hand, self._beat, self._wild)
        plays.sort(key=lambda play: (not is_bomb(play.combo), -bombs_in(cards - pack(play.ranks)), -len(play.ranks)))
        return [*plays, None] if self._beat else [*plays]

    def is_certain(self, move: Move) -> bool:
        return move in self._certain([move])

    def _certain(self, moves: list[Move]) -> Iterator[Move]:
        position = self._position
        prover = Prover(position, self._deals, self._beat, self._wild, self._limit)
        with suppress(TooHard):
            yield from filter(prover.wins, filter(self._may_get_out(), moves))
        # A long search of one move must not hide another on which the partner goes out.
        if position.role == 1 and (at_once := list(filter(self._next_goes_out, moves))):
            # A bomb that can safely be played first doubles the win.
            for bomb in [move for move in moves if move and is_bomb(move.combo)]:
                with suppress(TooHard):
                    if Prover(position, self._deals, self._beat, self._wild, QUICK_LIMIT).wins(bomb):
                        yield bomb
            yield from at_once

    def _may_get_out(self) -> Callable[[Move], bool]:
        """A quick test that every certain win passes, and that spares the proof from trying plays in every order.

        In some deal an opponent may be one play from out. Unless the partner can then take over, the seat must shed
        its hand in plays that this one does not beat, the last aside.
        """
        position = self._position
        if self._wild or min(position.table.opponent_sizes) > 2:
            return lambda move: True
        waiting = {
            hand
            for opponents, partner in map(self._sides, self._deals)
            for hand in opponents
            if size(hand) <= 2 and _goes_out(hand, None, None) and not (partner and _goes_out(partner, None, None))
        }
        tests = []
        for held in (1, 2):
            if top := max((hand for hand in waiting if size(hand) == held), default=0):
                last = actions_of(unpack(top))[0]
                safe = {action for action in playable(position.cards, PASS) if last not in playable(top, action)}
                tests.append(Partition(position.cards, safe))
        return lambda move: (
            (not move and position.partner_leads)
            or all(test.can_shed(0, position.cards - pack(move.ranks if move else "")) for test in tests)
        )

    def _winning_when_open(self, moves: list[Move]) -> Iterator[Move]:
        if self._wild or not self._small:
            return
        search, positions = Solver(LIMIT), [self._opened(deal) for deal in self._deals]
        for move in moves:
            ranks = move.ranks if move else ""
            lost = next((row for row, at in enumerate(positions) if not search.move_wins(at, ranks)), None)
            if lost is None:
                yield move
            else:  # The deal that beat one move is the likeliest to beat the next.
                positions.insert(0, positions.pop(lost))

    def _loses_at_once(self, move: Move) -> bool:
        """Whether the next opponent goes out in every deal, and no partner comes between to prevent it."""
        position = self._position
        if move and move.ranks == position.hand:
            return False
        if position.role != 1:
            return self._next_goes_out(move)
        beat = move.combo if move else self._beat
        over = beat if move or position.table.owner else None
        return all(
            _goes_out(position.unseen - deal, over, self._wild) and not legal_plays(unpack(deal), beat, self._wild)
            for deal in self._deals
        )

    def _next_goes_out(self, move: Move) -> bool:
        leads = self._position.table.owner == (self._position.role + 1) % 3
        beat = move.combo if move else None if leads else self._beat
        return all(_goes_out(deal, beat, self._wild) for deal in self._deals)

    def _sides(self, deal: int) -> tuple[list[int], int]:
        """The opponents' hands, and the partner's or 0."""
        hands, role = [deal, self._position.unseen - deal], self._position.role
        partner = hands.pop(role - 1) if role else 0
        return hands, partner

    def _opened(self, deal: int) -> solver.Position:
        position, table = self._position, self._position.table
        hands = position.hand, unpack(deal), unpack(position.unseen - deal)
        beat = (table.owner, unpack(table.recent[0] or table.recent[1])) if self._beat else None
        return solver.Position(hands[-position.role :] + hands[: -position.role], position.role, beat)


@lru_cache(maxsize=1 << 12)
def _goes_out(hand: int, beat: Combo | None, wild: str | None) -> bool:
    return any(beat is None or beats(combo, beat) for combo in readings(unpack(hand), wild))
