"""The levels and the coach in every mode."""

import random
from functools import cache

import numpy as np
import pytest

from landlord import ai
from landlord.ai import club, coach, easy
from landlord.ai.auction import Auction, plain_bid, plain_double
from landlord.ai.champion import bidder
from landlord.ai.champion.belief import sample_deals
from landlord.ai.champion.network import features
from landlord.ai.champion.play import best_moves
from landlord.ai.finish import Threat
from landlord.ai.meanings import meanings, quick_meaning
from landlord.ai.packed import bombs_in, pack, unpack
from landlord.ai.position import Position
from landlord.ai.shown import open_hands_in
from landlord.ai.table import Table
from landlord.ai.wild import champion as wild_champion
from landlord.ai.wild import club as wild_club
from landlord.ai.wild.finish import can_be_beaten
from landlord.ai.wild.position import WildPosition, after
from landlord.ai.worker import answer_all
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.cli.review import describe
from landlord.client.answers import checked
from landlord.rules import Combo, Kind, Play, legal_plays
from landlord.rules.cards import DECK, WILD_RANKS, ranks_of
from tests.ai.positions import position

EVERY_MODE = ("wild", "no_shuffle", "open_hands", "super_double")


@cache
def played(number, modes, name):
    """Every turn's view, and the record."""
    seen, player = [], load(name).bot
    random.seed(number)

    def watched(view):
        seen.append(view)
        return checked(view, player(view))

    return seen, ArenaHand([watched] * 3, f"{number:064x}", ArenaRules("rob", True, modes)).record()


def wild_position(*hands, wild, beat=None):
    """The landlord leads, or else has played `beat` out of the first hand."""
    start = position(*hands)
    if beat is None:
        return WildPosition(start, wild, None)
    return WildPosition(Position(hands[1], (), (after(start.table, beat, wild),)), wild, beat.combo)


def opened(*hands, **options):
    closed = position(*hands, **options)
    held = tuple(closed.table.hands(closed.tables[0].deal([pack(hand) for hand in hands])))
    return Position(closed.hand, closed.history, closed.tables, held)


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("modes", [("wild",), EVERY_MODE[1:], EVERY_MODE])
def test_every_answer_and_hint_is_legal_after_random_play(level, modes):
    for number in range(3):
        for view in played(number, modes, "random")[0]:
            answer = ai.choose(view, level)
            assert checked(view, answer) == answer
            if view["turn"]["kind"] == "play" and number == 0:
                hints = ai.hints(view, level)
                assert hints[0] == answer and len(hints) <= 20
                assert [checked(view, hint) for hint in hints] == hints


def test_a_move_does_not_depend_on_its_batch():
    views = [view for modes in [("wild",), ("open_hands",), ("no_shuffle",)] for view in played(1, modes, "club")[0]]
    assert answer_all([["move", view, "champion"] for view in views]) == [ai.choose(view) for view in views]


@pytest.mark.parametrize(("hand", "meaning"), [("3457QK", "34567K"), ("555Q9", "55559"), ("34QQ7KK", "34567KK")])
def test_wild_cards_fill_straights_and_make_bombs(hand, meaning):
    assert unpack(meanings(pack(hand), "Q")[0]) == meaning


def test_the_quick_meaning_keeps_every_natural_card():
    assert unpack(quick_meaning(pack("3457QKKKQ"), "Q")) == "34567KKKK"
    assert unpack(quick_meaning(pack("QQB"), "Q")) == "QQB"


@pytest.mark.parametrize("move", [lambda at: wild_club.ranked(at)[0], wild_champion.best_move])
def test_a_soft_bomb_blocks_the_last_card_and_a_certain_way_out_cashes_it(move):
    at = wild_position("4R", "35557", "89", wild="7", beat=Play("R", Combo(Kind.SOLO, "R", 1)))
    assert move(at) == ("5557", (Kind.SOFT_BOMB, "5", 1))
    assert move(wild_position("335557", "88", "TJ", wild="7")) == ("5557", (Kind.SOFT_BOMB, "5", 1))


