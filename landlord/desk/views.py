"""What a viewer is shown. Views are built field by field, so a new secret stays hidden until it is added here."""

from typing import Any

from msgspec.structs import replace

from landlord.desk import events as e
from landlord.desk import public
from landlord.desk.absence import ONLINE, STAND_IN, Absence
from landlord.desk.deadlines import Timing
from landlord.desk.state import Desk, DeskHand, Seat
from landlord.protocol import wire
from landlord.rules.answers import PlayCards, Show, TurnKind
from landlord.rules.deal import commitment

_PERSONAL = frozenset({e.Dealt, e.KeptOut, e.LetIn})


def state_for(desk: Desk, you: int | None, timing: Timing, now: int, watchers: int = 0) -> wire.State:
    """`you` is the viewer's seat, or None for a watcher."""
    boards = public.boards(desk)
    if you is None and desk.policy.sealed:
        desk = replace(desk, hand=None, turn=None, finished=None, totals={})
    return {
        "desk": desk.id,
        "seq": desk.seq,
        "phase": desk.phase,
        "private": desk.private,
        "quick": desk.policy.matchmade,
        **_access(desk, you),
        **boards,
        "host": desk.host,
        "acting_host": desk.acting_host,
        "options": desk.options,
        "match": public.match(desk.match),
        "you": you,
        "seats": [_seat(desk, index, seat) if seat else None for index, seat in enumerate(desk.seats)],
        "commitment": commitment(desk.deal_seed),
        "hand": _hand(desk.hand, you) if desk.hand else None,
        "turn": public.turn(desk, timing, now),
        "result": public.result(desk.finished, with_seed=not desk.policy.sealed) if desk.finished else None,
        "played_by": public.played_by(desk),
        "watchers": watchers,
        "queue": public.queue(desk),
        "club": desk.club,
        "waits": public.waits(desk, timing, now),
    }


def is_personal(event: e.Event) -> bool:
    """Whether `event_for` depends on the viewer. If not, one message serves them all."""
    return type(event) in _PERSONAL


def event_for(step: e.Step, you: int | None, timing: Timing, now: int) -> dict[str, Any] | None:
    """A `wire.DeskEvent`, or None for an event that takes no seq."""
    event, desk = step.event, step.after
    fields: dict[str, Any]
    if type(event) is e.Answered and type(event.answer) is PlayCards:  # Most events are plays, so they come first.
        return _played(desk, timing, now)
    match event:
        case e.Answered(answer=Show()):
            state = desk.running().state
            cards = state.visible_to(state.landlord).cards
            fields = {"type": "shown", "seat": state.landlord, "cards": list(cards), "open": list(state.opened)}
        case e.Answered():
            fields = _answer(event.answer.kind, desk.running())
            fields["turn"] = public.turn(desk, timing, now)
        case e.Dealt():
            hand = desk.running()
            fields = {
                "type": "dealt",
                "hand": hand.id,
                "deal": hand.state.deal,
                "cards": list(hand.state.visible_to(you).cards),
            }
            fields.update(open=list(hand.state.opened), open_cards=[_open_cards(desk, seat) for seat in range(3)])
            fields.update(turn=public.turn(desk, timing, now), match=public.match(desk.match), **public.boards(desk))
        case e.LandlordChosen():
            state = desk.running().state
            fields = {"type": "landlord", "seat": state.landlord, "kitty": list(state.kitty), "stake": state.stake}
            fields.update(wild=state.wild, turn=public.turn(desk, timing, now))
        case e.OptionsChanged():
            fields = {"type": "options", "options": event.options}
        case e.Renamed():
            fields = {"type": "renamed", "seat": event.seat, "player": public.player(desk.seat(event.seat).player)}
        case e.KeptOut() | e.LetIn():
            fields = {"type": "access", **_access(desk, you)}
        case e.Queued() | e.Unqueued() | e.WaiterChanged():
            fields = {"type": "queue", "queue": public.queue(desk)}
        case e.Closed():
            fields = {"type": "closed", "reason": event.reason}
        case _ if isinstance(event, e.WITHOUT_SEQ):
            return None
        case _:
            fields = _seating(step, timing, now)
            fields.update(waits=public.waits(desk, timing, now), acting_host=desk.acting_host)
    return {"desk": desk.id, "seq": desk.seq, **fields}


