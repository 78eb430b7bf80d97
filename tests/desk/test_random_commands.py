"""Any commands at any times, legal or not."""

import json
import re
from itertools import pairwise
from random import Random

import pytest

from landlord.desk import codec, views
from landlord.desk import commands as c
from landlord.desk.deadlines import deadlines
from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.rules.answers import answer_of
from tests.desk.table import Table
from tests.simulation.people import some_answer, some_options
from tests.support.fold import comparable, fold

PEOPLE = "ABCDE"


def some_command(table, rng):
    who, desk = rng.choice(PEOPLE), table.desk
    if desk.turn and rng.random() < 0.6:
        view = views.state_for(desk, desk.turn.seat, table.timing, table.now)
        return c.Move(table.on_turn, desk.turn.id, some_answer(view, rng))
    wild = answer_of(rng.choice([rng.randrange(-1, 5), True, [], ["3S", "3H"]]))
    commands = {
        c.Sit(Player(who, who), desk.invite, queue=rng.random() < 0.5): 4,
        c.Unqueue(who): 0.3,
        c.Ready(who, rng.random() < 0.9, rng.randbytes(4).hex(), rng.random() < 0.1): 12,
        c.Presence(frozenset(name for name in PEOPLE if rng.random() < 0.85)): 3,
        c.Resume(frozenset(rng.sample(PEOPLE, 3))): 0.3,
        c.Leave(who): 0.5,
        c.AddBot(who, "easy"): 1,
        c.Remove(who, rng.randrange(3)): 0.5,
        c.KeepOut(who, rng.randrange(3), rng.randbytes(4).hex(), "1"): 1,
        c.LetIn(who, rng.choice(PEOPLE)): 1,
        c.StartNow(who): 1,
        c.Autoplay(who, rng.random() < 0.5): 1,
        c.Speak(who, True): 1,
        c.Rename(who, rng.choice(["地主", "|\n\"'"])): 1,
        c.Move(who, desk.last_turn - rng.randrange(2), wild): 2,
        c.AiMove(desk.last_turn, wild): 1,
    }
    options = {**some_options(rng), "rotation": rng.choice([None, "in_turn", "loser"])}
    unhashable = [c.SetOptions(who, options), c.ImposeOptions(options)]
    return rng.choices([*commands, *unhashable], [*commands.values(), 2, 0.3])[0]


@pytest.fixture(scope="module")
def tables():
    made = []
    for seed in range(40):
        rng = Random(seed)
        made.append(table := Table("A", private=seed % 3 == 1, quick=seed % 3 == 2))
        for _ in range(300):
            table.wait(rng.choice([0, 0, 0, 10, 900, 900, 4_000]) if rng.random() < 0.97 else 26_000)
            try:
                table.do(some_command(table, rng))
            except Refusal as refusal:
                assert refusal.error["message"]
        table.online = set(PEOPLE)
        table.refusal(table.drop, PEOPLE)
        table.wait(3 * table.timing.hold + 600_000)
    kinds = {type(step.event).__name__ for table in made for _, step in table.steps}
    assert {"Finished", "Voided", "MatchEnded", "Resumed", "Renamed", "OptionsChanged", "KeptOut", "LetIn"} <= kinds
    assert {"Queued", "Unqueued", "WaiterChanged", "OptionsImposed"} <= kinds
    assert any(getattr(step.event, "queued", False) for table in made for _, step in table.steps)
    return made


def test_every_desk_closes_once_everyone_has_gone(tables):
    assert all(table.desk.closed and not deadlines(table.desk, table.timing) for table in tables)


def test_nobody_has_two_places_and_no_seat_stays_free_beside_a_queue(tables):
    for table in tables:
        for (at, step), (later, _) in pairwise(table.steps):
            desk = step.after
            assert len(desk.places()) == len(desk.occupants()) + len(desk.queue)
            assert at == later or None not in desk.seats or not any(waiter.online for waiter in desk.queue)


def test_any_snapshot_and_the_events_after_it_replay_to_the_same_state(tables):
    for table in tables:
        entries = list(enumerate(codec.encode_entry(at, [step.event]) for at, step in table.steps))
        for start in range(0, len(entries), 25):
            end = min(start + 40, len(entries))
            snapshot = codec.encode_snapshot(table.steps[start][1].before)
            assert codec.restore(snapshot, start - 1, entries[start:end])[0] == table.steps[end - 1][1].after


def test_no_viewer_is_shown_a_hidden_card_or_the_seed(tables):
    for table in tables[::2]:
        for at, step in table.steps:
            hand = step.after.hand
            for you in (None, 0, 1, 2) if hand else ():
                shown = {**views.state_for(step.after, you, table.timing, at), "result": None}
                text = json.dumps([shown, views.event_for(step, you, table.timing, at)])
                others = {
                    card
                    for seat in range(3)
                    if seat != you and hand.state.opened[seat] == 1
                    for card in hand.state.held[seat]
                }
                kitty = set(hand.state.kitty)
                hidden = others | kitty if hand.state.landlord is None else others - kitty
                assert not {*hidden, hand.seed, *hand.entropy} & set(re.findall(r'"(\w+)"', text))


def test_a_watchers_fold_equals_the_view_after_every_event(tables):
    for table in tables[1::2]:
        state = views.state_for(table.steps[0][1].before, None, table.timing, 0)
        for at, step in table.steps:
            view = json.loads(json.dumps(views.state_for(step.after, None, table.timing, at)))
            if event := views.event_for(step, None, table.timing, at):
                fold(state, event)
                if event["type"] != "bid" or event["turn"]:  # No state is sent between the last bid and what follows.
                    assert comparable(state) == comparable(view)
            else:
                state = view


def test_damage_to_any_byte_or_a_missing_entry_is_found(tables):
    steps = tables[0].steps[:3]
    snapshot = codec.encode_snapshot(steps[0][1].before)
    entries = list(enumerate((codec.encode_entry(at, [step.event]) for at, step in steps), 1))
    cases = [(snapshot[:at] + bytes([snapshot[at] ^ 1]) + snapshot[at + 1 :], entries) for at in range(len(snapshot))]
    cases += [(snapshot, [(1, entries[0][1][:length])]) for length in range(len(entries[0][1]))]
    for damaged, later in [*cases, (snapshot, entries[::2]), (entries[0][1], [])]:
        with pytest.raises((codec.Damaged, codec.Unreadable)):
            codec.restore(damaged, 0, later)
