import json
import shlex
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from landlord.arena.botzone import CARDS, transcript
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.rules.cards import cards_for
from landlord.rules.deal import deal

SEED = "00" * 32  # seat 0 bids first
DEAL = deal(SEED, ("", "", ""), 0)


class Enough(Exception):
    pass


def numbers(cards):
    return sorted(map(CARDS.index, cards))


def view_after(answers, rules, seed=SEED):
    """The view of whoever is on turn after these answers."""
    script = iter(answers)

    def scripted(view):
        answer = next(script, None)
        if answer is None:
            raise Enough(view)
        return cards_for(answer, view["hand"]["cards"]) if isinstance(answer, str) else answer

    with pytest.raises(Enough) as stopped:
        ArenaHand([scripted] * 3, seed, rules).play()
    return stopped.value.args[0]


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("USER", "someone")

    class Runs:
        log = tmp_path / "log"

        def load(self, mode, *fault, seconds=60, kind="program"):
            script = Path(__file__).with_name("botzone_program.py")
            command = map(str, [sys.executable, "-S", script, mode, self.log, *fault])
            return closing(load(f"{kind}:{shlex.join(command)}", seconds))

        def entries(self, key):
            lines = map(json.loads, self.log.read_text().splitlines() if self.log.exists() else ())
            return [(line["pid"], line[key]) for line in lines if key in line]

        def all_ended(self):
            pids = {pid for pid, _ in self.entries("input")} | {pid for _, pid in self.entries("helper")}
            deadline = time.monotonic() + 30
            while any(map(is_running, pids)) and time.monotonic() < deadline:
                time.sleep(0.05)
            return not any(map(is_running, pids))

    return Runs()


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def play(player, bidding=None, doubling=False):
    return ArenaHand([player, load("club"), load("club")], SEED, ArenaRules(bidding, doubling)).play()


def test_cards_are_numbered_hearts_diamonds_spades_clubs():
    assert [CARDS[number] for number in (0, 1, 2, 3, 4, 47, 48, 52, 53)] == [
        "3H",
        "3D",
        "3S",
        "3C",
        "4H",
        "AC",
        "2H",
        "BJ",
        "RJ",
    ]


def test_a_seat_is_told_what_botzones_judge_would_tell_it():
    lead, kitty = DEAL.hands[1][0], numbers(DEAL.kitty)
    own = [numbers(hand) for hand in DEAL.hands]
    opening = {"publiccard": kitty, "landlord": 1, "finalbid": 3}
    points = ArenaRules("points")
    assert transcript(view_after([1], points)) == ([{"own": own[1], "bid": [1]}], [])

    landlords = [{"own": own[1], "bid": [1]}, {"history": [[], []], "own": own[1], "pos": 1, **opening}]
    assert transcript(view_after([1, 3], points)) == (landlords, [3])

    never_asked_to_bid = [{"history": [[], numbers([lead])], "own": own[2], "pos": 2, **opening}]
    assert transcript(view_after([1, 3, [lead]], points)) == (never_asked_to_bid, [])

    last = [{"own": own[0], "bid": []}, {"history": [numbers([lead]), []], "own": own[0], "pos": 0, **opening}]
    assert transcript(view_after([1, 3, [lead], ""], points)) == (last, [1])

    again = [*landlords, {"history": [[], []]}]
    assert transcript(view_after([1, 3, [lead], "", ""], points)) == (again, [3, numbers([lead])])


def test_places_count_from_the_first_bidder():
    seed = next(seed for seed in (f"{n:064x}" for n in range(99)) if deal(seed, ("", "", ""), 0).first == 2)
    view = view_after([0, 2, 0], ArenaRules("points"), seed)
    request = transcript(view).requests[-1]
    assert (view["you"], request["pos"], request["landlord"], request["finalbid"]) == (0, 1, 1, 2)


def test_robbing_reads_as_rising_points():
    rob = ArenaRules("rob")
    assert transcript(view_after([1, 1], rob)).requests[0]["bid"] == [1, 2]
    assert transcript(view_after([0, 1], rob)).requests[0]["bid"] == [0, 1]
    requests, responses = transcript(view_after([1, 1, 1, 1], rob))
    assert (requests[-1]["finalbid"], responses) == (3, [1])


@pytest.mark.parametrize(("bidding", "doubling"), [(None, False), ("points", False), ("rob", True)])
def test_a_one_shot_program_gets_the_whole_story_and_its_data_each_turn(program, bidding, doubling):
    with program.load("once") as player:
        play(player, bidding, doubling)
    inputs = [message for _, message in program.entries("input")]
    assert player.stats.forfeits == 0
    assert [len(message["requests"]) for message in inputs] == list(range(1, len(inputs) + 1))
    assert [message.get("data") for message in inputs] == [None, *(f"turn {n}" for n in range(1, len(inputs)))]
    assert len(inputs) > 3


