"""Bidding, playing and scoring."""

import pytest

from landlord.desk import commands as c
from landlord.protocol.options import with_defaults
from landlord.rules.answers import PlayCards, answer_of
from tests.desk.table import Table, playing


def test_each_seat_sees_its_own_cards_and_a_watcher_none():
    table = playing("3344 5", "667", "BR")
    assert table.answer("33") == ["played"]
    assert [table.holds(name) for name in ("A", "B", "C", None)] == ["445", "667", "BR", ""]
    assert table.seats("count") == [3, 3, 2]
    assert table.view()["turn"]["beat"] == {"kind": "pair", "rank": "3", "length": 1}


def test_after_two_passes_the_last_to_play_leads():
    table = playing("3344 5", "667", "BR")
    table.answer("33", "66", "", "")
    assert (table.on_turn, table.view()["turn"]["beat"]) == ("B", None)
    assert table.refusal(table.answer, "") == "must_lead"


@pytest.mark.parametrize(
    ("player", "turns_ago", "answer", "code"),
    [
        ("D", 1, ("RJ",), "not_seated"),
        ("C", 1, 3, "stale_turn"),
        ("C", 0, 3, "not_your_turn"),
        ("B", 0, 9, "wrong_phase"),
        ("B", 0, ("3S", "RJ"), "not_in_hand"),
        ("B", 0, ("6S", "7S"), "not_a_combination"),
        ("B", 0, ("7S",), "does_not_beat"),
    ],
)
def test_refusals_come_in_the_protocols_order(player, turns_ago, answer, code):
    table = playing("3344 5", "667", "BR")
    table.answer("33")
    assert table.refusal(c.Move(player, table.desk.turn.id - turns_ago, answer_of(answer))) == code


def test_ones_own_last_move_may_be_sent_again_even_after_the_hand():
    table = playing("34", "5", "6")
    first, last = (
        c.Move(name, table.desk.turn.id + n, PlayCards((card,))) for n, name, card in [(0, "A", "3S"), (1, "B", "5S")]
    )
    assert [table.do(move) for move in (first, first, last, last, first)] == [
        ["played"],
        [],
        ["played", "finished"],
        [],
        [],
    ]
    assert table.refusal(c.Move("A", first.turn, PlayCards(("4S",)))) == "stale_turn"
    assert table.refusal(c.Move("C", first.turn, PlayCards(("3S",)))) == "stale_turn"


@pytest.mark.parametrize(
    ("moves", "scores", "bombs", "spring"),
    [
        (["3", "6", "", "7", "", "", "4444"], [4, -2, -2], 1, False),
        (["4444", "", "", "3", "", "", "7"], [8, -4, -4], 1, True),
        (["4444", "", "BR"], [-16, 8, 8], 2, True),
        (["3", "6", "", "7", "8"], [-2, 1, 1], 0, False),
    ],
)
def test_the_score(moves, scores, bombs, spring):
    table = playing("3 4444 7", "68", "BR")
    assert table.answer(*moves)[-1] == "finished"
    result = table.view()["result"]
    assert (result["scores"], result["bombs"], result["spring"]) == (scores, bombs, spring)
    assert (table.seats("total"), table.seats("ready"), table.desk.phase) == (scores, [False] * 3, "wait")


def test_the_best_bidder_takes_the_kitty_and_leads():
    table = Table().deal()
    table.answer(1)
    assert table.view()["turn"]["options"] == [0, 2, 3] and table.view()["hand"]["kitty"] is None
    assert table.refusal(table.answer, 1) == "illegal_bid"
    landlord = table.on_turn
    assert table.answer(2, 0) == ["bid", "bid", "landlord"]
    hand = table.view(landlord)["hand"]
    assert (table.on_turn, hand["stake"], len(hand["cards"])) == (landlord, 2, 20)
    assert set(hand["kitty"]) < set(hand["cards"])


def test_after_three_deals_that_all_pass_the_first_bidder_is_landlord():
    table = Table().deal()
    hand_id, cards = table.desk.hand.id, table.holds("A")
    assert [table.answer(0, 0, 0)[-1] for _ in range(2)] == ["dealt", "dealt"]
    assert table.desk.hand.id == hand_id and table.holds("A") != cards
    first = table.on_turn
    assert table.answer(0, 0, 0)[-1] == "landlord"
    assert (table.on_turn, table.hand.stake) == (first, 1)


def test_each_rob_doubles_the_stake_and_doubling_is_still_bidding():
    table = Table(bidding="rob", doubling=True).deal()
    caller = table.on_turn
    table.answer(1, 1, 0, 1)
    assert (table.hand.stake, table.desk.phase, table.desk.turn.kind) == (4, "bid", "double")
    assert table.answer(True, False, True) == ["doubled"] * 3
    assert (table.on_turn, table.desk.phase) == (caller, "play")


def test_entropy_serves_one_hand_and_so_does_the_seed():
    table = Table()
    table.do(c.Ready("B", entropy="abc"))
    promised = table.view()["commitment"]
    table.deal().rig("3", "4", "5").answer("3")
    fairness = table.view()["result"]["fairness"]
    assert (fairness["entropy"], fairness["commitment"]) == (["", "abc", ""], promised)
    assert table.deal().desk.hand.entropy == ("", "", "") and table.view()["commitment"] != promised


def test_an_admin_voids_a_running_hand():
    table = playing()
    assert table.do(c.Close("admin")) == ["voided", "closed"]
    assert table.desk.finished is None and table.refusal(table.sit, "D") == "not_found"


def test_a_finished_hand_keeps_its_cap_when_the_options_change():
    table = playing("3333", "4", "5", cap=3)
    table.answer("3333"), table.do(c.SetOptions("A", with_defaults()))
    assert table.view()["result"]["scores"] == [6, -3, -3]
