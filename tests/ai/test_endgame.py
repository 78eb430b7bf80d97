"""The bots' endgames, against oracles that know only the rules."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

import pytest

from landlord.ai import club, endgame, suggest
from landlord.ai.certainty import Prover
from landlord.ai.champion.play import best_moves
from landlord.ai.packed import pack, unpack
from landlord.ai.wild import champion as wild_champion
from landlord.ai.wild import club as wild_club
from landlord.ai.wild.finish import checked, sure_play
from landlord.ai.wild.position import WildPosition
from landlord.rules import legal_plays
from landlord.rules.cards import DECK
from tests.ai.positions import position

PARTNER_GOES_OUT = (
    "QQQQKK22 - - AA - - 4 5 6 7 8 9 J K 2 - - 45678 - - JJ - AA - - TT - - 3 4 5 6 7 8 9 T 2 - R - - T - J - - "
    "7 8 9 - - 3 4 - - 3 - -"
)
ONLY_THE_KITTY_IS_LEFT = "44556677 - - 37JJJQQQ - - KK 22 - - 3888 - - 7 8 2 B"


@pytest.mark.parametrize("level", ["club", "champion"])
@pytest.mark.parametrize(
    ("hand", "role", "kitty", "history", "move"),
    [("39K", 1, "7KA", PARTNER_GOES_OUT, "3"), ("33455669999TQAA2", 2, "4QR", ONLY_THE_KITTY_IS_LEFT, "9999")],
    ids=["the partner goes out", "only the kitty is left"],
)
def test_what_the_seat_can_work_out_decides_its_move(level, hand, role, kitty, history, move):
    assert suggest(hand, role, kitty, [each.strip("-") for each in history.split()], level) == move


def less(hand, ranks):
    return unpack(pack(hand) - pack(ranks))


@cache
def moves_of(hand, beat, wild):
    return [*legal_plays(hand, beat, wild), *[None] * bool(beat)]


def step(deal, turn, beat, owner, move):
    following = (turn + 1) % 3
    if move is None:
        return deal, following, None if owner == following else beat, owner
    return (*deal[:turn], less(deal[turn], move.ranks), *deal[turn + 1 :]), following, move.combo, turn


@cache
def landlord_wins_open(deal, turn, beat, owner):
    if "" in deal:
        return not deal[0]
    results = (landlord_wins_open(*step(deal, turn, beat, owner, move)) for move in moves_of(deal[turn], beat, None))
    return all(results) if turn else any(results)


def certain_after(me, deals, turn, beat, owner, move, wild):
    after = [step(deal, turn, beat, owner, move) for deal in deals]
    return certain(me, frozenset(each[0] for each in after), *after[0][1:], wild)


@cache
def certain(me, deals, turn, beat, owner, wild):
    """Whether `me` has one strategy for all these deals. Its partner goes out if it can, and lets its plays stand."""
    if "" in (any_deal := next(iter(deals))):
        return (any_deal[0] == "") == (me == 0)
    by_move = defaultdict(list)
    for deal in deals:
        moves = moves_of(deal[turn], beat, wild)
        if me and turn and turn != me:
            out = [move for move in moves if move and move.ranks == deal[turn]]
            moves = out or ([None] if owner == me else moves)
        for move in moves:
            by_move[move].append(deal)
    results = (certain_after(me, fitting, turn, beat, owner, move, wild) for move, fitting in by_move.items())
    return any(results) if turn == me else all(results)


def deals_for(at):
    """Every way to share out the unseen cards that leaves the landlord what is left of the kitty."""
    kitty, unseen = Counter(unpack(at.table.kitty)) - Counter(unpack(at.table.played[0])), unpack(at.unseen)
    found = set()
    for cards in set(combinations(unseen, at.table.sizes[at.role - 2])):
        hands = at.hand, "".join(cards), less(unseen, "".join(cards))
        found.add(tuple(hands[(role - at.role) % 3] for role in range(3)))
    return [deal for deal in sorted(found) if not kitty - Counter(deal[0])]


def endgames(count, seed, follow=True):
    rng = random.Random(seed)
    for _ in range(count):
        ranks = rng.sample("3456789TJQKA2BR", 8)
        cards = rng.sample([card[0] for card in DECK if card[0] in ranks], 15)
        hands = [unpack(pack(cards[at : at + rng.randint(1, 5)])) for at in (0, 5, 10)]
        leader = rng.randrange(3)
        lead = rng.choice(legal_plays(hands[leader], None)).ranks
        moves = [lead, ""][: rng.randrange(3)] if follow and lead != hands[leader] else []
        at = position(*hands, moves=moves, leader=leader)
        if len(deals := deals_for(at)) <= endgame.MAX_DEALS:
            yield at, deals, rng.choice([rank for rank in ranks if rank not in "BR"])


def certain_moves(at, deals, wild=None):
    turn = at.role, at.beat, at.table.owner
    return [move for move in moves_of(at.hand, at.beat, wild) if certain_after(at.role, deals, *turn, move, wild)]


def winning_when_open(at, deals):
    def wins(deal, move):
        return landlord_wins_open(*step(deal, at.role, at.beat, at.table.owner, move)) == (at.role == 0)

    return [move for move in moves_of(at.hand, at.beat, None) if all(wins(deal, move) for deal in deals)]


def test_no_certain_win_is_lost_and_none_is_imagined():
    seen = Counter()
    for at, deals, _ in endgames(300, seed=1):
        fitting = endgame.deals_that_fit(at)
        assert sorted(fitting) == sorted(pack(deal[at.role - 2]) for deal in deals)
        sure, when_open = certain_moves(at, deals), winning_when_open(at, deals)
        prover = Prover(at, fitting, at.beat, None, 10**6)
        assert list(filter(prover.wins, moves_of(at.hand, at.beat, None))) == sure
        if good := sure or when_open:
            assert endgame.as_move(best_moves([at])[0]) in good
            assert endgame.as_move(club.ranked(at)[0]) in good
            for move in set(moves_of(at.hand, at.beat, None)).difference(good) if not at.sure_moves else ():
                assert endgame.as_move(endgame.checked(at, move.ranks if move else "")) in good
                seen["a move is put right"] += 1
            seen["open cards would mislead"] += bool(sure) and sure != when_open
        seen["no win"] += not good
    assert len(seen) == 3 and all(seen.values()), seen


def test_no_certain_win_is_lost_with_wild_cards():
    saved = 0
    for at, deals, wild in endgames(100, seed=2, follow=False):
        if sure := certain_moves(at, deals, wild):
            wild_at = WildPosition(at, wild, None)
            assert wild_club.ranked(wild_at)[0] in sure
            assert wild_champion.best_move(wild_at) in sure
            for move in set(wild_at.plays).difference(sure) if not sure_play(wild_at) else ():
                assert checked(wild_at, move) in sure
                saved += 1
    assert saved


def test_a_bomb_that_risks_nothing_is_played_before_the_partner_is_let_out():
    at = position("5556667TJQ2R", "36789TTTQQKKKKB", "8AA", moves=["AA", ""], leader=2)
    assert endgame.checked(at, "KKKK", quick=True) == "KKKK"


def test_past_its_limits_a_level_keeps_its_own_move(monkeypatch):
    at = position("34R", "56", "7789")
    assert endgame.checked(at, "R") == "3"
    monkeypatch.setattr(endgame, "LIMIT", 0)
    assert endgame.checked(at, "R") == "R"
