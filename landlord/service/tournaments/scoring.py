"""Percents and places, from the results of a tournament's first boards."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from math import lcm

from landlord.store.tournaments.sheets import Result, Sheet


class Ranking:
    """It is given only the first `seen` boards, so nothing that it says can depend on a later one."""

    def __init__(self, sheet: Sheet, seen: int) -> None:
        self.fields: dict[tuple[int, int], list[int]] = defaultdict(list)  # sorted scores, by board and seat
        self.results: dict[str | None, list[Result]] = defaultdict(list)
        for result in sheet.results:
            if result.board <= seen:
                self.fields[result.board, result.seat].append(result.score)
                self.results[result.player_id].append(result)
        for (board, seat), field in self.fields.items():
            field.append(sheet.references[board].scores[seat])
            field.sort()
        # Totals are whole numbers of one common unit, so that equal means share a place whatever floats would say.
        whole = lcm(*(2 * (len(field) - 1) for field in self.fields.values()))
        self._most = whole * sheet.tournament.total
        shares = {
            (board, seat, score): self._share(board, seat, score, whole)
            for (board, seat), field in self.fields.items()
            for score in set(field)
        }
        self._totals = {
            player: sum(shares[each.board, each.seat, each.score] for each in self.results.get(player, ()))
            for player in sheet.entrants
        }
        listed = [player for player, entrant in sheet.entrants.items() if entrant.listed]
        self.order = sorted(listed, key=lambda player: -self._totals[player])
        self._ladder = [-self._totals[player] for player in self.order]

    def place(self, player_id: str) -> int:
        """Among those who are listed. Anyone else gets the place that they would take."""
        return 1 + bisect_left(self._ladder, -self._totals[player_id])

    def mean(self, player_id: str) -> float:
        return 100 * self._totals[player_id] / self._most

    def percent(self, board: int, seat: int, score: int) -> float:
        whole = 2 * (len(self.fields[board, seat]) - 1)
        return 100 * self._share(board, seat, score, whole) / whole

    def _share(self, board: int, seat: int, score: int, whole: int) -> int:
        """The part of `whole` that the score earns: two halves for each other that it beats, and one for a tie."""
        field = self.fields[board, seat]
        halves = bisect_left(field, score) + bisect_right(field, score) - 1
        return halves * whole // (2 * (len(field) - 1))
