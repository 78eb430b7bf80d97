"""The invariants of a tournament. What is closed, and who has finished what, is worked out here from the desks."""

import orjson
import pytest

from landlord.desk.views import state_for
from landlord.records.verify import BadRecord, verify
from landlord.store import hands
from landlord.store.tournaments import lists, rows
from tests.simulation.referee import Referee
from tests.simulation.sql import transaction
from tests.support import duplicate


class BoardReferee(Referee):
    def __init__(self, world):
        super().__init__(world)
        self.records = []  # of the hands that count
        self.dealt = {}  # the hand's id, by player and board
        self.finished = {}  # the boards, by player
        self.begun = set()  # the boards that some desk has been given
        self.ended, self.message = False, None

    def read(self, work, *arguments):
        return transaction(self.world.sql, lambda connection: work(connection, *arguments))

    def is_closed(self, number):
        """By the rules. The server may close a board later than this, but never sooner."""
        self.ended = self.ended or self.read(rows.find, self.world.tournament.id).status == "ended"
        if self.ended or self.world.tournament.format == "solo":
            return self.ended
        awaited = {board.label["number"] for desk in self.live_desks() for board in desk.boards}
        return number in self.begun - awaited

    def stored(self, write):
        desk, before = write.desk, self.desks.get(write.desk.id)
        self.begun.update(board.label["number"] for board in desk.boards)
        if desk.hand and desk.hand.board:
            for _, seat in desk.people():
                if self.dealt.setdefault((seat.player.id, desk.hand.board["number"]), desk.hand.id) != desk.hand.id:
                    self.fail("a board was dealt to a player twice", seat.player.id, desk.hand.board)
        elif before and before.hand and not write.finished:  # An admin has voided it.
            self.dealt = {key: hand for key, hand in self.dealt.items() if hand != before.hand.id}
        super().stored(write)

    def _check_record(self, record, before, desk):
        if "board" not in record:
            return super()._check_record(record, before, desk)
        if record["id"] in self.hands:
            self.fail("a hand was scored twice", record["id"])
        self.hands.add(record["id"])
        try:
            verify(record)
        except BadRecord as error:
            self.fail("a record does not verify", error)
        if self.read(rows.find, self.world.tournament.id).status != "ended":
            self.world.tally[f"{record['board']['format']} boards"] += 1
            self.records.append(record)
            for player in record["players"]:
                self.finished.setdefault(player["id"], set()).add(record["board"]["number"])

    def published(self, desk, is_answer=False):
        if not desk.policy.sealed:
            super().published(desk, is_answer)

    def overheard(self, tab, name, body):
        """Any message on its way to a tab."""
        desk = self.desks.get(body.get("desk"))
        if desk and desk.policy.sealed and name not in ("hello", "desk:gone"):
            own = [seat.player.id for each in self.history[desk.id][:1] for _, seat in each.people()]
            if tab.person.id not in own:
                self.fail("an early look: at another's desk", name, body)
            if name == "desk:chat" and body["player"]["id"] not in own:
                self.fail("an early look: chat from another desk", body)
        if name == "tournament:message":
            self.world.tally["director's messages"] += 1
        if desk and desk.policy.sealed:
            self._check_seeds(orjson.dumps(body).decode(), name)

    def written(self):
        """The tournament may have changed."""
        now = self.read(rows.find, self.world.tournament.id)
        if now.message != self.message:
            self.message = now.message
            if not all(self.is_closed(number) for player, number in self.dealt if player == now.director_id):
                self.fail("an early look: the director spoke after seeing an open board")

    def try_every_door(self, viewer):
        """Asks storage for all that the routes would give this player, or with None, anyone at all."""
        stored = self.read(lambda connection: list(connection.exec_driver_sql("SELECT id FROM hands").scalars()))
        told = [self.read(hands.record, hand, viewer) for hand in self.world.rng.sample(stored, min(4, len(stored)))]
        if viewer:
            told += map(orjson.loads, self.read(hands.records_after, 0, 100, viewer)[1])
            told += [hand for _, hand in self.read(hands.history, viewer, hands.NEWEST, 100)]
            for summary in self.read(lists.everything, viewer):
                if summary["percent"] is not None and not self.is_closed(self.world.tournament.total):
                    self.fail("an early look: a list", summary)
        else:
            told += map(orjson.loads, self.read(hands.records_after, 0, 100)[1])
            for desk in self.live_desks():
                state = state_for(desk, None, self.world.life.timing, 0)
                if desk.policy.sealed and (state["hand"] or state["result"] or any(s["total"] for s in state["seats"])):
                    self.fail("an early look: an admin's view", state)
        for each in filter(None, told):
            if each.get("board") and not self._may_see(viewer, each["board"]["number"]):
                self.fail("an early look: a record", viewer, each)
        self._check_seeds(orjson.dumps(told).decode(), "a record")
        self.world.tally["doors tried"] += len(told)

    def viewed(self, viewer, view):
        self._check_seeds(orjson.dumps(view).decode(), "the tournament's page")
        own = view["you"] and view["you"]["standing"]
        standings = [*view["standings"], *([own] if own else [])]
        for at, deal in enumerate(view["deals"]):
            shown = deal["reference"] or deal["field"] or any(row["boards"][at] for row in standings)
            if shown and not self._may_see(viewer, at + 1):
                self.fail("an early look: the standings", viewer, at + 1)
            self.world.tally["boards withheld from a page"] += not shown and at + 1 in self.begun
        for row in standings:  # A total or a place would give a hidden board away.
            mean = sum(board["percent"] for board in row["boards"] if board) / len(view["deals"])
            ahead = sum(other["percent"] > row["percent"] for other in view["standings"])
            if row["percent"] != pytest.approx(mean) or row["place"] != ahead + 1:
                self.fail("an early look: a total", viewer, row)

    def check_final(self, view):
        references = [self.read(hands.record, deal["reference"]["hand"]) for deal in view["deals"] if deal["reference"]]
        found = {row["player"]["id"]: (row["place"], row["percent"]) for row in view["standings"]}
        commitments = [deal["commitment"] for deal in view["deals"]]
        expected = duplicate.standings(list(found), commitments, self.records + references)
        if found != {player: (place, pytest.approx(float(mean))) for player, (place, mean, _) in expected.items()}:
            self.fail("the standings differ from the records", found, expected)

    def _may_see(self, viewer, number):
        return number in self.finished.get(viewer, ()) or self.is_closed(number)

    def _check_seeds(self, text, where):
        for board in self.world.deals:
            if board.seed in text and not self.is_closed(board.label["number"]):
                self.fail(f"an early look: the seed, in {where}", text)
