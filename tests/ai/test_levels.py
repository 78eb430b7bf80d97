import subprocess
import sys

import pytest

from landlord import ai
from landlord.ai import easy
from landlord.ai.position import position_in
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.client.answers import checked
from landlord.rules.cards import cards_for, ranks_of
from tests.ai.positions import plays, views

HAND = "3334456789TJQKA222BR"
PEASANT = "34455566677788899"


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("bidding", ["points", "rob"])
def test_every_level_answers_every_turn_legally(level, bidding):
    kinds = set()
    for number in range(3):
        for view in views(number, bidding, level=level):
            answer = ai.choose(view, level)
            assert checked(view, answer) == answer
            kinds.add(view["turn"]["kind"])
    assert kinds == {"bid", "double", "play"}


@pytest.mark.parametrize("level", ai.LEVELS)
def test_hints_are_distinct_legal_moves_with_the_levels_own_first(level):
    for view in plays(1):
        hints = ai.hints(view, level)
        assert 1 <= len(hints) <= 20
        assert len({ranks_of(checked(view, hint)) for hint in hints}) == len(hints)
        assert hints[0] == ai.choose(view, level)


def test_ranks_come_in_any_order_and_return_low_to_high():
    assert ai.suggest("R3B3", 0, "543", ["KQJT98765A43", "", "", "2222", "", ""], "club") == "BR"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("3S 4H", 0, "345", []), "hand: 'S' is not a rank"),
        ((None, 0, "345", []), "hand: expected a string"),
        (("33333", 0, "345", []), "only 4 of rank 3"),
        ((HAND, 0, "34", []), "the kitty has 3 cards, not 2"),
        ((HAND, 3, "345", []), "role must be 0, 1 or 2"),
        ((HAND, False, "345", []), "role must be 0, 1 or 2"),
        ((HAND, 0, "345", "33"), "history must be a list"),
        ((HAND, 1, "345", []), "the turn of role 0, not 1"),
        ((HAND[1:], 0, "345", []), "should hold 20 cards here, not 19"),
        (("", 0, "345", []), "should hold 20 cards here, not 0"),
        ((HAND, 0, "555", []), "cannot have been given the kitty 555"),
        ((PEASANT, 1, "555", ["3"]), "cannot have been given the kitty 555"),
        ((PEASANT, 1, "TJQ", [""]), r"history\[0\]: a lead cannot be a pass"),
        ((PEASANT, 1, "TJQ", [None]), r"history\[0\]: expected a string"),
        ((PEASANT, 1, "TJQ", ["TJ"]), "TJ is not a combination"),
        ((PEASANT, 2, "TJQ", ["K", "Q"]), r"history\[1\]: Q does not beat K"),
        ((PEASANT, 1, "TJQ", ["55"]), "too few of 5"),
        ((PEASANT, 2, "TJQ", ["R", "BR"]), "too few of R"),
        ((PEASANT, 1, "345", ["33445566778899TTJJQQ"]), "the hand is over"),
        ((PEASANT, 1, "345", ["33445566778899TTJJ", "", "", "KKK"]), "only 2 cards left"),
        ((HAND, 0, "345", [], "expert"), "no level named 'expert'"),
    ],
)
def test_an_impossible_position_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ai.suggest(*arguments)


def test_a_view_must_be_on_turn():
    view = plays(1)[0]
    with pytest.raises(ValueError, match="not the viewer's turn"):
        ai.choose(view | {"you": (view["you"] + 1) % 3})
    with pytest.raises(ValueError, match="hints are for a turn to play"):
        ai.hints(views(1)[0])


def test_the_lower_levels_do_not_load_numpy():
    code = f"import sys, landlord.ai as ai; ai.suggest({HAND!r}, 0, '345', [], 'club'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def bot(level):
    return lambda view: ai.choose(view, level)


def beginner(view):
    """Plays the cheapest thing that it can, whenever it can, though not over its partner."""
    position = position_in(view)
    move = "" if position.partner_leads else next(filter(None, easy.ranked(position)), "")
    return cards_for(move, view["hand"]["cards"])


def share_won(players, seat, decks):
    games = [ArenaHand(players, f"{deck:064x}", ArenaRules()) for deck in range(decks)]
    return sum(game.play().scores[seat] > 0 for game in games) / decks


@pytest.mark.parametrize("seat", range(3))
def test_a_beginner_alone_with_two_easy_bots_wins_most_hands(seat):
    assert share_won([beginner if place == seat else bot("easy") for place in range(3)], seat, 40) > 0.55


@pytest.mark.parametrize(("strong", "weak", "decks"), [("club", "easy", 20), ("champion", "club", 20)])
def test_each_level_beats_the_one_below(strong, weak, decks):
    as_landlord = share_won([bot(strong), bot(weak), bot(weak)], 0, decks)
    as_peasants = share_won([bot(weak), bot(strong), bot(strong)], 1, decks)
    assert (as_landlord + as_peasants) / 2 >= 0.6
