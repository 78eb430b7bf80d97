"""A desk and a command give the steps that follow, or a Refusal."""

from typing import assert_never

from msgspec.structs import replace

from landlord.desk import checks
from landlord.desk import commands as c
from landlord.desk import events as e
from landlord.desk.absence import Absence, Trigger
from landlord.desk.apply import with_name
from landlord.desk.deadlines import Due, Timing, ai_moves_at, deadlines
from landlord.desk.draft import Draft
from landlord.desk.rotation import LONGEST_QUEUE
from landlord.desk.state import ERASED_NAME, Accepted, Desk
from landlord.protocol.refusal import Refusal
from landlord.rules.answers import PlayCards, Show


def decide(desk: Desk, command: c.Command, now: int, timing: Timing, next_seed: str) -> list[e.Step]:
    """No steps means that there was nothing to do: for a Move, that it was a duplicate.

    `next_seed` is fresh randomness, used only if the command ends a hand.
    """
    if desk.closed:
        raise Refusal("not_found")
    draft = Draft(desk, now, next_seed)
    match command:
        case c.Move():
            _move(draft, command)
        case c.AiMove():
            _ai_move(draft, command, timing)
        case c.Open():
            for index, player in enumerate(command.players):
                draft.emit(e.Seated(index, player, gone=player.id in command.absent))
        case c.Sit():
            _sit(draft, command)
        case c.Leave():
            _leave(draft, command)
        case c.Unqueue():
            if desk.waiter(command.player):
                draft.emit(e.Unqueued(command.player, None))
        case c.Ready():
            _ready(draft, command)
        case c.Rename():
            _rename(draft, command)
        case c.AddBot():
            checks.free_seat(desk)
            checks.check_host(desk, command.player)
            draft.seat_bot(command.level)
        case c.Remove():
            _remove(draft, command)
        case c.KeepOut():
            _keep_out(draft, command)
        case c.LetIn():
            checks.check_host(desk, command.player)
            if command.guest in desk.kept_out:
                draft.emit(e.LetIn(command.guest))
        case c.Forget():
            for index, occupant in desk.people():
                if occupant.player.id == command.player:
                    draft.emit(e.Renamed(index, ERASED_NAME))
            if desk.waiter(command.player):
                draft.emit(e.Unqueued(command.player, "left"))
            draft.emit(e.NameErased(command.player))
        case c.SetOptions():
            _set_options(draft, command)
        case c.ImposeOptions():
            if command.options != (desk.imposed or desk.options):
                draft.emit(e.OptionsImposed(command.options))
        case c.StartNow():
            _start_now(draft, command)
        case c.DealBoard():
            if not desk.hand and desk.boards and desk.boards[0].label["number"] == command.number:
                draft.deal()
        case c.Revoke():
            _revoke(draft, command.player)
        case c.Autoplay():
            seat = checks.seat_of(desk, command.player)
            if command.on and not desk.policy.assisted:
                raise Refusal("forbidden", "there is no autoplay at this desk")
            if not desk.hand:
                raise Refusal("wrong_phase", "no hand is running")
            draft.trigger(seat, Trigger.HAND_OVER if command.on else Trigger.TAKE_BACK)
        case c.Speak():
            _speak(draft, command, timing)
        case c.Presence():
            _presence(draft, command.online)
        case c.Resume():
            draft.emit(e.Resumed())
            _presence(draft, command.online)
        case c.Tick():
            _tick(draft, timing)
        case c.Close():
            if desk.hand:
                draft.emit(e.Voided(command.reason, next_seed))
            draft.emit(e.Closed(command.reason))
        case _:
            assert_never(command)
    draft.settle()
    return draft.steps


def _move(draft: Draft, move: c.Move) -> None:
    desk = draft.desk
    index = checks.seat_of(desk, move.player)
    if _is_repeat(move, desk.seat(index).accepted):
        return
    if isinstance(move.answer, Show):
        checks.check_open_hands(desk)
    checks.own_turn(desk, index, move.turn, move.answer.kind)
    draft.trigger(index, Trigger.TAKE_BACK)
    draft.answer(move.answer, "player")


