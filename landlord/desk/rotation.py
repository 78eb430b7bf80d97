"""The fourth person: who is next in a private desk's queue, and who gets up for them."""

from landlord.desk.state import Desk, Waiter

LONGEST_QUEUE = 9


def next_up(desk: Desk) -> Waiter | None:
    """Someone who is offline is passed over, and keeps their place. A match keeps its players."""
    if desk.hand or desk.in_match:
        return None
    return next((waiter for waiter in desk.queue if waiter.online), None)


def spare_seat(desk: Desk) -> int | None:
    """A seat that no person has to give up: an empty one or, at a desk that rotates, a bot's."""
    if None in desk.seats:
        return desk.seats.index(None)
    return next((index for index in range(3) if desk.options["rotation"] and desk.seat(index).bot), None)


def gets_up(desk: Desk) -> int:
    """Whose seat goes to the queue after a hand or a match. Among equals it is whoever has played longest."""
    scores = [0, 0, 0]
    if desk.options["rotation"] == "loser" and desk.finished:
        sheet = desk.match.sheet if desk.match else [desk.finished.state.scores]
        scores = [sum(hand[index] for hand in sheet) for index in range(3)]
    return min(desk.people(), key=lambda each: (not each[1].long_absent, scores[each[0]], each[1].taken))[0]
