"""The invariants. The referee knows what storage holds, and judges all that the server says and keeps by that."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import chain
from operator import attrgetter

import orjson
from msgspec.structs import replace

from landlord.desk import codec
from landlord.desk.absence import ONLINE, STAND_IN
from landlord.desk.apply import apply
from landlord.desk.views import state_for
from landlord.records.verify import BadRecord, verify
from landlord.rules.answers import Show
from landlord.rules.cards import DECK

CARD = re.compile(r'"([3-9TJQKA2][SHDC]|[BR]J)"')
WILD_RANK = re.compile(r'"wild":"')
WHOLE_DECK = sorted(DECK)


class Referee:
    def __init__(self, world):
        self.world, self.fail = world, world.fail
        self.desks, self.history = {}, defaultdict(list)  # Each desk after its last write, and after every write.
        self.versions, self.hands, self.moves, self.results = {}, set(), {}, {}

    def live_desks(self):
        return [self.desks[desk_id] for desk_id in self.world.disk.journal]

    def stored(self, write):
        desk, before = write.desk, self.desks.get(write.desk.id)
        if write.version != self.versions.get(desk.id, 0) + 1:
            return self.fail("a write does not follow the last one stored", desk)
        if self._read_back(write, before) != desk:
            self.fail("the journal replays to another state", desk)
        self.desks[desk.id], self.versions[desk.id] = desk, write.version
        self.history[desk.id].append(desk)
        if hand := desk.hand and desk.hand.state:
            played = [move.answer.cards for move in hand.moves]
            if sorted(chain(*hand.held, *played, hand.kitty if hand.landlord is None else ())) != WHOLE_DECK:
                self.fail("the cards are not the 54 of the deck", hand)
        if before and before.turn and (seat := desk.seats[before.turn.seat]) and seat.accepted:
            self.moves[desk.id, seat.accepted.turn] = seat.player.id, seat.accepted.answer
        if write.finished:
            self._check_record(write.finished.record, before, desk)
        if write.seats is not None or not before or before.seats != desk.seats:
            self._check_seat_rows(desk)

    def heard(self, tab, name, body):
        """A State or an event is on its way to a tab."""
        desk = self.desks.get(body["desk"])
        if desk is None or body["seq"] > desk.seq:
            return self.fail("something was heard before it was stored", name, body)
        if (result := body.get("result")) and result["hand"] not in self.hands:
            self.fail("a result was sent of a hand that is not stored", body)
        history = self.history[desk.id]
        desk = history[bisect_left(history, body["seq"], key=attrgetter("seq"))]
        text = orjson.dumps({**body, "result": None} if result else body).decode()
        if desk.seed in text or (result and result["fairness"]["seed"] == desk.seed):
            self.fail("something hidden was sent: the seed", body)
        hand = desk.hand
        others = [index for index, seat in enumerate(desk.seats) if seat and seat.player.id != tab.person.id]
        for index in others:
            if (entropy := hand.entropy[index] if hand else desk.seats[index].entropy) and entropy in text:
                self.fail("something hidden was sent: another's entropy", body)
        if hand and hand.state.landlord is None and WILD_RANK.search(text):
            self.fail("something hidden was sent: the wild rank", body)
        if hand and (shown := set(CARD.findall(text))):
            hand = hand.state
            held, kitty = (
                shown.intersection(chain(*[hand.held[index] for index in others if hand.opened[index] == 1])),
                shown & set(hand.kitty),
            )
            if hidden := held | kitty if hand.landlord is None else held - kitty:
                self.fail("something hidden was sent: a card", hidden, body)

    def acknowledged(self, tab, desk_id, move):
        if self.moves.get((desk_id, move.turn)) != (move.player, move.answer):
            self.fail("an acknowledged move is not stored", move)
        if (
            not tab.closed
            and tab.state
            and (turn := tab.state["turn"])
            and turn["id"] == move.turn
            and not isinstance(move.answer, Show)
        ):
            self.fail("a move was acknowledged before its event was sent", move)

    def published(self, desk, is_answer=False):
        """Each tab's fold equals its view, and each tab of a seated player follows the desk."""
        occupants, view = desk.occupants(), None
        # A step that is just a play adds one move to a list that was equal before, so its end is enough.
        skipped = max(0, len(desk.hand.state.moves) - 3) if desk.hand and is_answer else 0
        for tab in self.world.life.tabs:
            you, state = occupants.get(tab.person.id), tab.state
            if not state or state["desk"] != desk.id:
                if you is not None and tab.greeted:
                    self.fail("a seated player's tab does not follow the desk", tab.person.id, desk)
                continue
            view = view or self._watchers_view(desk, skipped)
            view.update(you=you, invite=None if you is None else desk.invite, code=None if you is None else desk.code)
            kept_out = [] if you is None else [each.player for each in desk.removals if each.player.id in desk.kept_out]
            view["kept_out"] = [{"id": player.id, "name": player.name, "bot": False} for player in kept_out]
            if desk.hand:
                view["hand"]["cards"] = [] if you is None else sorted(desk.hand.state.held[you])
            if skipped and state["hand"]:
                state = {**state, "hand": {**state["hand"], "moves": state["hand"]["moves"][skipped:]}}
            if desk.closed or _timeless(state) != view:
                differences = {key: (state[key], view[key]) for key in view if state[key] != view[key]}
                self.fail("a fold differs from its view", differences)

    def at_rest(self):
        """With no write under way, memory equals storage, and the offline list names just those with no tab."""
        life, seats = self.world.life, self.world.disk.seats
        if {key: runner.desk for key, runner in life.desks.runners.items()} != {d.id: d for d in self.live_desks()}:
            self.fail("memory differs from storage")
        playing = [seat for desk in self.live_desks() if desk.hand for seat in desk.seats if seat]
        counted = Counter(desk.phase for desk in self.live_desks()), sum(seat.absence in STAND_IN for seat in playing)
        if (life.desks.census.phases, life.desks.census.stand_ins) != counted:
            self.fail("the census differs from storage")
        if life.desks.seats != {player: row.desk_id for player, row in seats.items()}:
            self.fail("the seat index differs from storage", life.desks.seats, seats)
        if not life.connecting:
            self._check_offline_list()

    def cluster_at_rest(self):
        """Each desk runs on its owner alone, and every tab has caught up with it."""
        world = self.world
        running = [
            (key, each.node.own_id, runner.desk)
            for each in world.processes
            for key, runner in each.manager.runners.items()
        ]
        stored = [(desk.id, world.tables.owners.get(desk.id, ""), desk) for desk in self.live_desks()]
        if sorted(running) != sorted(stored):
            self.fail("the desks do not run on their owners", [row[:2] for row in running], [row[:2] for row in stored])
        for desk in self.live_desks():
            self.published(desk)
        if any(tab.state and tab.state["desk"] not in world.disk.journal for tab in world.tabs):
            self.fail("a tab follows a desk that has closed")
        self._check_offline_list()

    def _check_offline_list(self):
        online = {tab.person.id for tab in self.world.life.tabs}
        if wrong := [row for player, row in self.world.disk.seats.items() if row.offline == (player in online)]:
            self.fail("the offline list differs from the connections", wrong)

    def nothing_left(self):
        life, disk = self.world.life, self.world.disk
        holders = {"desks": life.desks, "journal": life.desks.journal, "hub": life.hub, "disk": disk}
        holders |= {"matchmaker": life.matchmaker, "tasks": life.desks.tasks, "recovery": life.desks.recovery}
        for owner, holder in holders.items():
            for name, value in vars(holder).items():
                if isinstance(value, dict | list | set) and value and name != "_options":
                    self.fail("something is left after everyone has gone", f"{owner}.{name}", value)

    def _watchers_view(self, desk, skipped):
        """With the result taken from the stored record."""
        if hand := desk.hand:
            bidding = len(hand.stamps) - len(hand.state.moves)
            stamps = hand.stamps[:bidding] + hand.stamps[bidding + skipped :]
            hand = replace(hand, state=replace(hand.state, moves=hand.state.moves[skipped:]), stamps=stamps)
        view = state_for(replace(desk, hand=hand, finished=None), None, self.world.life.timing, 0)
        return _timeless({**view, "result": self.results.get(desk.id)})

    def _read_back(self, write, desk):
        if write.is_snapshot:
            return codec.restore(write.body, write.version, [])[0]
        at, events = codec.decode_entry(write.body)
        for event in events:
            desk = apply(desk, event, at)
        return desk

    def _check_record(self, record, before, desk):
        scores = record["result"]["scores"]
        if record["id"] in self.hands:
            self.fail("a hand was scored twice", record["id"])
        self.hands.add(record["id"])
        self.results[desk.id] = record["result"]
        if sum(scores) or not all(scores):
            self.fail("the scores do not sum to zero", scores)
        for player, score in zip(record["players"], scores, strict=True):
            if not player["bot"] and desk.totals[player["id"]] != before.totals.get(player["id"], 0) + score:
                self.fail("a total is not the sum of its scores", desk.totals)
        try:
            verify(record)
        except BadRecord as error:
            self.fail("a record does not verify", error)

    def _check_seat_rows(self, desk):
        rows = self.world.disk.seats.values()
        listed = {row.player_id: (row.seat, row.offline) for row in rows if row.desk_id == desk.id}
        seated = [
            (seat.player.id, (index, seat.absence not in ONLINE))
            for index, seat in desk.people()
            if seat.absence != "gone"
        ]
        if listed != dict(seated):
            self.fail("the offline list differs from the seats", listed, seated)
        if len({seat.player.id for _, seat in desk.people()}) < len(list(desk.people())):
            self.fail("a player has two seats", desk)


def _timeless(state):
    state["waits"] = state["watchers"] = None
    if state["turn"]:
        state["turn"]["ms_left"] = None
    if state["hand"]:
        state["hand"]["cards"].sort()
    return state
