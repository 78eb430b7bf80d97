"""Players who play, and who drop, return, open tabs, repeat themselves, send late, leave and stall."""

import asyncio
from collections import deque
from contextvars import Context

import orjson

from landlord.desk import commands as c
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.rules import Combo, legal_plays
from landlord.rules.answers import PlayCards, Show, answer_of
from landlord.rules.cards import DECK, cards_for, sort_cards
from landlord.store.errors import StorageError
from landlord.store.players import Identity
from tests.support.fold import fold


def some_answer(view, rng):
    hand = view["hand"]
    may_show = view["options"]["open_hands"] and view["phase"] == "play" and not hand["moves"]
    if may_show and hand["open"][view["you"]] == 1 and rng.random() < 0.5:
        return Show()
    return answer_of(some_choice(view, rng))


def some_choice(view, rng):
    """A legal answer to the view's turn. Long plays are favoured, since short hands reach more endings."""
    turn = view["turn"]
    if turn["kind"] == "bid":
        return 0 if rng.random() < 0.3 else rng.choice(turn["options"])
    if turn["kind"] == "double":
        return {"factor": rng.choice(turn["options"])}
    held, wild = view["hand"]["cards"], view["hand"]["wild"]
    plays = legal_plays("".join([card[0] for card in held]), turn["beat"] and Combo(**turn["beat"]), wild)
    if not plays or (turn["beat"] and rng.random() < 0.6):
        return []
    play = rng.choice(plays) if rng.random() < 0.1 else max(plays, key=lambda play: len(play.ranks))
    cards = cards_for(play.ranks, held)
    return {"cards": cards, "combo": play.combo._asdict()} if wild else cards


def some_options(rng):
    return with_defaults(
        bidding=rng.choice(["points", "rob"]),
        doubling=rng.random() < 0.3,
        on_bid_leave=rng.choice(["stand_in", "void"]),
        match=rng.choice([None, None, {"hands": 3}, {"wins": 2}]),
        clock=rng.choice([None, None, 5]),
        cap=rng.choice([None, None, 10]),
        **{mode: rng.random() < 0.3 for mode in ("wild", "no_shuffle", "open_hands", "super_double")},
    )


class FlakyAi:
    """Now and then it is late, broken or wrong."""

    def __init__(self, world):
        self.world = world

    overloaded = False

    async def move(self, view, level):
        world = self.world
        if world.happens(world.plan.ai_faults):
            await asyncio.sleep(world.rng.random() * 5)
            return world.rng.choice([["3S", "4S"], None, 7])
        if world.happens(world.plan.slow_answers):
            await asyncio.sleep(world.rng.random())
        answer = some_answer(view, world.rng)
        return list(answer) if isinstance(answer, tuple) else answer


class Tab:
    """A Connection. Like the gateway, it runs its intents in order, and lets the one under way outlive a drop."""

    def __init__(self, person, server):
        self.person, self.world, self.life = person, person.world, server
        self.session = self.state = None
        self.greeted = self.closed = False
        self._intents = deque([self._connect])
        self.life.spawn(self._work())

    def ask(self, intent):
        """`intent` is called with the session."""
        if not self.closed:
            self._intents.append(intent)
            if len(self._intents) == 1:
                self.life.spawn(self._work())

    def close(self):
        self.closed = True
        self.person.tabs.remove(self)
        if self.session:
            self.life.tabs.remove(self)
            self.life.run(self.life.seating.disconnect, self.session)

    async def answers(self):
        return True

    def send(self, message):
        if self.life.over or self.closed:
            return
        name, body = message.name, message.body
        if self.greeted == (name == "hello"):
            self.world.fail("hello is not the first message, or not the only one", name)
        if name == "desk:event":
            self.world.referee.heard(self, name, body)
            if not self.state or (body["desk"], body["seq"]) != (self.state["desk"], self.state["seq"] + 1):
                return self.world.fail("seq has a gap", body, self.state)
            fold(self.state, body)
        elif name == "desk:state":
            self.world.referee.heard(self, name, body)
            self.state = orjson.loads(orjson.dumps(body))
        elif name == "desk:gone":
            self.state = None
        self.greeted = True
        self.person.notice(self)

    async def _connect(self, _):
        life = self.life
        life.connecting += 1
        try:
            session = await life.seating.connect(Identity(self.person.player, "hash"), self)
        except (Refusal, StorageError):
            return self.closed or life.over or self.person.reconnect(self)
        finally:
            life.connecting -= 1
        if self.closed:
            return life.seating.disconnect(session)
        self.session = session
        life.tabs.append(self)
        life.hub.greet(session)

    async def _work(self):
        while self._intents:
            try:
                await self._intents[0](self.session)
            except Refusal as refusal:
                if not self.life.over:
                    self.world.tally[f"refusals: {refusal.code}"] += 1
                    self.person.notice(self)
            except StorageError:  # The gateway answers `unavailable`.
                self.person.notice(self)
            self._intents.popleft()
            if self.closed:
                self._intents.clear()


