"""Collects the events of one command, and adds those that follow automatically, such as the next deal."""

from landlord.desk import events as e
from landlord.desk import rotation
from landlord.desk.absence import GRACE_OVER, ONLINE, Absence, Trigger, after
from landlord.desk.apply import apply, early_end
from landlord.desk.state import Desk, Player
from landlord.protocol.options import Options
from landlord.protocol.refusal import Refusal
from landlord.protocol.wire import By, Level
from landlord.rules.answers import Answer, IllegalAnswer

BOT_NAMES: dict[Level, str] = {"easy": "Easy bot", "club": "Club bot", "champion": "Champion bot"}


class Draft:
    __slots__ = ("desk", "next_seed", "now", "steps")

    def __init__(self, desk: Desk, now: int, next_seed: str) -> None:
        self.desk, self.now, self.next_seed = desk, now, next_seed
        self.steps: list[e.Step] = []

    def emit(self, event: e.Event) -> None:
        before, self.desk = self.desk, apply(self.desk, event, self.now)
        self.steps.append(e.Step(before, event, self.desk))

    def answer(self, answer: Answer, by: By, fallback: bool = False) -> None:
        try:
            self.emit(e.Answered(answer, by, fallback))
        except IllegalAnswer as illegal:
            raise Refusal(illegal.code, str(illegal), **illegal.details) from None

    def trigger(self, index: int, trigger: Trigger) -> None:
        absence = self.desk.seat(index).absence
        if (changed := after(absence, trigger)) is not absence:
            self.emit(e.AbsenceChanged(index, changed))

    def seat_bot(self, level: Level) -> None:
        bot = Player(f"bot-{self.desk.id}-{self.desk.seq}", BOT_NAMES[level], level)
        self.emit(e.Seated(self.desk.seats.index(None), bot))

    def fill_with_bots(self) -> None:
        while None in self.desk.seats:
            self.seat_bot("champion")

    def change_options(self, options: Options) -> None:
        for index, seat in self.desk.people():
            if seat.ready:  # nobody plays by rules that they have not seen
                self.emit(e.Readied(index, False))
        self.emit(e.OptionsChanged(options))

    def give_way(self, index: int) -> None:
        """Give this seat to the next in the queue, if there is one. A person who had it joins the queue."""
        if waiter := rotation.next_up(self.desk):
            if seat := self.desk.seats[index]:
                self.emit(e.Left(index, "left", queued=not seat.bot))
            self.emit(e.Seated(index, waiter.player))

    def deal(self) -> None:
        self._renew_seats()
        self.emit(e.Dealt(0))

    def settle(self) -> None:
        if self.desk.hand:
            self._settle_hand()
        if not self.desk.hand and not self.desk.closed:
            self._settle_wait()

    def _settle_hand(self) -> None:
        desk, hand = self.desk, self.desk.running().state
        if hand.landlord is not None:
            if hand.result:
                self._end_hand(e.Finished(self.next_seed))
            elif not desk.turn:
                self.emit(e.LandlordChosen())
        elif desk.options["on_bid_leave"] == "void" and self._departed():
            self._end_hand(e.Voided("left", self.next_seed))
        elif hand.passed_out and desk.policy.redeals:
            self.emit(e.Dealt(hand.deal + 1))
        elif hand.passed_out:
            self._end_hand(e.Finished(self.next_seed))

    def _departed(self) -> list[int]:
        people = self.desk.people()
        return [index for index, seat in people if seat.absence is Absence.GONE or seat.absence in GRACE_OVER]

    def _end_hand(self, event: e.Finished | e.Voided) -> None:
        self.emit(event)
        if self.desk.policy.reserved_seats:
            leaving = []
        elif self.desk.private:  # friends who are only offline keep their seats
            leaving = [index for index, seat in self.desk.people() if seat.absence is Absence.GONE]
        else:
            leaving = [] if self.desk.in_match else self._departed()
        if self.desk.policy.bots_leave:
            leaving += [index for index in range(3) if self.desk.seat(index).bot]
        for index in leaving:
            self.emit(e.Left(index, "left"))
        self._renew_seats()
        if isinstance(event, e.Finished) and self.desk.options["rotation"] and rotation.spare_seat(self.desk) is None:
            self.give_way(rotation.gets_up(self.desk))

    def _renew_seats(self) -> None:
        for index, _ in self.desk.people():
            self.trigger(index, Trigger.RENEW)

    def _settle_wait(self) -> None:
        for index, seat in self.desk.people():
            if seat.ready and seat.absence not in ONLINE:
                self.emit(e.Readied(index, False))
        if early_end(self.desk):
            self.emit(e.MatchEnded())
            # Outside a match the grace may be longer, so seats whose grace was over get the rest of it.
            self._renew_seats()
        if self.desk.imposed and not self.desk.in_match:
            self.change_options(self.desk.imposed)
        while rotation.next_up(self.desk) and (spare := rotation.spare_seat(self.desk)) is not None:
            self.give_way(spare)
        if not self.desk.policy.deals_at_ready:
            return
        if self.desk.policy.reserved_seats and len(self._departed()) == len(list(self.desk.people())):
            self.emit(e.Closed("empty"))
        elif not any(self.desk.people()):
            if not self.desk.private:
                self.emit(e.Closed("empty"))
        elif all(seat and seat.ready for seat in self.desk.seats):
            self.deal()
