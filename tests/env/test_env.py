import copy
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo.test import api_test, seed_test

from landlord.arena.game import ArenaHand, ArenaRules
from landlord.client.answers import checked
from landlord.env import ACTIONS, FIELDS, env, player
from landlord.env.actions import Turn
from landlord.rules import Combo, Kind, legal_plays
from landlord.rules.cards import DECK, RANKS, cards_for, ranks_of, sort_cards
from landlord.rules.hand import Ask, Ruleset

MANUAL = (Path(__file__).parents[2] / "docs/environment.md").read_text(encoding="utf-8")
EVERY_MODE = dict.fromkeys(["wild", "no_shuffle", "open_hands", "super_double"], True)
RULES = [{}, {"bidding": "points", "doubling": True}, {"bidding": "rob", "cap": 64, "open_seats": [0], **EVERY_MODE}]


def random_play(game, seed):
    """Each observation of the agent on turn, with the action that is about to be taken."""
    rng = random.Random(seed)
    game.reset(seed=seed)
    while not (last := game.last())[2]:
        action = rng.choice(last[0]["action_mask"].nonzero()[0])
        yield last[0], action
        game.step(action)


def as_lists(seen):
    return {name: values.tolist() for name, values in seen.items()}


def ranks_in(values):
    """The manual's encoding of cards, read back."""
    names = [rank for rank in RANKS[:13] for _ in range(4)] + ["B", "R"]
    found = ["".join(name for name, on in zip(names, row, strict=True) if on) for row in values.reshape(-1, 54)]
    for four in values.reshape(-1, 54)[:, :52].reshape(-1, 4).tolist():
        assert four == sorted(four, reverse=True)
    return found


# PettingZoo knows observations with masks only in its own games, by their names.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each)", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoos_own_checks(rules):
    api_test(env(**rules), num_cycles=100)
    seed_test(lambda: env(**rules), num_cycles=100)


def test_a_seed_fixes_the_hands_that_follow():
    def deals(seed):
        game = env()
        return [(game.reset(seed=each), game.render())[1] for each in (seed, None, None)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2)}) == 6


@pytest.mark.parametrize("rules", RULES)
def test_the_fields_hold_what_the_manual_says(rules):
    game = env(**rules)
    for seed in range(3):
        for seen, _ in random_play(game, seed):
            hand, field = game._hand, {name: seen["observation"][place] for name, place in FIELDS.items()}
            seats = [(hand.asks.seat + step) % 3 for step in range(3)]
            played = [[card for move in hand.moves if move.seat == s for card in move.answer.cards] for s in seats]
            moves = [ranks_of(move.answer.cards) for move in reversed(hand.moves)]
            assert ranks_in(field["hand"]) == [ranks_of(hand.held[seats[0]])]
            assert ranks_in(field["unseen"]) == [ranks_of(set(DECK).difference(hand.held[seats[0]], *played))]
            assert ranks_in(field["played"]) == [ranks_of(cards) for cards in played]
            assert ranks_in(field["history"]) == (moves + [""] * 15)[:15]
            assert ranks_in(field["kitty"]) == [ranks_of(hand.kitty) * (hand.landlord is not None)]
            assert ranks_in(field["open_cards"]) == [ranks_of(hand.open_cards(seat) or ()) for seat in seats[1:]]
            assert field["left"].reshape(3, 20).sum(1).tolist() == [len(hand.held[seat]) for seat in seats]
            assert field["landlord"].tolist() == [seat == hand.landlord for seat in seats]
            assert field["bids"].reshape(4, 4).nonzero()[1].tolist() == [bid.answer.value for bid in hand.bids]
            assert field["turn"].tolist() == [kind == hand.asks.kind for kind in ("bid", "double", "play")]
            if beat := hand.asks.beat:
                places = [list(Kind).index(beat.kind), 16 + RANKS.index(beat.rank), 30 + beat.length]
                assert field["beat"].nonzero()[0].tolist() == places
        result, last = game._hand.result, game.last()[0]["observation"]
        assert [game.rewards[f"player_{seat}"] for seat in range(3)] == list(result.scores)
        assert (last[FIELDS["bombs"]].sum(), last[FIELDS["soft_bombs"]].sum()) == (result.bombs, result.soft_bombs)


def test_the_manual_lists_the_fields_and_the_sizes():
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", MANUAL, re.MULTILINE)
    assert listed == [(name, str(place.stop - place.start)) for name, place in FIELDS.items()]
    for name, values in env().last()[0].items():
        assert f'"{name}": int8[{len(values)}]' in MANUAL


@pytest.mark.parametrize("rules", [*RULES, {"bidding": "points", "wild": True}])
def test_no_observation_depends_on_a_hidden_card(rules, monkeypatch):
    """The hand is played again with all that one seat has not seen shuffled, and must look the same to that seat."""
    game, twin, rng, compared = env(**rules), env(**rules), random.Random(0), 0
    true_deal = Ruleset.deal
    for seed in range(8):
        actions = []
        for _, action in random_play(game, seed):
            hand, viewer = game._hand, rng.randrange(3)
            if len(actions) < 5 or rng.random() < 0.1:
                shown = hand.kitty if hand.landlord is not None else ()
                closed = [seat for seat in range(3) if seat != viewer and hand.opened[seat] == 1]
                hidden = sorted({*hand.kitty, *(card for seat in closed for card in hand.held[seat])} - {*shown})
                swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

                def shuffled(*arguments, swap=swap, wild_shown=bool(shown)):
                    dealt = true_deal(*arguments)
                    *hands, kitty = (sort_cards(swap.get(c, c) for c in cards) for cards in (*dealt.hands, dealt.kitty))
                    wild = dealt.wild if wild_shown or not dealt.wild else "3" if dealt.wild != "3" else "4"
                    return dealt._replace(hands=tuple(hands), kitty=kitty, wild=wild)

                with monkeypatch.context() as patch:
                    patch.setattr(Ruleset, "deal", shuffled)
                    twin.reset(seed=seed)
                    repeat(twin, actions, hand, game._turn if hand.asks.seat == viewer else None)
                assert as_lists(twin.observe(f"player_{viewer}")) == as_lists(game.observe(f"player_{viewer}"))
                compared += replace(twin._hand, wild=hand.wild) != hand
            actions.append(action)
    assert compared > 40


