"""A desk on a fake clock. The people are A, B and C, at seats 0, 1 and 2."""

from msgspec.structs import replace

from landlord.desk import commands as c
from landlord.desk import views
from landlord.desk.deadlines import Due, Timing, deadlines
from landlord.desk.decide import decide
from landlord.desk.state import Desk, Player
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.rules.answers import answer_of
from landlord.rules.cards import DECK, cards_for, ranks_of

TIMING = Timing()


class Table:
    def __init__(self, people="ABC", *, bots=0, private=False, quick=False, timing=TIMING, **options):
        self.now, self.timing, self.online, self.steps = 0, timing, set(), []
        policy, invite = "quick" if quick else "hosted", "invite" if private else None
        self.desk = Desk("d", "00" * 32, 100, 0, 0, with_defaults(**options), policy, invite)
        for name in people:
            self.sit(name)
        for _ in range(bots):
            self.do(c.AddBot(people[0], "easy"))

    def do(self, command):
        """Return the types of the events that a watcher hears."""
        steps = decide(self.desk, command, self.now, self.timing, f"{len(self.steps) + 1:064x}")
        self.steps += [(self.now, step) for step in steps]
        self.desk = steps[-1].after if steps else self.desk
        return [event["type"] for step in steps if (event := views.event_for(step, None, self.timing, self.now))]

    def refusal(self, action, *arguments):
        try:
            self.do(action) if isinstance(action, c.Base) else action(*arguments)
        except Refusal as refusal:
            return refusal.code
        return None

    def sit(self, name):
        self.online.add(name)
        return self.do(c.Sit(Player(name, name), self.desk.invite))

    def drop(self, names):
        self.online -= set(names)
        return self.do(c.Presence(frozenset(self.online)))

    def come_back(self, names):
        self.online |= set(names)
        return self.do(c.Presence(frozenset(self.online)))

    def deal(self):
        for name in self.desk.occupants():
            self.do(c.Ready(name))
        return self

    def answer(self, *answers):
        """Whoever's turn it is answers it. A play is a rank string."""
        heard = []
        for answer in answers:
            turn = self.desk.turn
            answer = cards_for(answer, self.hand.held[turn.seat]) if isinstance(answer, str) else answer
            heard += self.do(c.Move(self.desk.seat(turn.seat).player.id, turn.id, answer_of(answer)))
        return heard

    def wait(self, ms):
        """Do what a runner would, with an AI that passes when it may."""
        heard, end = [], self.now + ms
        while due := [each for each in deadlines(self.desk, self.timing) if each.at <= end]:
            first = min(due, key=lambda each: (each.at, each.what is Due.AI_MOVE))
            self.now = max(self.now, first.at)
            heard += self.do(c.AiMove(self.desk.turn.id, self.meekest()) if first.what is Due.AI_MOVE else c.Tick())
        self.now = end
        return heard

    def meekest(self):
        return self.hand.meekest()

    def rig(self, *hands):
        """Seat 0 becomes the landlord at stake 1, with these cards around the table, and leads."""
        unused, held = list(DECK), []
        for ranks in hands:
            held.append(tuple(cards_for(ranks.replace(" ", ""), unused)))
            unused = [card for card in unused if card not in held[-1]]
        hand = replace(self.desk.hand, state=replace(self.hand, held=tuple(held), kitty=(), landlord=0, stake=1))
        self.desk = replace(self.desk, hand=hand, phase="play", turn=replace(self.desk.turn, seat=0, kind="play"))
        return self

    def view(self, name=None):
        return views.state_for(self.desk, self.desk.occupants().get(name), self.timing, self.now)

    def holds(self, name):
        return ranks_of(self.view(name)["hand"]["cards"])

    def seats(self, field):
        return [seat and seat[field] for seat in self.view()["seats"]]

    @property
    def hand(self):
        return self.desk.hand.state

    @property
    def names(self):
        return "".join("-" if not seat else "*" if seat.bot else seat.player.id for seat in self.desk.seats)

    @property
    def on_turn(self):
        return self.desk.seat(self.desk.turn.seat).player.id


def playing(*hands, **table):
    return Table(**table).deal().rig(*hands or ("3456789", "3456789", "3456789"))