class Person:
    tab_of = Tab

    def __init__(self, world, number):
        self.world, self.rng = world, world.rng
        self.id, self.player = f"p{number}", Player(f"p{number}", f"Player {number}")
        self.sent = []  # moves, with their desks

    def meet(self, life):
        """A server has started, so no tab or plan from before is left."""
        self.life, self.tabs, self._thinking = life, [], False
        self._later(2, self._open_tab)
        self._later(self.world.plan.whim_seconds, self._whim)

    def wake(self):
        """The faults begin again after a calm."""
        self._later(self.world.plan.think_seconds, self._act)
        if self.world.tally["calms"]:
            self._later(self.world.plan.whim_seconds, self._whim)

    def reconnect(self, tab):
        tab.close()
        self._later(1, self._open_tab)

    def go_home(self):
        for tab in list(self.tabs):
            tab.close()

    def notice(self, tab):
        state = tab.state
        turn = state and state["turn"]
        if not self._thinking and (not turn or turn["seat"] == state["you"]):
            self._thinking = True
            stalls = self.world.happens(self.world.plan.stalls)
            self._later(60 if stalls else self.world.plan.think_seconds, self._act)

    def _later(self, most_seconds, action):
        def unless_gone():
            if not self.world.closing_time and not self.life.over:
                action()

        self.life.loop.call_later(self.rng.random() * most_seconds, unless_gone, context=Context())

    def _act(self):
        self._thinking = False
        if not self.tabs:
            return
        tab = self.rng.choice(self.tabs)
        state = tab.state
        if not self.world.faulty and not (state and state["turn"]):
            return  # the hands under way are all that is left to play
        if not state or state["you"] is None:
            self._find_a_seat(tab)
        elif turn := state["turn"]:
            if turn["seat"] == state["you"]:
                self.sent.append((state["desk"], c.Move(self.id, turn["id"], some_answer(state, self.rng))))
                self._send_move(tab, *self.sent[-1])
        elif not state["seats"][state["you"]]["ready"]:
            open_ = tab.state["options"]["open_hands"] and self.rng.random() < 0.3
            self._command(tab, c.Ready(self.id, True, self.rng.choice(["", self.rng.randbytes(8).hex()]), open_))
        elif None in state["seats"] and state["host"] == state["you"]:
            self._later(8, lambda: self._command(tab, c.AddBot(self.id, "easy")))

    def _find_a_seat(self, tab):
        seating, roll = tab.life.seating, self.rng.random()
        desks = [desk for desk in self.world.referee.live_desks() if roll < 0.1 or None in desk.seats]
        if desks and roll < 0.6:
            desk = self.rng.choice(desks)
            tab.ask(lambda session: seating.join(session, desk.id, desk.invite))
        elif roll < 0.8:
            tab.ask(seating.quick)
        else:
            options, code = some_options(self.rng), self.rng.choice([None, "12345678"])
            tab.ask(lambda session: seating.create(session, options, code))

    def _send_move(self, tab, desk_id, move):
        async def send(session):
            is_new = await tab.life.seating.act(session, move)
            if not tab.life.over:
                self.world.referee.acknowledged(tab, desk_id, move)
                self.world.tally["moves acknowledged" if is_new else "duplicates acknowledged"] += 1

        tab.ask(send)

    def _command(self, tab, command):
        tab.ask(lambda session: tab.life.seating.act(session, command))

    def _open_tab(self):
        if not (server := self.world.pick_server()):
            self._later(1, self._open_tab)
        elif len(self.tabs) < 3:
            self.tabs.append(self.tab_of(self, server))

    def _whim(self):
        if not self.world.faulty:
            return
        self._later(self.world.plan.whim_seconds, self._whim)
        if self.tabs:
            self.rng.choice(self.world.plan.whims)(self, self.rng.choice(self.tabs))

    # Whims

    def drop(self, tab):
        self.world.tally["drops"] += 1
        tab.close()
        if not self.tabs:
            self._later(self.rng.choice([0.01, 1, 10, 90]), self._open_tab)

    def drop_in_mid_intent(self, tab):
        self._act()
        self._later(self.world.plan.latency, lambda: tab.closed or self.drop(tab))

    def open_another_tab(self, _):
        self._open_tab()

    def race_for_two_seats(self, tab):
        self.leave(tab)
        self._find_a_seat(tab)
        self._later(self.world.plan.latency * 3, lambda: tab.closed or self.drop(tab))
        self.tabs.append(other := self.tab_of(self, self.world.pick_server() or tab.life))
        self._find_a_seat(other)

    def repeat(self, tab):
        if self.sent:
            self._send_move(tab, *self.sent[-1])

    def send_late(self, tab):
        if self.sent:
            self._send_move(tab, *self.rng.choice(self.sent))

    def play_any_cards(self, tab):
        if tab.state and (turn := tab.state["turn"]):
            cards = sort_cards(self.rng.sample(self.rng.choice([DECK, tab.state["hand"]["cards"] or DECK]), 1))
            self._send_move(tab, tab.state["desk"], c.Move(self.id, turn["id"], PlayCards(cards)))

    def leave(self, tab):
        tab.ask(tab.life.seating.leave)

    def watch(self, tab):
        if desks := self.world.referee.live_desks():
            desk = self.rng.choice(desks)
            self.leave(tab)
            tab.ask(lambda session: tab.life.seating.watch(session, desk.id, desk.invite))

    def switch_autoplay(self, tab):
        self._command(tab, c.Autoplay(self.id, self.rng.random() < 0.6))

    def meddle(self, tab):
        rng = self.rng
        commands = [
            c.Ready(self.id, False),
            c.Remove(self.id, rng.randrange(3)),
            c.KeepOut(self.id, rng.randrange(3), rng.randbytes(8).hex(), f"{rng.randrange(10**8):08}"),
            c.SetOptions(self.id, some_options(rng)),
            c.StartNow(self.id),
            c.Rename(self.id, f"Name {rng.randrange(9)}"),
        ]
        self._command(tab, rng.choice(commands))

    def chat(self, tab):
        line = "desk:chat", {"text": "hi"}
        tab.ask(lambda session: tab.life.seating.say(session, *line, lambda _: asyncio.sleep(0), free_text=True))

    def sync(self, tab):
        tab.ask(tab.life.seating.sync)

    def have_an_admin_close_the_desk(self, tab):
        if (state := tab.state) and self.rng.random() < 0.3:
            tab.ask(lambda _: tab.life.desks.submit(state["desk"], c.Close("admin")))


WHIMS = [
    *[Person.drop] * 3,
    Person.drop_in_mid_intent,
    Person.open_another_tab,
    Person.race_for_two_seats,
    Person.repeat,
    Person.send_late,
    Person.play_any_cards,
    Person.leave,
    Person.watch,
    Person.switch_autoplay,
    Person.meddle,
    Person.chat,
    Person.sync,
    Person.have_an_admin_close_the_desk,
]