def repeat(game, actions, hand, turn):
    """Brings `game` to where `hand` is. Kickers are chosen afresh, since other cards ask for other steps."""
    for action in actions:
        if ACTIONS[action].split()[0] in ("bid", "double", "show"):
            game.step(action)
    for move in hand.moves:
        combo, ranks, count = move.answer.combo, ranks_of(move.answer.cards), len(game._hand.moves)
        game.step(action_of(combo))
        while len(game._hand.moves) == count:
            chosen = ranks_in(game.last()[0]["observation"][FIELDS["chosen"]])[0]
            game.step(ACTIONS.index(f"add {next(r for r in ranks if ranks.count(r) > chosen.count(r))}"))
    if turn and turn.combo:
        for action in actions[len(actions) - 1 - actions[::-1].index(action_of(turn.combo)) :]:
            game.step(action)


def action_of(combo):
    return ACTIONS.index(f"{combo.kind} {combo.rank}" + f" x{combo.length}" * (combo.length > 1)) if combo else 0


@pytest.mark.parametrize(
    ("ranks", "wild", "beat"),
    [
        ("333444555677789922BR", None, None),
        ("33334444556677TJQKAB", None, None),
        ("3334455677QQ2R", "7", None),
        ("3334455677QQ2R", "7", Combo(Kind.TRIO_SOLO, "3", 1)),
    ],
)
def test_the_actions_reach_exactly_the_legal_plays(ranks, wild, beat):
    def answers(turn):
        for action in np.flatnonzero(turn.mask):
            branch = copy.copy(turn)
            answer = branch.take(int(action))
            yield from [answer] if answer else answers(branch)

    found = answers(Turn(Ask(0, "play", (), beat), tuple(cards_for(ranks, DECK)), wild))
    expected = {*legal_plays(ranks, beat, wild), *([("", None)] if beat else [])}
    assert {(ranks_of(play.cards), play.reading) for play in found} == expected


@pytest.mark.parametrize(
    "rules", [ArenaRules(), ArenaRules("points", True), ArenaRules("rob", True, tuple(EVERY_MODE))]
)
def test_a_policy_sees_the_same_in_the_arena_and_scores_the_same(rules):
    open_seats = [0] if rules.modes else []
    modes = dict.fromkeys(rules.modes, True)
    game = env(bidding=rules.bidding, doubling=rules.doubling, open_seats=open_seats, **modes)
    for seed in range(4):
        steps = list(random_play(game, seed))
        if any(ACTIONS[action] == "show" for _, action in steps):
            continue

        def policy(seen, steps=steps):
            expected, action = steps.pop(0)
            expected["action_mask"][ACTIONS.index("show")] = 0
            assert as_lists(seen) == as_lists(expected)
            return action

        bot = player(policy)
        record = ArenaHand([lambda view, bot=bot: checked(view, bot(view))] * 3, game._seed, rules).record()
        assert (steps, record["result"]["scores"]) == ([], list(game.rewards.values()))


@pytest.mark.parametrize("action", [0, -1, len(ACTIONS), ACTIONS.index("bid 1"), None])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    game = env()
    before = as_lists(game.last()[0])
    with pytest.raises(ValueError, match=r"the action mask allows \d+ \(solo|player_0 must act"):
        game.step(action)
    assert as_lists(game.last()[0]) == before


@pytest.mark.parametrize("rules", [{"bidding": "call"}, {"cap": 0}, {"open_seats": [0]}, {"render_mode": "rgb_array"}])
def test_a_bad_rule_is_named(rules):
    with pytest.raises(ValueError, match=next(iter(rules))):
        env(**rules)


def test_a_copy_plays_on_by_itself():
    game = env()
    game.reset(seed=0)
    before = game.render()
    for other in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        other.step(other.last()[0]["action_mask"].argmax())
        assert other.render() != before == game.render()


def test_the_rendering_shows_each_seat(capsys):
    game = env(render_mode="human")
    game.reset(seed=0)
    heading, *seats = capsys.readouterr().out.strip().splitlines()
    assert heading == f"kitty {ranks_of(game._hand.kitty)}, stake 1"
    assert [line.split()[-1] for line in seats] == [ranks_of(cards) for cards in game._hand.held]
    assert seats[0].startswith("> player_0 landlord")


def test_the_manuals_example_learns_to_beat_random_in_the_arena(tmp_path):
    code, commands = re.search(r"```python\n(# learner.py.*?)```\s*```sh\n(.*?)```", MANUAL, re.DOTALL).groups()
    (tmp_path / "learner.py").write_text(code)
    for line in commands.splitlines():
        program, *arguments = line.split()
        command = [Path(sys.executable).with_name(program), *arguments, *["--workers=1"] * (program == "landlord")]
        shown = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8").stdout
    assert float(re.search(r"overall +200 +([\d.]+)", shown)[1]) > 0.7
    assert re.search(r"^learner:bot: .* 0 forfeited$", shown, re.MULTILINE)