def _played(desk: Desk, timing: Timing, now: int) -> dict[str, Any]:
    hand = desk.running()
    last = hand.state.moves[-1]
    return {
        "desk": desk.id,
        "seq": desk.seq,
        "type": "played",
        **public.move(last, hand.stamps[-1]),
        "count": len(hand.state.held[last.seat]),
        "turn": public.turn(desk, timing, now),
    }


def _answer(kind: TurnKind, hand: DeskHand) -> dict[str, Any]:
    if kind == "double":
        return {"type": "doubled", **public.doubles(hand)[-1]}
    return {"type": "bid", **public.bids(hand)[-1]}


def _seating(step: e.Step, timing: Timing, now: int) -> dict[str, Any]:
    """The events about seats and the end of a hand. Each also carries the desk's countdowns."""
    before, event, desk = step.before, step.event, step.after
    match event:
        case e.Seated():
            seat = _seat(desk, event.seat, desk.seat(event.seat))
            shown = {"player": seat["player"], "ready": seat["ready"], "total": seat["total"]}
            return {"type": "seated", "seat": event.seat, **shown, "host": desk.host, "queue": public.queue(desk)}
        case e.Left():
            return {"type": "left", "seat": event.seat, "host": desk.host, "queue": public.queue(desk)}
        case e.Readied():
            return {"type": "ready", "seat": event.seat, "ready": event.ready}
        case e.AbsenceChanged() | e.HostPassed():
            seat = _seat(desk, event.seat, desk.seat(event.seat))
            flags = {"online": seat["online"], "stand_in": seat["stand_in"], "gone": seat["gone"]}
            return {"type": "presence", "seat": event.seat, **flags, "turn": public.turn(desk, timing, now)}
    ending = {"match": public.match(desk.match), "commitment": commitment(desk.deal_seed), **public.boards(desk)}
    if isinstance(event, e.Voided):
        return {"type": "voided", "reason": event.reason, **ending}
    return {
        "type": "finished",
        "result": public.result(before.running(), with_seed=not desk.policy.sealed),
        "played_by": public.played_by(desk),
        **ending,
    }


def _access(desk: Desk, you: int | None) -> wire.Access:
    # A club's desk and one with reserved seats know who may come, so their codes stay on the server.
    if you is None or desk.club or desk.policy.reserved_seats:
        return {"invite": None, "code": None, "kept_out": []}
    kept_out = [public.player(each.player) for each in desk.removals if each.player.id in desk.kept_out]
    return {"invite": desk.invite, "code": desk.code, "kept_out": kept_out}


def _seat(desk: Desk, index: int, seat: Seat) -> wire.Seat:
    return {
        "player": public.player(seat.player),
        "ready": seat.ready,
        "online": seat.absence in ONLINE,
        "stand_in": seat.absence in STAND_IN,
        "gone": seat.absence is Absence.GONE,
        "count": len(desk.hand.state.held[index]) if desk.hand else 0,
        "total": desk.totals.get(seat.player.id, 0),
        "cards": _open_cards(desk, index),
    }


def _open_cards(desk: Desk, index: int) -> list[str] | None:
    cards = desk.hand.state.open_cards(index) if desk.hand else None
    return None if cards is None else list(cards)


def _hand(hand: DeskHand, you: int | None) -> wire.Hand:
    cards, kitty, wild = hand.state.visible_to(you)
    return {
        "id": hand.id,
        "cards": list(cards),
        "bids": public.bids(hand),
        "doubles": public.doubles(hand),
        "landlord": hand.state.landlord,
        "kitty": None if kitty is None else list(kitty),
        "stake": hand.state.stake or None,
        "wild": wild,
        "open": list(hand.state.opened),
        "moves": public.moves(hand),
    }
