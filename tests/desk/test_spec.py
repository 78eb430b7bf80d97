"""Desks made from a DeskSpec."""

from random import Random

from landlord.desk import commands as c
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from landlord.rules.deal import commitment, deal
from landlord.service.desks.random_parts import empty_desk
from tests.desk.table import Table

BOARD = "b0" * 32
PLAYERS = Player("A", "A"), Player("bot", "Bot", "easy"), Player("C", "C")


def opened(seed, **fields):
    table, spec = Table(""), DeskSpec(PLAYERS, with_defaults(), **fields)
    table.desk = empty_desk(spec, Random(seed), 0)
    table.do(c.Open(spec.players))
    return table


def test_the_specs_players_are_seated_in_order():
    table = opened(1, code="12345678")
    assert (table.names, table.seats("ready"), table.desk.private) == ("A*C", [False, True, False], True)


def test_desks_on_one_board_get_the_same_cards_and_ids_of_their_own():
    tables = [opened(seed, boards=(BOARD,)) for seed in (1, 2)]
    tables[0].do(c.Ready("A", entropy="abc"))
    for table in tables:
        assert table.view()["commitment"] == commitment(BOARD)
        assert table.deal().hand.held == deal(BOARD, ("", "", ""), 0).hands
    assert tables[0].desk.hand.id != tables[1].desk.hand.id


def test_the_seeds_are_fresh_once_the_boards_are_played():
    table = opened(1, boards=(BOARD,))
    table.deal().rig("3", "4", "5").answer("3")
    assert table.view()["result"]["fairness"]["seed"] == BOARD
    assert table.deal().desk.hand.seed != BOARD
