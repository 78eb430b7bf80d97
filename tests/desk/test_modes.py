"""Wild cards, open hands, super double and the cap at a desk."""

import json
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from landlord.desk import commands as c
from landlord.protocol.refusal import Refusal
from landlord.records.build import record_of
from landlord.records.verify import BadRecord, read_record
from landlord.rules import Combo
from landlord.rules.answers import Double, PlayCards, Show
from landlord.rules.cards import cards_for
from tests.desk.table import Table, playing
from tests.simulation.people import some_answer

MODES = ("wild", "no_shuffle", "open_hands", "super_double")


def with_hand(table, **changes):
    table.desk = replace(table.desk, hand=replace(table.desk.hand, state=replace(table.hand, **changes)))
    return table


def give(table, answer):
    return table.do(c.Move(table.on_turn, table.desk.turn.id, answer))


def play(table, ranks, kind=None, rank=None):
    cards = tuple(cards_for(ranks, table.hand.held[table.desk.turn.seat]))
    return give(table, PlayCards(cards, kind and Combo(kind, rank, 1)))


def test_the_rule_books_sum():
    table = playing("5557 BR 3", "4 6", "8 9", wild=True, open_hands=True, super_double=True, cap=100)
    with_hand(table, wild="7", stake=2)
    table.desk = replace(table.desk, turn=replace(table.desk.turn, seat=1, kind="double"))
    table.answer({"factor": 1}, {"factor": 4}, {"factor": 2})
    assert give(table, Show()) == ["shown"]
    play(table, "3"), play(table, "4"), play(table, ""), play(table, "5557", "soft_bomb", "5")
    assert table.answer("", "", "BR")[-1] == "finished"
    result = table.view()["result"]
    assert (result["scores"], result["bombs"], result["soft_bombs"], result["open"]) == (
        [164, -64, -100],
        2,
        1,
        [2, 1, 1],
    )


def test_several_readings_need_a_choice_and_a_refusal_changes_nothing():
    table = with_hand(playing("5557 9", "44443", "88 B7", wild=True), wild="7")
    before = table.desk
    with pytest.raises(Refusal) as refused:
        play(table, "5557")
    assert refused.value.code == "ambiguous"
    assert {each["kind"] for each in refused.value.error["readings"]} == {"soft_bomb", "trio_solo"}
    assert table.refusal(play, table, "5557", "bomb", "5") == "not_a_combination" and table.desk is before
    turn, cards = table.desk.turn.id, tuple(cards_for("5557", table.hand.held[0]))
    play(table, "5557", "soft_bomb", "5")
    assert table.do(c.Move("A", turn, PlayCards(cards))) == []
    assert table.refusal(c.Move("A", turn, PlayCards(cards, Combo("trio_solo", "5", 1)))) == "stale_turn"
    assert play(table, "4444") == ["played"] and table.view()["turn"]["beat"]["kind"] == "bomb"
    assert table.refusal(play, table, "7B") == "not_a_combination"


def test_only_the_readings_that_beat_the_last_play_count():
    table = with_hand(playing("66633 4", "55997 3", "8", wild=True), wild="7")
    table.answer("33666", "55799")
    assert table.view()["hand"]["moves"][-1]["combo"] == {"kind": "trio_pair", "rank": "9", "length": 1}


def test_the_wild_rank_is_shown_with_the_kitty():
    table = Table(wild=True).deal()
    assert table.view("A")["hand"]["wild"] is None
    table.answer(3)
    assert table.view()["hand"]["wild"] == table.hand.wild is not None


def test_a_hand_opened_at_ready_stays_open_through_a_redeal_and_for_one_hand():
    table = Table(open_hands=True)
    table.do(c.Ready("B", open=True)), table.do(c.Ready("A")), table.do(c.Ready("C"))
    table.answer(0, 0, 0)
    assert table.seats("cards") == [None, list(table.hand.held[1]), None]
    table.rig("3", "4", "5"), give(table, Show()), table.answer("3")
    assert table.view()["result"]["scores"] == [20, -10, -10]  # a spring, and the larger of the two factors
    assert table.deal().seats("cards") == [None] * 3


def test_only_the_landlord_shows_and_only_before_the_lead():
    table = playing(open_hands=True)
    turn = table.desk.turn.id
    assert table.refusal(c.Move("B", turn, Show())) == "not_your_turn"
    assert (give(table, Show()), give(table, Show()), table.desk.turn.id) == (["shown"], [], turn)
    table.answer("3")
    assert table.refusal(give, table, Show()) == "wrong_phase"
    assert playing().refusal(c.Move("A", 0, Show())) == Table().refusal(c.Ready("A", open=True)) == "forbidden"


def test_super_double_asks_the_landlord_whatever_the_peasants_said():
    table, plain = Table(super_double=True).deal(), Table(doubling=True).deal()
    table.answer(3, False, False), plain.answer(3)
    assert (table.desk.turn.kind, table.view()["turn"]["options"]) == ("double", [1, 2, 4])
    assert table.refusal(give, table, Double(3)) == plain.refusal(give, plain, Double(4)) == "illegal_bid"


def recorded(seed, **options):
    rng, table = Random(seed), Table(**options)
    for name in "ABC":
        table.do(c.Ready(name, entropy=f"{seed:x}", open=table.desk.options["open_hands"] and rng.random() < 0.2))
    while table.desk.hand:
        give(table, some_answer(table.view(table.on_turn), rng))
    return json.loads(json.dumps(record_of(table.steps[-1][1].before, 0)))


@pytest.mark.parametrize("bidding", ["points", "rob"])
def test_the_record_of_every_combination_of_modes_verifies(bidding):
    for seed, chosen in enumerate(product([False, True], repeat=len(MODES) + 1)):
        record = recorded(
            seed, bidding=bidding, cap=50 if chosen[-1] else None, **dict(zip(MODES, chosen, strict=False))
        )
        assert read_record(json.dumps(record).encode()) == record


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: record["result"].update(wild="3" if record["result"]["wild"] != "3" else "4"),
        lambda record: record["result"].update(open=[5, 5, 5] if 5 not in record["result"]["open"] else [1, 1, 1]),
        lambda record: record["result"].update(open=[2, 2, 2]),
        lambda record: record["result"].update(soft_bombs=9),
        lambda record: record["doubles"][0].update(factor=3),
        lambda record: record["options"].update(no_shuffle=False),
        lambda record: record["options"].update(cap=1),
        lambda record: record["moves"][0].update(combo={"kind": "rocket", "rank": "R", "length": 1}),
    ],
)
def test_a_record_that_lies_about_a_mode_is_refused(tamper):
    record = recorded(1, **dict.fromkeys(MODES, True))
    tamper(record)
    with pytest.raises(BadRecord):
        read_record(json.dumps(record).encode())