def test_a_program_that_keeps_running_gets_only_the_news_and_starts_afresh_each_hand(program):
    with program.load("once") as one_shot:
        expected = play(one_shot, "points")
    told = program.entries("input")[-1][1]["requests"]
    program.log.unlink()
    with program.load("keep") as player:
        assert play(player, "points") == play(player, "points") == expected
    _, *entries = program.entries("input")  # the first start only shows which kind of program it is
    opening = {"requests": told[:1], "responses": []}
    second_opening = {**opening, "globaldata": "met before"}
    assert [message for _, message in entries] == [opening, *told[1:], second_opening, *told[1:]]
    assert (len({pid for pid, _ in entries}), player.stats.forfeits) == (2, 0)
    assert program.all_ended()


def test_each_seat_has_a_process_of_its_own(program):
    with program.load("keep") as player:
        ArenaHand([player] * 3, SEED, ArenaRules("points")).play()
    assert (len({pid for pid, _ in program.entries("input")[1:]}), player.stats.forfeits) == (3, 0)


@pytest.mark.parametrize(
    ("mode", "fault", "reason"),
    [
        ("once", "crash", "no answer and ended with status 1: out of"),
        ("keep", "crash", "no answer and ended with status 1: out of"),
        ("keep", "flood", "more than 1 MiB"),
        ("keep", "hello", "not JSON: 'hello"),
        ("keep", "[" * 5000, "not JSON"),
        ("keep", '{"response": [54]}', "list of cards from 0 to 53"),
        ("keep", '{"response": [-1]}', "list of cards from 0 to 53"),
        ("keep", '{"response": [true]}', "list of cards from 0 to 53"),
        ("keep", '{"debug": "x"}', "not None"),
        ("keep", json.dumps({"response": numbers(DEAL.hands[1][:1])}), "does not hold"),
        ("keep", json.dumps({"response": numbers(DEAL.hands[0][-1:] * 2)}), "does not hold"),
        ("keep", json.dumps({"response": numbers(DEAL.hands[0][8:])}), "form no combination"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_answer_costs_one_move_and_the_program_plays_on(program, mode, fault, reason):
    with program.load(mode, fault, 2) as player:
        play(player)
    assert player.stats.forfeits == 1
    assert reason in player.stats.first_forfeit
    restarts = [message for _, message in program.entries("input") if len(message.get("requests", ())) == 4]
    assert [len(message["responses"]) for message in restarts] == [3]
    assert program.all_ended()


def test_a_program_that_hangs_is_stopped_with_what_it_started(program):
    view = view_after([], ArenaRules("points"))
    for seconds in (1, 4, 30):  # long enough for it to start, on a busy machine too
        with program.load("once", "hang", 0, seconds=seconds) as player:
            assert player(view) in view["turn"]["options"]
        if program.entries("helper"):
            break
    assert player.stats.first_forfeit.startswith(f"the program did not finish its answer in {seconds} s")
    assert program.entries("helper")
    assert program.all_ended()


@pytest.mark.parametrize("bid", ["1", '"1"', "4", "true", "[2]", '"two"', "null", "1e999"])
def test_a_bid_must_be_a_pass_or_above_the_best(program, bid):
    with program.load("once", f'{{"response": {bid}}}', 0) as player:
        player(view_after([1], ArenaRules("points")))
    assert "must be one of [0, 2, 3]" in player.stats.first_forfeit


@pytest.mark.parametrize(("bid", "value"), [("2", 2), ('"3"', 3), ("2.0", 2), ('"0"', 0)])
def test_a_bid_is_read_as_botzones_judge_reads_it(program, bid, value):
    with program.load("once", f'{{"response": {bid}}}', 0) as player:
        assert (player(view_after([1], ArenaRules("points"))), player.stats.forfeits) == (value, 0)


@pytest.mark.parametrize("bidding", [None, "points"])
def test_a_program_for_the_first_game_is_never_asked_to_bid_and_holds_20_cards_as_landlord(program, bidding):
    with program.load("first", kind="program1") as player:
        ArenaHand([player] * 3, SEED, ArenaRules(bidding)).play()
    openings = [message["requests"][0] for _, message in program.entries("input")[:3]]
    assert [len(opening["own"]) for opening in openings] == [20, 17, 17]
    assert all(opening.keys() == {"own", "history", "publiccard"} for opening in openings)
    assert player.stats.forfeits == 0


def test_a_program_for_the_first_game_that_is_run_as_the_second_is_pointed_out(program):
    only_the_kitty_left = [answer for card in DEAL.hands[0] for answer in ([card], "", "")]
    for view in (view_after([], ArenaRules("points")), view_after(only_the_kitty_left, ArenaRules())):
        with program.load("first") as player:
            player(view)
        assert "run it as program1:COMMAND" in player.stats.first_forfeit


@pytest.mark.parametrize(("bid", "robs_back"), [(2, 0), (3, 1)])
def test_a_caller_robs_back_if_it_bid_three(program, bid, robs_back):
    with program.load("once", f'{{"response": {bid}}}', 0) as player:
        assert player(view_after([], ArenaRules("rob"))) == 1
        assert player(view_after([1, 1, 0], ArenaRules("rob"))) == robs_back
    assert player.stats.forfeits == 0
