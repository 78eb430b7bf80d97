"""Wire forms of the parts of a desk that anyone may see."""

from landlord.desk.absence import ONLINE
from landlord.desk.deadlines import Due, Timing, clock, deadlines, time_left
from landlord.desk.state import Desk, DeskHand, Match, Player, Stamp
from landlord.protocol import wire
from landlord.rules import Combo
from landlord.rules.answers import PlayCards
from landlord.rules.deal import commitment
from landlord.rules.hand import Action


def player(who: Player) -> wire.Player:
    if who.program:
        return {"id": who.id, "name": who.name, "bot": False, "program": True}
    if who.face is not None:
        return {"id": who.id, "name": who.name, "bot": False, "face": who.face}
    if who.level is None:
        return {"id": who.id, "name": who.name, "bot": False}
    return {"id": who.id, "name": who.name, "bot": True, "level": who.level}


def combo(played: Combo | None) -> wire.Combo | None:
    return None if played is None else {"kind": played.kind, "rank": played.rank, "length": played.length}


def bids(hand: DeskHand) -> list[wire.Bid]:
    stamped = zip(hand.state.bids, hand.stamps, strict=False)
    return [{"seat": bid.seat, "value": bid.answer.value, "by": stamp.by} for bid, stamp in stamped]


def doubles(hand: DeskHand) -> list[wire.Double]:
    stamped = zip(hand.state.doubles, hand.stamps[len(hand.state.bids) :], strict=False)
    return [
        {"seat": each.seat, "double": each.answer.factor > 1, "factor": each.answer.factor, "by": stamp.by}
        for each, stamp in stamped
    ]


def moves(hand: DeskHand) -> list[wire.Move]:
    stamps = hand.stamps[len(hand.stamps) - len(hand.state.moves) :]
    return [move(action, stamp) for action, stamp in zip(hand.state.moves, stamps, strict=True)]


def move(action: Action[PlayCards], stamp: Stamp) -> wire.Move:
    play = action.answer
    return {"seat": action.seat, "cards": list(play.cards), "combo": combo(play.combo), "by": stamp.by}


def turn(desk: Desk, timing: Timing, now: int) -> wire.Turn | None:
    current = desk.turn
    if current is None or (ask := desk.running().state.asks) is None:
        return None
    shown: wire.Turn = {
        "id": current.id,
        "seat": current.seat,
        "kind": current.kind,
        "ms_left": time_left(desk, current, timing, now),
        "ms_total": clock(desk, current, timing),
    }
    if ask.kind == "play":
        shown["beat"] = combo(ask.beat)
    else:
        shown["options"] = list(ask.options)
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


def queue(desk: Desk) -> list[wire.Waiter]:
    return [
        {"player": player(each.player), "online": each.online, "total": desk.totals.get(each.player.id, 0)}
        for each in desk.queue
    ]


def waits(desk: Desk, timing: Timing, now: int) -> wire.Waits:
    left = {(due.what, due.seat): max(0, due.at - now) for due in deadlines(desk, timing)}
    return {
        "idle": [left.get((Due.IDLE_SEAT, seat)) for seat in range(3)],
        "bots": left.get((Due.BOTS, 0)),
        "deal": left.get((Due.DEAL, 0)),
    }


def result(finished: DeskHand, *, with_seed: bool = True) -> wire.Result:
    """Reveals every card, and with `with_seed` the seed, so it is only for a hand that is over."""
    state, end = finished.state, finished.state.result
    shown: wire.Result = {
        "hand": finished.id,
        "winner": None if end is None else "landlord" if end.landlord_won else "peasants",
        "landlord": state.landlord,
        "stake": state.stake,
        "doubles": doubles(finished),
        "bombs": end.bombs if end else 0,
        "spring": end.spring if end else False,
        "scores": list(state.scores),
        "remaining": [list(cards) for cards in state.held],
        "last": list(state.moves[-1].answer.cards) if end else [],
        "fairness": {
            "commitment": commitment(finished.seed),
            "seed": finished.seed if with_seed else None,
            "entropy": list(finished.entropy),
            "deal": state.deal,
        },
        "wild": state.wild if end else None,
        "soft_bombs": end.soft_bombs if end else 0,
        "open": list(state.opened),
        "super_double": state.ruleset.super_double,
    }
    if finished.board:
        shown["board"] = finished.board["number"]
    return shown


def boards(desk: Desk) -> wire.Boards:
    last = desk.finished.board if desk.finished else None
    return {"board": desk.boards[0].label if desk.boards else last, "boards_left": len(desk.boards)}


def listing(desk: Desk) -> wire.Listing:
    return {
        "desk": desk.id,
        "phase": desk.phase,
        "private": desk.private,
        "quick": desk.policy.matchmade,
        "seats": [
            {"player": player(seat.player), "ready": seat.ready, "online": seat.absence in ONLINE} if seat else None
            for seat in desk.seats
        ],
        "options": desk.options,
    }
