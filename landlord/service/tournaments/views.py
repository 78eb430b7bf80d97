"""What a viewer is shown of a tournament. Scores come only from a Ranking of the boards that they may see."""

import asyncio
from collections import Counter, defaultdict
from typing import NamedTuple

from landlord.desk import public
from landlord.desk.state import Board
from landlord.protocol import tournaments as shown
from landlord.protocol.wire import Player
from landlord.rules.deal import commitment
from landlord.service.tournaments.scoring import Ranking, rank
from landlord.service.tournaments.slices import slices
from landlord.store.tournaments import lists
from landlord.store.tournaments.entries import ENTERED
from landlord.store.tournaments.sheets import Entrant, Result, Sheet

NAMED = 6  # of those who are still playing


class Shown(NamedTuple):
    """The part of a view that all who may see the same boards share."""

    ranking: Ranking
    deals: list[shown.TournamentBoard]
    standings: list[shown.Standing]  # as many as anyone has asked for


class Views:
    """One sheet, for any number of viewers. Boards are played in order, so what a viewer may see is a count."""

    def __init__(self, sheet: Sheet, results: dict[str | None, list[Result]]) -> None:
        self.sheet, self._tournament, self._results = sheet, sheet.tournament, results
        self._playing = [entrant for entrant in sheet.entrants.values() if self._is_playing(entrant)]
        self._by_seen: dict[int, Shown] = {}
        self._working = asyncio.Lock()

    @classmethod
    async def of(cls, sheet: Sheet) -> "Views":
        results: dict[str | None, list[Result]] = defaultdict(list)
        async for some in slices(sheet.results):
            for result in some:
                results[result.player_id].append(result)
        return cls(sheet, results)

    async def view(self, viewer: str | None, desk_id: str | None, limit: int, now: int) -> shown.Tournament:
        t, sheet = self._tournament, self.sheet
        seen = max(t.closed, self._last(viewer) if viewer else 0)
        ranking, deals, standings = await self._shown(seen, limit)
        directing = viewer is not None and viewer == t.director_id
        own = sheet.entrants.get(viewer or "")
        shares = not own or own.state != "removed" or directing
        held = t.paused and t.stage == "between"
        return {
            **lists.base(t, len(ranking.order)),
            "director": public.player(sheet.director) if sheet.director else None,
            "directing": directing,
            "options": t.options,
            "admit": t.admit,
            "invite": t.invite if shares else None,
            "code": t.code if shares else None,
            "message": t.message,
            "ms_left": None if t.status == "ended" else max(0, t.ends_at - now),
            "round": t.round,
            "board": t.board,
            "stage": t.stage,
            "stage_ms_left": None if t.due_at is None or held else max(0, t.due_at - now),
            "paused": t.paused,
            "desks_playing": len({entrant.desk for entrant in self._playing}),
            "still_playing": [public.player(entrant.player) for entrant in self._playing[:NAMED]],
            "deals": deals,
            "standings": standings[:limit],
            "pending": self._people("pending") if directing else [],
            "removed": self._people("removed") if directing else [],
            "you": self._own(ranking, own, desk_id) if own else None,
        }

    async def _shown(self, seen: int, limit: int) -> Shown:
        async with self._working:
            if seen not in self._by_seen:
                ranking = await rank(self.sheet, seen)
                self._by_seen[seen] = Shown(ranking, [self._deal(ranking, board) for board in self.sheet.deals], [])
            ranking, _, standings = self._by_seen[seen]
            async for some in slices(ranking.order[len(standings) : limit], cost=4 + seen):
                standings += [self._standing(ranking, self.sheet.entrants[each]) for each in some]
        return self._by_seen[seen]

    def _deal(self, ranking: Ranking, board: Board) -> shown.TournamentBoard:
        number, seen = board.label["number"], ranking.seen
        closed, fields = number <= self._tournament.closed, [ranking.fields.get((number, seat)) for seat in range(3)]
        deal: shown.TournamentBoard = {
            "commitment": commitment(board.seed),
            "closed": closed,
            "seed": board.seed if closed else None,
            "visible": number <= seen,
            "field": [_counted(field or Counter()) for field in fields] if number <= seen else None,
            "reference": None,
        }
        if any(fields):
            hand_id, landlord, scores = self.sheet.references[number]
            percents = [ranking.percent(number, seat, scores[seat]) if fields[seat] else None for seat in range(3)]
            deal["reference"] = {"hand": hand_id, "landlord": landlord, "scores": scores, "percents": percents}
        return deal

    def _standing(self, ranking: Ranking, entrant: Entrant) -> shown.Standing:
        player_id = entrant.player.id
        results = self._results.get(player_id, ())
        boards: list[shown.BoardResult | None] = [None] * self._tournament.total
        for board, seat, score, _, hand, landlord in results:
            if board > ranking.seen:
                break
            percent = ranking.percent(board, seat, score)
            boards[board - 1] = {"hand": hand, "seat": seat, "score": score, "percent": percent, "landlord": landlord}
        return {
            "player": public.player(entrant.player),
            "place": ranking.place(player_id),
            "percent": ranking.mean(player_id),
            "boards": boards,
            "played": len(results),
            "state": entrant.state,
            "desk": entrant.desk if self._tournament.stage not in (None, "between") else None,
            "playing": self._is_playing(entrant),
        }

    def _own(self, ranking: Ranking, own: Entrant, desk_id: str | None) -> shown.OwnEntry:
        t, last = self._tournament, self._last(own.player.id)
        return {
            "state": own.state,
            "next": last + 1 if t.format == "solo" and t.status != "ended" and last < t.total else None,
            "desk": desk_id,
            "listed": own.listed,
            "standing": self._standing(ranking, own) if own.state in ENTERED else None,
        }

    def _last(self, player_id: str) -> int:
        """The last board that they have finished, or 0."""
        results = self._results.get(player_id)
        return results[-1].board if results else 0

    def _is_playing(self, entrant: Entrant) -> bool:
        t = self._tournament
        return t.stage == "playing" and entrant.desk is not None and self._last(entrant.player.id) < t.board

    def _people(self, state: shown.EntryState) -> list[Player]:
        return [public.player(entrant.player) for entrant in self.sheet.entrants.values() if entrant.state == state]


def _counted(field: Counter[int]) -> list[shown.ScoreCount]:
    return [{"score": score, "count": count} for score, count in sorted(field.items(), reverse=True)]
