"""Desks made from a DeskSpec, and the policies of those that play given deals."""

import json
from random import Random

import pytest

from landlord.desk import codec, views
from landlord.desk import commands as c
from landlord.desk.events import Finished
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Board, Player
from landlord.protocol.options import with_defaults
from landlord.records.build import record_of
from landlord.records.verify import BadRecord, read_record
from landlord.rules.deal import commitment, deal
from landlord.service.desks.random_parts import empty_desk
from tests.desk.table import TIMING, Table

LABEL = {"tournament": "t", "format": "live", "day": None, "of": 2, "round": 1, "rounds": 1, "desk": 1}
BOARDS = tuple(Board(f"b{number}" * 32, LABEL | {"number": number}) for number in (1, 2))
PEOPLE = tuple(Player(name, name) for name in "ABC")
ALONE = PEOPLE[0], Player("x", "Bot", "easy"), Player("y", "Bot", "easy")


def opened(players, policy="hosted", seed=1, absent=(), options=None, **fields):
    table, spec = Table(""), DeskSpec(players, with_defaults(**options or {}), policy, absent=absent, **fields)
    table.desk, table.online = empty_desk(spec, Random(seed), 0), set("ABC")
    table.do(c.Open(spec.players, spec.absent))
    return table


def solo(seed=1):
    return opened(ALONE, "solo_board", seed, boards=BOARDS[:1])


def live(**fields):
    return opened(PEOPLE, "live_board", boards=BOARDS, **fields)


def dealt(table, number=1):
    table.do(c.DealBoard(number))
    return table


def last_record(table):
    return next(record_of(step.before, at) for at, step in table.steps[::-1] if isinstance(step.event, Finished))


def test_the_specs_players_are_seated_in_order():
    table = opened((PEOPLE[0], ALONE[1], PEOPLE[2]), code="12345678")
    assert (table.names, table.seats("ready"), table.desk.private) == ("A*C", [False, True, False], True)


def test_desks_on_one_board_get_the_same_cards_and_ids_of_their_own():
    tables = [solo(seed) for seed in (1, 2)]
    assert tables[0].view("A")["commitment"] == commitment(BOARDS[0].seed)
    tables[0].do(c.Ready("A", entropy="abc"))
    tables[1].do(c.Ready("A"))
    assert tables[0].hand.held == tables[1].hand.held == deal(BOARDS[0].seed, ("", "", ""), 0).hands
    assert tables[0].desk.hand.id != tables[1].desk.hand.id


def test_a_board_that_all_pass_is_over_and_its_record_verifies():
    table = dealt(live(options={"wild": True}))
    assert table.answer(0, 0, 0) == ["bid", "bid", "bid", "finished"]
    result = table.view("A")["result"]
    assert (result["winner"], result["landlord"], result["scores"], result["wild"]) == (None, None, [0, 0, 0], None)
    record = read_record(json.dumps(last_record(table)).encode())
    del record["board"]
    with pytest.raises(BadRecord, match="before anyone is landlord"):
        read_record(json.dumps(record).encode())


def test_a_record_with_no_seed_yet_is_good_for_a_review_only():
    table = dealt(live())
    table.answer(3)
    table.wait(3_600_000)
    record = last_record(table)
    record["result"]["fairness"]["seed"] = None
    with pytest.raises(BadRecord, match="withheld"):
        read_record(json.dumps(record).encode())
    assert read_record(json.dumps(record).encode(), needs_seed=False) == record
    record["hands"][0][0] = record["hands"][1][0]
    with pytest.raises(BadRecord, match="one deck"):
        read_record(json.dumps(record).encode(), needs_seed=False)


def test_the_seed_is_withheld_and_an_outsider_sees_nothing_of_the_play():
    table = dealt(live()).rig("34", "4", "5")
    table.answer("3")
    assert [table.view()[key] for key in ("hand", "turn")] == [None, None]
    table.answer("", "", "4")
    assert (table.view()["result"], table.seats("total")) == (None, [0, 0, 0])
    sent = [table.view("A"), *(views.event_for(step, 0, TIMING, at) for at, step in table.steps)]
    assert table.view("A")["result"]["scores"] == [4, -2, -2]
    assert not any(board.seed in json.dumps(sent) for board in BOARDS)


def test_a_live_desk_deals_each_board_once_and_only_when_told():
    table = live().deal()
    assert (table.wait(3_600_000), table.do(c.DealBoard(2))) == ([], [])
    assert (table.do(c.DealBoard(1)), table.do(c.DealBoard(1))) == (["dealt"], [])
    table.answer(0, 0, 0)
    assert table.do(c.DealBoard(1)) == []
    assert (table.view("A")["board"]["number"], table.view("A")["boards_left"]) == (2, 1)
    dealt(table, 2).answer(0, 0, 0)
    assert (table.view("A")["board"]["number"], table.view("A")["boards_left"]) == (2, 0)
    assert codec.restore(codec.encode_snapshot(table.desk), 1, [])[0] == table.desk


def test_reserved_seats_are_kept_for_their_own_players():
    table = live(absent=("C",))
    table.do(c.Leave("B"))
    dealt(table).wait(60_000)
    assert (table.names, table.seats("gone"), table.desk.finished is None) == ("ABC", [False, True, True], False)
    assert table.refusal(table.sit, "D") == "not_found"
    table.sit("C")
    table.do(c.Revoke("A"))
    assert (table.refusal(table.sit, "A"), list(table.desk.occupants())) == ("forbidden", ["C"])


def test_someone_who_drops_at_a_live_desk_delays_nobody_beyond_the_clock():
    table = dealt(live())
    table.wait(TIMING.bid - 1000)
    table.drop(table.on_turn)
    assert table.wait(1000) == ["bid"]


def test_a_solo_desk_has_no_autoplay_plays_one_board_and_closes_when_its_player_leaves():
    table = solo().deal()
    assert table.refusal(c.Autoplay("A", True)) == "forbidden"
    table.wait(60_000)
    assert (table.view("A")["boards_left"], table.refusal(c.Ready("A"))) == (0, "wrong_phase")
    assert table.do(c.Leave("A")) == ["presence", "closed"]
