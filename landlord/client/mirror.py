"""A desk's State, kept up to date from its events."""

from typing import cast

from landlord.protocol.wire import DeskEvent, State
from landlord.rules.cards import sort_cards

# An event that has one of these fields gives the State's new value of it.
REPLACED = frozenset(
    [
        "host",
        "acting_host",
        "invite",
        "code",
        "kept_out",
        "options",
        "match",
        "commitment",
        "turn",
        "result",
        "played_by",
        "waits",
        "queue",
        "board",
        "boards_left",
    ]
)


class Mirror:
    def __init__(self) -> None:
        self.view: State | None = None
        self._early: dict[int, DeskEvent] = {}

    @property
    def behind(self) -> bool:
        """Whether an event is missing, so that only a fresh state can bring the view up to date."""
        return bool(self._early)

    def take_state(self, state: State) -> None:
        self.view = state
        early, self._early = self._early, {}
        for seq in sorted(early):
            self.take_event(early[seq])

    def take_event(self, event: DeskEvent) -> None:
        view = self.view
        if view is None or event["desk"] != view["desk"] or event["seq"] <= view["seq"]:
            return
        self._early[event["seq"]] = event
        while following := self._early.pop(view["seq"] + 1, None):
            view["seq"] = following["seq"]
            _fold_seats(view, following)
            _fold_hand(view, following)


def _fold_seats(view: State, event: DeskEvent) -> None:
    seats = view["seats"]
    view.update(cast(State, {key: value for key, value in event.items() if key in REPLACED}))
    if event["type"] == "seated":
        seats[event["seat"]] = {
            "player": event["player"],
            "ready": event["ready"],
            "online": True,
            "stand_in": False,
            "gone": False,
            "count": 0,
            "total": event["total"],
            "cards": None,
        }
    elif event["type"] == "left":
        seats[event["seat"]] = None
    elif event["type"] == "ready" and (seat := seats[event["seat"]]):
        seat["ready"] = event["ready"]
    elif event["type"] == "presence" and (seat := seats[event["seat"]]):
        seat["online"], seat["stand_in"], seat["gone"] = event["online"], event["stand_in"], event["gone"]
    elif event["type"] == "renamed" and (seat := seats[event["seat"]]):
        seat["player"] = event["player"]
    elif event["type"] in ("options", "finished", "voided"):
        _back_to_waiting(view)
    if event["type"] == "finished":
        for seat, points in zip(seats, event["result"]["scores"], strict=True):
            if seat:
                seat["total"] += points


def _back_to_waiting(view: State) -> None:
    view["phase"], view["hand"], view["turn"] = "wait", None, None
    for seat in filter(None, view["seats"]):
        seat["ready"], seat["count"], seat["cards"] = seat["player"]["bot"], 0, None


def _fold_hand(view: State, event: DeskEvent) -> None:
    hand = view["hand"]
    if event["type"] == "dealt":
        view["phase"] = "bid"
        view["waits"] = {"idle": [None, None, None], "bots": None, "deal": None}
        view["hand"] = {
            "id": event["hand"],
            "cards": event["cards"],
            "bids": [],
            "doubles": [],
            "landlord": None,
            "kitty": None,
            "stake": None,
            "wild": None,
            "open": event["open"],
            "moves": [],
        }
        for dealt, shown in zip(filter(None, view["seats"]), event["open_cards"], strict=True):
            dealt["ready"], dealt["count"], dealt["cards"] = False, 17, shown
    elif hand and event["type"] == "bid":
        hand["bids"].append({"seat": event["seat"], "value": event["value"], "by": event["by"]})
    elif hand and event["type"] == "landlord" and (seat := view["seats"][event["seat"]]):
        hand["landlord"], hand["kitty"], hand["stake"] = event["seat"], event["kitty"], event["stake"]
        hand["wild"] = event["wild"]
        seat["count"] += len(event["kitty"])
        seat["cards"] = seat["cards"] and list(sort_cards(seat["cards"] + event["kitty"]))
        if event["seat"] == view["you"]:
            hand["cards"] = list(sort_cards(hand["cards"] + event["kitty"]))
    elif hand and event["type"] == "doubled":
        hand["doubles"].append(
            {"seat": event["seat"], "double": event["double"], "factor": event["factor"], "by": event["by"]}
        )
    elif hand and event["type"] == "shown" and (seat := view["seats"][event["seat"]]):
        hand["open"], seat["cards"] = event["open"], event["cards"]
    elif hand and event["type"] == "played" and (seat := view["seats"][event["seat"]]):
        cards = event["cards"]
        hand["moves"].append({"seat": event["seat"], "cards": cards, "combo": event["combo"], "by": event["by"]})
        hand["cards"] = [card for card in hand["cards"] if card not in cards]
        seat["count"] = event["count"]
        seat["cards"] = seat["cards"] and [card for card in seat["cards"] if card not in cards]
    if view["turn"] and view["turn"]["kind"] == "play":
        view["phase"] = "play"
