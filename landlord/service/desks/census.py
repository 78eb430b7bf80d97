"""Running counts of this process's desks, so that reading them costs the same however many there are."""

from collections import Counter

from landlord.desk.absence import STAND_IN
from landlord.desk.state import Desk
from landlord.protocol.wire import Phase


class Census:
    def __init__(self) -> None:
        self.phases: Counter[Phase] = Counter()
        self.stand_ins = 0
        self._counted: dict[str, tuple[Phase, int]] = {}

    def count(self, desk: Desk) -> None:
        self.drop(desk.id)
        if not desk.closed:
            stand_ins = sum(seat.absence in STAND_IN for seat in desk.seats if seat) if desk.hand else 0
            self._counted[desk.id] = desk.phase, stand_ins
            self.phases[desk.phase] += 1
            self.stand_ins += stand_ins

    def drop(self, desk_id: str) -> None:
        if counted := self._counted.pop(desk_id, None):
            self.phases[counted[0]] -= 1
            self.stand_ins -= counted[1]
