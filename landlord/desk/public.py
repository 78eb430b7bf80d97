"""Wire forms of the parts of a desk that anyone may see."""

from landlord.desk import wire
from landlord.desk.absence import ONLINE
from landlord.desk.apply import bidding
from landlord.desk.deadlines import Due, Timing, clock, deadlines, time_left
from landlord.desk.outcome import outcome
from landlord.desk.state import Action, Desk, Hand, Match, Options, Player, combo_of
from landlord.rules import Combo
from landlord.rules.bidding import Asking
from landlord.rules.deal import commitment


def player(who: Player) -> wire.Player:
    if who.level is None:
        return {"id": who.id, "name": who.name, "bot": False}
    return {"id": who.id, "name": who.name, "bot": True, "level": who.level}


def options(chosen: Options) -> wire.Options:
    goal: wire.Goal | None = None
    if chosen.match:
        goal = {"hands": chosen.match.target} if chosen.match.counting == "hands" else {"wins": chosen.match.target}
    return {
        "bidding": chosen.bidding,
        "doubling": chosen.doubling,
        "on_bid_leave": chosen.on_bid_leave,
        "match": goal,
        "hints": chosen.hints,
        "counter": chosen.counter,
        "clock": chosen.clock,
    }


def combo(played: Combo | None) -> wire.Combo | None:
    return None if played is None else {"kind": played.kind, "rank": played.rank, "length": played.length}


def bid(action: Action) -> wire.Bid:
    return {"seat": action.seat, "value": action.answer if isinstance(action.answer, int) else 0, "by": action.by}


def double(action: Action) -> wire.Double:
    return {"seat": action.seat, "double": bool(action.answer), "by": action.by}


def move(action: Action) -> wire.Move:
    cards = action.cards
    return {"seat": action.seat, "cards": list(cards), "combo": combo(combo_of(cards)), "by": action.by}


def turn(desk: Desk, timing: Timing, now: int) -> wire.Turn | None:
    current = desk.turn
    if current is None:
        return None
    shown: wire.Turn = {
        "id": current.id,
        "seat": current.seat,
        "kind": current.kind,
        "ms_left": time_left(desk, current, timing, now),
        "ms_total": clock(desk, current, timing),
    }
    if current.kind == "play":
        shown["beat"] = combo(desk.running().beat)
    elif current.kind == "bid" and isinstance(asking := bidding(desk, desk.running()), Asking):
        shown["options"] = list(asking.options)
    return shown


def match(standing: Match | None) -> wire.Match | None:
    if standing is None:
        return None
    totals = [sum(scores[seat] for scores in standing.sheet) for seat in range(3)]
    ended = standing.ended
    return {
        "played": len(standing.sheet),
        "wins": standing.wins,
        "totals": totals,
        "winners": [seat for seat in range(3) if totals[seat] == max(totals)] if standing.over else None,
        "sheet": [list(scores) for scores in standing.sheet],
        "players": [player(who) for who in standing.players],
        "ended": {"reason": ended.reason, "seat": ended.seat} if ended else None,
    }


def played_by(desk: Desk) -> list[wire.Player] | None:
    return [player(who) for who in desk.played_by] if desk.played_by else None


def waits(desk: Desk, timing: Timing, now: int) -> wire.Waits:
    left = {(due.what, due.seat): max(0, due.at - now) for due in deadlines(desk, timing)}
    return {
        "idle": [left.get((Due.IDLE_SEAT, seat)) for seat in range(3)],
        "bots": left.get((Due.BOTS, 0)),
        "deal": left.get((Due.DEAL, 0)),
    }


def result(finished: Hand) -> wire.Result:
    """Reveals the seed and every card, so it is only for a hand that is over."""
    end = outcome(finished)
    return {
        "hand": finished.id,
        "winner": "landlord" if end.landlord_won else "peasants",
        "landlord": end.landlord,
        "stake": finished.stake,
        "doubles": [double(action) for action in finished.doubles],
        "bombs": end.bombs,
        "spring": end.spring,
        "scores": list(end.scores),
        "remaining": [list(cards) for cards in finished.held],
        "last": list(finished.moves[-1].cards),
        "fairness": {
            "commitment": commitment(finished.seed),
            "seed": finished.seed,
            "entropy": list(finished.entropy),
            "deal": finished.deal,
        },
    }


def listing(desk: Desk) -> wire.Listing:
    return {
        "desk": desk.id,
        "phase": desk.phase,
        "private": desk.private,
        "quick": desk.quick,
        "seats": [
            {"player": player(seat.player), "ready": seat.ready, "online": seat.absence in ONLINE} if seat else None
            for seat in desk.seats
        ],
        "options": options(desk.options),
    }
