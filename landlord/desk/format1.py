"""Turns the JSON of a snapshot or a journal entry of format 1 into that of format 2."""

from typing import Any

from landlord.protocol.options import with_defaults

Json = dict[str, Any]


def upgrade_snapshot(desk: Json) -> Json:
    options = desk["options"] = _options(desk["options"])
    desk["policy_name"] = "quick" if desk.pop("quick") else "hosted"
    for key in ("hand", "finished"):
        desk[key] = desk[key] and _hand(desk[key], options)
    for seat in desk["seats"]:
        if seat and (accepted := seat["accepted"]):
            seat["accepted"] = {"turn": accepted["turn"], "answer": _answer(accepted["answer"])}
    if desk["match"] and not desk["match"]["over"]:
        desk["match"]["players"] = [seat["player"] for seat in desk["seats"]]
    return desk


def upgrade_entry(entry: list[Any]) -> list[Any]:
    for event in entry[1]:
        if event["type"] == "Answered":
            event["answer"] = _answer(event["answer"])
        elif event["type"] == "OptionsChanged":
            event["options"] = _options(event["options"])
        elif event["type"] == "LandlordChosen":
            del event["seat"], event["stake"]
    return entry


def _options(old: Json) -> Json:
    goal = old["match"] and {old["match"]["counting"]: old["match"]["target"]}
    return {**with_defaults(), **old, "match": goal}


def _hand(old: Json, options: Json) -> Json:
    state = {key: old.pop(key) for key in ("deal", "first", "held", "kitty", "landlord", "stake")}
    state["ruleset"] = {"bidding": options["bidding"], "doubling": options["doubling"]}
    stamps = []
    for key in ("bids", "doubles", "moves"):
        actions = old.pop(key)
        state[key] = [[seat, _answer(answer)] for seat, answer, _, _ in actions]
        stamps += [[by, ms] for _, _, by, ms in actions]
    return {**old, "state": state, "stamps": stamps}


def _answer(old: int | bool | list[str]) -> list[Any]:
    if isinstance(old, bool):
        return ["double", 2 if old else 1]
    return ["bid" if isinstance(old, int) else "play", old]
