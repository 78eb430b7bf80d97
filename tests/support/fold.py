"""A viewer's State, kept from events as docs/protocol.md describes, with none of the server's code."""

import orjson

REPLACED = {"seq", "turn", "host", "acting_host", "match", "commitment", "options"}
REPLACED |= {"invite", "code", "kept_out", "played_by", "queue", "board", "boards_left"}


def deepcopy(value):
    return orjson.loads(orjson.dumps(value))


def fold(state, event):
    """Bring `state` up to `event`, in place."""
    assert event["seq"] == state["seq"] + 1, f"seq {event['seq']} came after {state['seq']}"
    event = deepcopy(event)
    seats, hand = state["seats"], state["hand"]

    def pick(*fields):
        return {field: event[field] for field in fields}

    state.update(pick(*REPLACED & event.keys()))
    match event["type"]:
        case "seated":
            fresh = {"online": True, "stand_in": False, "gone": False, "count": 0, "cards": None}
            seats[event["seat"]] = {**pick("player", "ready", "total"), **fresh}
        case "left":
            seats[event["seat"]] = None
        case "ready":
            seats[event["seat"]].update(pick("ready"))
        case "renamed":
            seats[event["seat"]].update(pick("player"))
        case "presence":
            seats[event["seat"]].update(pick("online", "stand_in", "gone"))
        case "dealt":
            unknown = dict.fromkeys(["landlord", "kitty", "stake", "wild"])
            state["hand"] = {
                "id": event["hand"],
                **pick("cards", "open"),
                "bids": [],
                "doubles": [],
                "moves": [],
                **unknown,
            }
            state["phase"] = "bid"
            for seat, shown in zip(seats, event["open_cards"], strict=True):
                seat.update(ready=False, count=17, cards=shown)
        case "bid":
            hand["bids"].append(pick("seat", "value", "by"))
        case "landlord":
            hand.update(pick("kitty", "stake", "wild"), landlord=event["seat"])
            if shown := seats[event["seat"]]["cards"]:
                shown[:] = sorted(
                    shown + event["kitty"], key=lambda card: ("3456789TJQKA2BR".index(card[0]), "SHDCJ".index(card[1]))
                )
            seats[event["seat"]]["count"] += 3
            if event["seat"] == state["you"]:
                hand["cards"] += event["kitty"]
        case "doubled":
            hand["doubles"].append(pick("seat", "double", "factor", "by"))
        case "shown":
            hand["open"], seats[event["seat"]]["cards"] = event["open"], event["cards"]
        case "played":
            hand["moves"].append(pick("seat", "cards", "combo", "by"))
            hand["cards"] = [card for card in hand["cards"] if card not in event["cards"]]
            seats[event["seat"]].update(pick("count"))
            if shown := seats[event["seat"]]["cards"]:
                shown[:] = [card for card in shown if card not in event["cards"]]
        case "finished" | "voided":
            state.update(phase="wait", hand=None, turn=None, result=event.get("result", state["result"]))
            for index, seat in enumerate(seats):
                seat.update(ready=seat["player"]["bot"], count=0, cards=None)
                seat["total"] += event["result"]["scores"][index] if "result" in event else 0
        case "closed":
            state.update(seats=[None] * 3, host=None, acting_host=None, queue=[])
    if state["turn"] and state["turn"]["kind"] == "play":
        state["phase"] = "play"


def comparable(state):
    """A State less its clocks and its count of watchers, with the viewer's cards in one order."""
    plain = {key: deepcopy(value) for key, value in state.items() if key not in ("waits", "watchers")}
    if plain["turn"]:
        del plain["turn"]["ms_left"]
    if plain["hand"]:
        plain["hand"]["cards"].sort()
    return plain


def known_part(new, old):
    """`new`, less any fields that a later release has added."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: known_part(new[key], old[key]) for key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(known_part, new, old))
    return new