def test_no_play_that_an_opponent_can_answer_counts_as_unbeatable():
    rng, unbeatable = random.Random(0), 0
    for _ in range(150):
        cards, wild = rng.sample(DECK, 22), rng.choice(WILD_RANKS)
        theirs = ranks_of(cards[12:])
        for combo in {play.combo for play in legal_plays(ranks_of(cards[:12]), None, wild)}:
            if not can_be_beaten(combo, wild, Threat(pack(theirs), len(theirs))):
                unbeatable += 1
                assert not legal_plays(theirs, combo, wild)
    assert unbeatable > 500


def test_one_open_hand_tells_the_others_where_every_card_is():
    views, record = played(2, ("open_hands",), "club")
    landlord = record["result"]["landlord"]
    dealt = [record["hands"][(landlord + role) % 3] + record["kitty"] * (role == 0) for role in range(3)]
    for view in (view for view in views if view["turn"]["kind"] == "play"):
        gone = {card for move in view["hand"]["moves"] for card in move["cards"]}
        held = tuple(pack(ranks_of(set(cards) - gone)) for cards in dealt)
        assert open_hands_in(view) == (held if view["you"] else None)


@pytest.mark.parametrize(
    "move", [lambda at: easy.ranked(at)[0], lambda at: club.ranked(at)[0], lambda at: best_moves([at])[0]]
)
def test_no_level_leads_what_an_open_hand_would_go_out_on(move):
    assert move(opened("33KA", "55", "46")) != "33"


def test_open_hands_show_a_way_out_that_closed_ones_do_not():
    hands = "399", "4T", "5T"
    assert (position(*hands).sure_moves, opened(*hands).sure_moves) == ([], ["99"])


def test_without_a_shuffle_the_champion_expects_more_bombs():
    table, dealt = Table(pack("345")), pack("33334444555566667777")
    hidden = features([table.words(dealt)])[0]
    shuffled, clumped = (
        sample_deals(table, dealt, hidden, 200, np.random.default_rng(0), no_shuffle=mode) for mode in (False, True)
    )
    assert sum(bombs_in(deal[1]) for deal in clumped) > 2 * sum(bombs_in(deal[1]) for deal in shuffled)


@pytest.mark.parametrize("bid", [bidder.bid, lambda auction: plain_bid(auction, "club")])
def test_a_fair_hand_bids_lower_without_a_shuffle_or_against_a_strong_open_hand(bid):
    auction = Auction("points", 0, pack("345678TTJJQKKA22B"), 0, (), (0, 1, 2, 3), None, 0, ())
    assert bid(auction._replace(no_shuffle=True)) < bid(auction)
    assert bid(auction._replace(shown=(0, pack("3335559999AAA22RQ"), 0))) < bid(auction)


@pytest.mark.parametrize("double", [bidder.double, lambda auction: plain_double(auction, "club")])
@pytest.mark.parametrize("wild", [None, "9"])
@pytest.mark.parametrize(("hand", "factor"), [("345678QQQKKKAA2222BR", 4), ("33445778TTJJQQK68345", 1)])
def test_super_double_follows_the_hand(double, wild, hand, factor):
    auction = Auction("points", 0, pack(hand), 0, (3,), (1, 2, 4), 0, pack("345"), (False, False))
    assert double(auction._replace(wild=wild, super_double=True)) == factor


def test_with_wild_cards_the_champion_beats_the_classic_one():
    wild, classic = load("champion"), load("classic")
    games = [
        ArenaHand(players, f"{deck:064x}", ArenaRules(modes=("wild",))).play().scores[seat] > 0
        for deck in range(6)
        for seat, players in enumerate([[wild, classic, classic], [classic, wild, wild]])
    ]
    assert (wild.stats.forfeits, classic.stats.forfeits) == (0, 0)
    assert sum(games) / len(games) >= 0.6


@pytest.mark.parametrize("modes", [("wild",), EVERY_MODE[1:], EVERY_MODE])
def test_the_coach_reviews_every_mode_and_names_legal_better_moves(modes):
    views, record = played(1, modes, "random")
    turns = [view for view in views if view["turn"]["kind"] == "play"]
    review = next(each for seat in range(3) if (each := coach.review(record, seat))["mistakes"])
    assert len(review["chances"]) == len(record["moves"]) + 1
    for mistake in review["mistakes"]:
        better = {"cards": mistake["better"], "combo": mistake.get("combo")}
        assert checked(turns[mistake["move"]], better) == ai.choose(turns[mistake["move"]])
    assert ("is wild" in describe(record, review)) == ("wild" in modes)