def _is_repeat(move: c.Move, last: Accepted | None) -> bool:
    if last is None or last.turn != move.turn:
        return False
    if isinstance(move.answer, PlayCards) and isinstance(last.answer, PlayCards):  # A repeat may leave out the reading.
        return move.answer.cards == last.answer.cards and (
            not move.answer.reading or not last.answer.reading or move.answer.reading == last.answer.reading
        )
    return move.answer == last.answer


def _ai_move(draft: Draft, move: c.AiMove, timing: Timing) -> None:
    desk, turn = draft.desk, draft.desk.turn
    if turn is None or turn.id != move.turn:
        raise Refusal("stale_turn")
    due = ai_moves_at(desk, turn, timing)
    if due is None or due > draft.now:
        raise Refusal("stale_turn", "the player has taken the seat back")
    seat = desk.seat(turn.seat)
    if seat.missed:
        draft.trigger(turn.seat, Trigger.SECOND_MISS)
    draft.answer(move.answer, "bot" if seat.bot else "stand_in", move.fallback)


def _sit(draft: Draft, sit: c.Sit) -> None:
    desk = draft.desk
    if sit.who.id in desk.places():
        raise Refusal("already_seated")
    checks.check_entry(desk, sit.who.id, sit.invite)
    for index, seat in desk.people():
        if seat.player.id == sit.who.id:
            return draft.emit(e.AbsenceChanged(index, Absence.PRESENT))
    if not sit.queue or None in desk.seats:
        return draft.emit(e.Seated(checks.free_seat(desk), sit.who))
    if not desk.among_friends:
        raise Refusal("forbidden", "only a private desk has a queue")
    if len(desk.queue) >= LONGEST_QUEUE:
        raise Refusal("desk_full", f"a queue has {LONGEST_QUEUE} places, and all are taken", rule="queue_full")
    draft.emit(e.Queued(sit.who))


def _leave(draft: Draft, leave: c.Leave) -> None:
    desk = draft.desk
    if desk.waiter(leave.player):
        return draft.emit(e.Unqueued(leave.player, leave.reason))
    seat = checks.seat_of(desk, leave.player)
    keeps_seat = desk.hand or desk.policy.reserved_seats
    draft.emit(e.AbsenceChanged(seat, Absence.GONE) if keeps_seat else e.Left(seat, leave.reason))


def _rename(draft: Draft, rename: c.Rename) -> None:
    desk, name, face = draft.desk, rename.name, rename.face
    if waiter := desk.waiter(rename.player):
        draft.emit(e.WaiterChanged(replace(waiter.player, name=name, face=face), waiter.online))
    for index, seat in desk.people():
        if seat.player.id == rename.player and (seat.player.name, seat.player.face) != (name, face):
            draft.emit(e.Renamed(index, name, face))
    if with_name(desk, rename.player, name, face) != desk:
        draft.emit(e.NameChanged(rename.player, name, face))


def _ready(draft: Draft, ready: c.Ready) -> None:
    index = checks.seat_of(draft.desk, ready.player)
    if ready.open:
        checks.check_open_hands(draft.desk)
    checks.check_waiting(draft.desk)
    if draft.desk.policy.sealed and draft.desk.policy.deals_at_ready and not draft.desk.boards:
        raise Refusal("wrong_phase", "this desk has played its board; send tournament:play for the next")
    seat = draft.desk.seat(index)
    entropy = (ready.entropy or seat.entropy) if ready.ready else ""
    wanted = ready.ready, entropy, ready.ready and ready.open
    if (seat.ready, seat.entropy, seat.open) != wanted:
        draft.emit(e.Readied(index, *wanted))


