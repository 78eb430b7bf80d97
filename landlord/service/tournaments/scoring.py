"""Percents and places, from the results of a tournament's first boards."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import lcm

from landlord.service.tournaments.slices import slices
from landlord.store.tournaments.sheets import Sheet

Fields = dict[tuple[int, int], Counter[int]]  # how many have each score, by board and seat


@dataclass(frozen=True)
class Ranking:
    """Shares are whole numbers of one common unit, so that equal means share a place whatever floats would say."""

    seen: int
    fields: Fields
    order: list[str]  # of those who are listed, best first
    _whole: int  # the share that beats a whole field
    _boards: int
    _shares: dict[tuple[int, int, int], int]  # by board, seat and score
    _totals: dict[str | None, int]

    def place(self, player_id: str) -> int:
        """Among those who are listed. Anyone else gets the place that they would take."""
        return 1 + bisect_left(self.order, -self._totals[player_id], key=lambda each: -self._totals[each])

    def mean(self, player_id: str) -> float:
        return 100 * self._totals[player_id] / (self._whole * self._boards)

    def percent(self, board: int, seat: int, score: int) -> float:
        return 100 * self._shares[board, seat, score] / self._whole


async def rank(sheet: Sheet, seen: int) -> Ranking:
    """It counts only the first `seen` boards, so nothing that it says can depend on a later one."""
    results = sheet.results[: sheet.results_through(seen)]
    counts = Counter[tuple[int, int, int]]()
    async for some in slices(results):
        counts.update(result[:3] for result in some)
    fields: Fields = defaultdict(Counter)
    for (board, seat, score), count in counts.items():
        fields[board, seat][score] = count
    for (board, seat), field in fields.items():
        field[sheet.references[board].scores[seat]] += 1
    whole = lcm(*(2 * (field.total() - 1) for field in fields.values()))
    shares = {}
    for (board, seat), field in fields.items():
        half, beaten = whole // (2 * (field.total() - 1)), 0
        for score, count in sorted(field.items()):  # Two halves for each other that it beats, and one for a tie.
            shares[board, seat, score] = half * (2 * beaten + count - 1)
            beaten += count
    totals: dict[str | None, int] = defaultdict(int)
    async for some in slices(results):
        for board, seat, score, player_id, _, _ in some:
            totals[player_id] += shares[board, seat, score]
    listed = [player_id for player_id, entrant in sheet.entrants.items() if entrant.listed]
    order = sorted(listed, key=totals.__getitem__, reverse=True)
    return Ranking(seen, dict(fields), order, whole, sheet.tournament.total, shares, totals)
