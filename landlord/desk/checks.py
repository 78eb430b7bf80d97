"""Who may do what at a desk. Each check raises a Refusal, in the protocol's order."""

from hmac import compare_digest

from landlord.desk.absence import Absence
from landlord.desk.state import Desk, Turn
from landlord.protocol.refusal import Refusal


def check_entry(desk: Desk, player: str, invite: str | None) -> None:
    accepted = [desk.invite, *(removal.invite for removal in desk.removals if removal.player.id == player)]
    invited = any(each is None or compare_digest(each.encode(), (invite or "").encode()) for each in accepted)
    if desk.policy.reserved_seats:
        invited = any(seat.player.id == player for _, seat in desk.people())
    if desk.closed or not invited:
        raise Refusal("not_found")
    if player in desk.kept_out:
        raise Refusal("forbidden", "you have been removed from this desk")


def seat_of(desk: Desk, player: str) -> int:
    for index, seat in enumerate(desk.seats):
        if seat and seat.player.id == player and seat.absence is not Absence.GONE:
            return index
    raise Refusal("not_seated")


def free_seat(desk: Desk) -> int:
    if None not in desk.seats:
        raise Refusal("desk_full")
    return desk.seats.index(None)


def check_host(desk: Desk, player: str) -> None:
    if seat_of(desk, player) != desk.acting_host:
        raise Refusal("forbidden", "only the host may do that" if desk.policy.hosted else "this desk has no host")


def check_no_club(desk: Desk) -> None:
    if desk.club:
        raise Refusal("forbidden", "at a club's desk, the club's owner decides the rules and who may come")


def check_waiting(desk: Desk, *, outside_match: bool = False) -> None:
    if desk.hand:
        raise Refusal("wrong_phase", "a hand is running")
    if outside_match and desk.in_match:
        raise Refusal("wrong_phase", "a match is running")


def check_open_hands(desk: Desk) -> None:
    if not desk.options["open_hands"]:
        raise Refusal("forbidden", "open hands are off at this desk")


def own_turn(desk: Desk, seat: int, turn_id: int, kind: str) -> Turn:
    turn = desk.turn
    if turn is None or turn.id != turn_id:
        raise Refusal("stale_turn")
    if turn.seat != seat:
        raise Refusal("not_your_turn")
    if turn.kind != kind:
        raise Refusal("wrong_phase", f"this turn asks for a {turn.kind}")
    return turn
