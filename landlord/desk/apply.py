"""The fold: a desk and an event give the next desk."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, assert_never

from msgspec.structs import replace

from landlord.desk import events as e
from landlord.desk.absence import GRACE_OVER, IN_GRACE, ONLINE, STAND_IN, Absence
from landlord.desk.state import (
    ERASED_NAME,
    Accepted,
    Desk,
    DeskHand,
    EarlyEnd,
    Match,
    Player,
    Removal,
    Seat,
    Stamp,
    Turn,
    Waiter,
)
from landlord.protocol.options import ruleset_of
from landlord.rules.answers import Show
from landlord.rules.hand import start
from landlord.rules.score import OPEN_FROM_DEAL

REMOVALS_KEPT = 20  # how many of the latest Keep outs can be undone


def replay(desk: Desk, events: Iterable[e.Event], at: int) -> list[e.Step]:
    steps = []
    for event in events:
        steps.append(e.Step(desk, event, desk := apply(desk, event, at)))
    return steps


def apply(desk: Desk, event: e.Event, at: int) -> Desk:
    if isinstance(event, e.Answered):
        return _answered(replace(desk, seq=desk.seq + 1), event, at)
    if not isinstance(event, e.WITHOUT_SEQ):
        desk = replace(desk, seq=desk.seq + 1)
    match event:
        case e.Seated():
            return _seated(desk, event, at)
        case e.Left():
            return _left(desk, event, at)
        case e.Queued():
            return replace(desk, queue=(*desk.queue, Waiter(event.player, desk.seq, at)), active_at=at)
        case e.Unqueued():
            return _unqueued(desk, event.player)
        case e.WaiterChanged():
            return replace(desk, queue=tuple(_waiter_changed(waiter, event, at) for waiter in desk.queue))
        case e.Readied():
            seat = desk.seat(event.seat)
            since = seat.since if seat.ready == event.ready else at
            desk = _change_seat(
                desk, event.seat, ready=event.ready, entropy=event.entropy, open=event.open, since=since
            )
            return replace(desk, active_at=at)
        case e.AbsenceChanged():
            return _absence_changed(desk, event, at)
        case e.Renamed():
            player = replace(desk.seat(event.seat).player, name=event.name, face=event.face)
            return _change_seat(desk, event.seat, player=player)
        case e.HostPassed():
            return _change_seat(desk, event.seat, long_absent=True)
        case e.KeptOut():
            return _kept_out(desk, event)
        case e.LetIn():
            return replace(desk, kept_out=tuple(id_ for id_ in desk.kept_out if id_ != event.player), active_at=at)
        case e.Revoked():
            return replace(desk, kept_out=(*desk.kept_out, event.player))
        case e.NameChanged():
            return with_name(desk, event.player, event.name, event.face)
        case e.NameErased():
            return with_name(desk, event.player, ERASED_NAME, None)
        case e.OptionsChanged():
            return replace(desk, options=event.options, imposed=None, active_at=at)
        case e.OptionsImposed():
            return replace(desk, imposed=None if event.options == desk.options else event.options)
        case e.Dealt():
            return _dealt(desk, event.deal, at)
        case e.LandlordChosen():
            return _next_turn(desk, desk.running(), at)
        case e.Finished():
            return _back_to_wait(_scored(desk), event.next_seed, at)
        case e.Voided():
            return _back_to_wait(desk, event.next_seed, at)
        case e.MatchEnded():
            return _end_abandoned_match(desk)
        case e.Resumed():
            desk = _change_seats(desk, lambda seat: replace(seat, since=at, away_since=at, grace_used=0))
            turn = desk.turn and replace(desk.turn, since=at, spent=0, paused=0)
            queue = tuple(replace(waiter, since=at) for waiter in desk.queue)
            return replace(desk, turn=turn, queue=queue, waiting_since=at, active_at=at)
        case e.Touched():
            return replace(desk, active_at=at)
        case e.Closed():
            return replace(desk, closed=True, seats=(None, None, None), queue=())
        case _:
            assert_never(event)


def early_end(desk: Desk) -> EarlyEnd | None:
    """Why the running match cannot go on, if it cannot."""
    if not desk.in_match:
        return None
    for index, seat in enumerate(desk.seats):
        if seat is None or seat.absence is Absence.GONE:
            return EarlyEnd("left", index)
    if desk.private and desk.hand:  # a hand's grace is short, and friends are waited for again once it ends
        return None
    return EarlyEnd("away") if all(seat.absence in GRACE_OVER for _, seat in desk.people()) else None


def _end_abandoned_match(desk: Desk) -> Desk:
    if desk.match and (ended := early_end(desk)):
        return replace(desk, match=replace(desk.match, over=True, ended=ended))
    return desk


def _answered(desk: Desk, event: e.Answered, at: int) -> Desk:
    hand, turn = desk.running(), desk.turn
    if turn is None:
        raise LookupError("there is no turn to answer")
    if isinstance(event.answer, Show):
        desk = _change_seat(desk, turn.seat, accepted=Accepted(turn.id, event.answer))
        return replace(desk, hand=replace(hand, state=hand.state.after(event.answer)))
    stamp = Stamp(event.by, max(at - hand.started_at, hand.stamps[-1].ms if hand.stamps else 0))
    hand = replace(hand, state=hand.state.after(event.answer), stamps=(*hand.stamps, stamp))
    if event.fallback:
        hand = replace(hand, weakened=True)
    if event.by == "player":
        seat = replace(desk.seat(turn.seat), missed=False, accepted=Accepted(turn.id, event.answer))
        desk = replace(desk, seats=_with(desk.seats, turn.seat, seat))
    elif event.by == "stand_in" and desk.seat(turn.seat).absence is Absence.PRESENT:
        desk = _change_seat(desk, turn.seat, missed=True)
    if turn.kind == "bid" and hand.state.landlord is not None:  # LandlordChosen follows
        return replace(desk, hand=hand, turn=None)
    return _next_turn(desk, hand, at)


def _next_turn(desk: Desk, hand: DeskHand, at: int) -> Desk:
    ask = hand.state.asks
    if ask is None:
        return replace(desk, hand=hand, turn=None)
    turn = Turn(desk.last_turn + 1, ask.seat, ask.kind, at)
    return replace(desk, hand=hand, turn=turn, last_turn=turn.id, phase="play" if ask.kind == "play" else "bid")


def _dealt(desk: Desk, number: int, at: int) -> Desk:
    if desk.hand:
        entropy, started_at = desk.hand.entropy, desk.hand.started_at
        open_seats = [index for index, factor in enumerate(desk.hand.state.opened) if factor == OPEN_FROM_DEAL]
    else:
        open_seats = [index for index, seat in desk.people() if seat.open]
        # A board must give the same cards at every desk, so it takes no entropy.
        entropy, started_at = tuple("" if desk.boards else desk.seat(index).entropy for index in range(3)), at
        match = desk.match if desk.in_match else Match(players=desk.players) if desk.options["match"] else None
        desk = _change_seats(replace(desk, match=match), lambda seat: _afresh(seat, at, ready=False))
    # The id comes from the desk's own randomness, so it cannot be guessed and differs between desks on one board.
    hand_id = sha256(f"hand|{desk.seed}".encode()).hexdigest()[:24]
    ruleset = ruleset_of(desk.options)
    state = start(ruleset, ruleset.deal(desk.deal_seed, entropy, number), number, open_seats)
    board = desk.boards[0].label if desk.boards else None
    return _next_turn(desk, DeskHand(hand_id, desk.deal_seed, entropy, started_at, state, board=board), at)


def _scored(desk: Desk) -> Desk:
    hand, match, goal = desk.running(), desk.match, desk.options["match"]
    scores, totals = hand.state.scores, dict(desk.totals)
    for index, points in enumerate(scores):
        player = desk.seat(index).player.id
        totals[player] = totals.get(player, 0) + points
    if match and goal:
        match = replace(match, sheet=(*match.sheet, scores))
        match = replace(match, over=len(match.sheet) == goal.get("hands") or max(match.wins) == goal.get("wins"))
    return replace(desk, finished=hand, played_by=desk.players, totals=totals, match=match)


def _back_to_wait(desk: Desk, seed: str, at: int) -> Desk:
    desk = _change_seats(_end_abandoned_match(desk), lambda seat: _afresh(seat, at, ready=seat.bot))
    desk = replace(desk, seed=seed, boards=desk.boards[1:])
    return replace(desk, phase="wait", hand=None, turn=None, waiting_since=at, active_at=at)


def _afresh(seat: Seat, at: int, *, ready: bool) -> Seat:
    return replace(seat, ready=ready, entropy="", open=False, since=at, away_since=at, grace_used=0, missed=False)


def _seated(desk: Desk, event: e.Seated, at: int) -> Desk:
    player, absence = event.player, Absence.GONE if event.gone else Absence.PRESENT
    order = waiter.order if (waiter := desk.waiter(player.id)) else desk.seq
    seat = Seat(player, order, since=at, ready=player.level is not None, absence=absence, taken=desk.seq)
    return replace(_unqueued(desk, player.id), seats=_with(desk.seats, event.seat, seat), active_at=at)


def _unqueued(desk: Desk, player_id: str) -> Desk:
    return replace(desk, queue=tuple(waiter for waiter in desk.queue if waiter.player.id != player_id))


def _waiter_changed(waiter: Waiter, event: e.WaiterChanged, at: int) -> Waiter:
    if waiter.player.id != event.player.id:
        return waiter
    return Waiter(event.player, waiter.order, waiter.since if waiter.online == event.online else at, event.online)


def _left(desk: Desk, event: e.Left, at: int) -> Desk:
    seat = desk.seat(event.seat)
    if seat.bot:  # A bot never comes back under the same id, so its total can go.
        desk = replace(desk, totals={id_: total for id_, total in desk.totals.items() if id_ != seat.player.id})
    elif event.kept_out:
        desk = replace(desk, kept_out=(*desk.kept_out, seat.player.id))
    elif event.queued:
        desk = replace(desk, queue=(*desk.queue, Waiter(seat.player, seat.order, at, seat.absence in ONLINE)))
    return replace(desk, seats=_with(desk.seats, event.seat, None), active_at=at)


def _kept_out(desk: Desk, event: e.KeptOut) -> Desk:
    others = [removal for removal in desk.removals if removal.player.id != event.player.id]
    removals = (*others, Removal(event.player, desk.invite))[-REMOVALS_KEPT:]
    return replace(desk, removals=removals, invite=event.invite, code=event.code)


def with_name(desk: Desk, player_id: str, name: str, face: int | None) -> Desk:
    """Wherever the desk remembers a player, who may have left it."""

    def renamed(player: Player) -> Player:
        return replace(player, name=name, face=face) if player.id == player_id else player

    return replace(
        desk,
        match=desk.match and replace(desk.match, players=tuple(map(renamed, desk.match.players))),
        played_by=desk.played_by and tuple(map(renamed, desk.played_by)),
        removals=tuple(replace(removal, player=renamed(removal.player)) for removal in desk.removals),
    )


def _absence_changed(desk: Desk, event: e.AbsenceChanged, at: int) -> Desk:
    seat, turn = desk.seat(event.seat), desk.turn
    if turn and turn.seat == event.seat:
        spent = turn.spent + (at - turn.since if desk.clock_runs(event.seat) else 0)
        paused = turn.paused + (at - turn.since if seat.absence in STAND_IN else 0)
        desk = replace(desk, turn=replace(turn, since=at, spent=spent, paused=paused))
    used = seat.grace_used + (at - seat.away_since if seat.absence in IN_GRACE else 0)
    missed = seat.missed and seat.absence in (Absence.PRESENT, Absence.IN_GRACE)
    long_absent = event.absence not in ONLINE and (seat.long_absent or event.absence in GRACE_OVER)
    changes = {"away_since": at, "grace_used": used, "missed": missed, "long_absent": long_absent}
    return _change_seat(desk, event.seat, absence=event.absence, **changes)


def _change_seat(desk: Desk, index: int, **changes: Any) -> Desk:
    return replace(desk, seats=_with(desk.seats, index, replace(desk.seat(index), **changes)))


def _change_seats(desk: Desk, change: Callable[[Seat], Seat]) -> Desk:
    return replace(desk, seats=tuple(seat and change(seat) for seat in desk.seats))


def _with(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)