def _remove(draft: Draft, remove: c.Remove | c.KeepOut) -> None:
    desk = draft.desk
    checks.check_host(desk, remove.player)
    if remove.seat == desk.acting_host or desk.seats[remove.seat] is None:
        raise Refusal("forbidden", "only another's seat can be emptied")
    checks.check_waiting(desk, outside_match=True)
    draft.emit(e.Left(remove.seat, "removed", kept_out=isinstance(remove, c.KeepOut)))


def _keep_out(draft: Draft, command: c.KeepOut) -> None:
    desk = draft.desk
    checks.check_no_club(desk)
    _remove(draft, command)
    if not (seat := desk.seat(command.seat)).bot:
        invite, code = (command.invite, command.code) if desk.private else (None, None)
        draft.emit(e.KeptOut(seat.player, invite, code))


def _revoke(draft: Draft, player: str) -> None:
    if (seat := draft.desk.occupants().get(player)) is not None:
        draft.emit(e.AbsenceChanged(seat, Absence.GONE))
    if player not in draft.desk.kept_out:
        draft.emit(e.Revoked(player))


def _set_options(draft: Draft, command: c.SetOptions) -> None:
    checks.check_host(draft.desk, command.player)
    checks.check_no_club(draft.desk)
    checks.check_waiting(draft.desk, outside_match=True)
    if command.options != draft.desk.options:
        draft.change_options(command.options)


def _start_now(draft: Draft, command: c.StartNow) -> None:
    desk = draft.desk
    checks.seat_of(desk, command.player)
    if not desk.policy.bots_fill:
        raise Refusal("forbidden", "at this desk the host adds the bots")
    checks.check_waiting(desk)
    if not all(seat.ready for _, seat in desk.people()):
        raise Refusal("wrong_phase", "not everyone is ready")
    draft.fill_with_bots()


def _speak(draft: Draft, speak: c.Speak, timing: Timing) -> None:
    desk = draft.desk
    if not desk.among_friends:  # There a watcher may speak too.
        checks.seat_of(desk, speak.player)
    if speak.free_text and desk.hand and not desk.policy.free_chat:
        raise Refusal("forbidden", "during a hand at this desk only the phrases pass")
    # Chat keeps a waiting desk open. It is stored only now and then, so that most lines need no write.
    if not desk.hand and draft.now - desk.active_at > timing.idle_desk // 60:
        draft.emit(e.Touched())


def _presence(draft: Draft, online: frozenset[str]) -> None:
    for index, seat in draft.desk.people():
        draft.trigger(index, Trigger.RETURN if seat.player.id in online else Trigger.DROP)
    for waiter in draft.desk.queue:
        if waiter.online != (waiter.player.id in online):
            draft.emit(e.WaiterChanged(waiter.player, not waiter.online))


def _tick(draft: Draft, timing: Timing) -> None:
    """Handle only the earliest kind of deadline, because handling it may cancel the others."""
    desk = draft.desk
    due = [each for each in deadlines(desk, timing) if each.at <= draft.now and each.what is not Due.AI_MOVE]
    if not due:
        return
    what = min(due, key=lambda deadline: deadline.at).what
    for seat in [deadline.seat for deadline in due if deadline.what is what]:
        if what is Due.GRACE_END and (desk.hand or desk.in_match or desk.policy.reserved_seats):
            draft.trigger(seat, Trigger.GRACE_ENDS)
        elif what is Due.GRACE_END:
            draft.emit(e.Left(seat, "left"))
        elif what is Due.HOST_AWAY:
            draft.emit(e.HostPassed(seat))
        elif what is Due.IDLE_SEAT:
            draft.emit(e.Left(seat, "idle"))
        elif what is Due.GIVE_WAY:
            draft.give_way(seat)
        elif what is Due.WAITER_AWAY:
            draft.emit(e.Unqueued(desk.queue[seat].player.id, "left"))
        elif what is Due.BOTS:
            draft.fill_with_bots()
        elif what is Due.DEAL:
            draft.deal()
        else:
            draft.emit(e.Closed("idle" if any(desk.people()) else "empty"))
