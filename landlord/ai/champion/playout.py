"""Rollouts: the policy plays every seat of a world, which is a table together with one possible deal."""

from collections.abc import Sequence

from landlord.ai.champion.network import best_actions
from landlord.ai.table import Seats, Table

World = tuple[Table, Seats]


def play_on(worlds: Sequence[World], decisions: int) -> list[Table]:
    """Each table after `decisions` more decisions. A forced move is played without counting as one."""
    deals = [deal for _, deal in worlds]
    tables = [skip_forced(table, deal) for table, deal in worlds]
    rows: Sequence[int] = range(len(worlds))
    for _ in range(decisions):
        rows = [row for row in rows if not tables[row].over]
        seats = {row: (tables[row], deals[row][tables[row].turn]) for row in rows}
        distinct = list(dict.fromkeys(seats.values()))  # Worlds that look the same to a seat share one decision.
        after = {seat: seat[0].after(action) for seat, action in zip(distinct, best_actions(distinct), strict=True)}
        for row, seat in seats.items():
            tables[row] = skip_forced(after[seat], deals[row])
    return tables


def skip_forced(table: Table, deal: Seats) -> Table:
    while not table.over and len(legal := table.legal(deal[table.turn])) == 1:
        table = table.after(legal[0])
    return table
