import random
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import rlcard

from landlord.arena.contestant import BadPlayer
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.arena.rlcard_agent import RULE_AGENT, state_of


class Numbered:
    """An agent that answers with RLCard's numbers, as its trained ones do."""

    use_raw = False

    def __init__(self, pick=min):
        self.pick, self.sizes = pick, set()

    def eval_step(self, state):
        self.sizes.add((state["raw_obs"]["self"], len(state["obs"])))
        return self.pick(state["legal_actions"]), {}


@pytest.fixture
def named(monkeypatch):
    def loaded(thing):
        monkeypatch.setitem(sys.modules, "mine", SimpleNamespace(agent=thing))
        return load("mine:agent")

    return loaded


def comparable(state):
    raw, leading = dict(state["raw_obs"]), "pass" not in state["raw_legal_actions"]
    assert raw["actions"] == state["raw_legal_actions"]
    raw["actions"] = sorted(raw["actions"]) if leading else raw["actions"]
    features = {number: values.tolist() for number, values in state["legal_actions"].items()}
    return list(state), raw, features, state["obs"].tolist(), state["obs"].dtype, list(state["action_record"])


def test_an_agent_gets_the_state_that_rlcard_would_give_it():
    game, rng = rlcard.make("doudizhu", {"seed": 0}), random.Random(0)
    for _ in range(12):
        (state, role), history = game.reset(), []
        kitty = state["raw_obs"]["seen_cards"]
        while not game.is_over():
            assert comparable(state_of(state["raw_obs"]["current_hand"], role, kitty, history)) == comparable(state)
            move = rng.choice(sorted(state["raw_legal_actions"]))
            history.append(move.replace("pass", ""))
            state, role = game.step(move, raw_action=True)


@pytest.mark.parametrize("agent", [RULE_AGENT, RULE_AGENT.step, RULE_AGENT.eval_step, [RULE_AGENT] * 3])
def test_rlcards_rule_agent_plays_alike_however_it_is_named(named, agent):
    def moves(player):
        np.random.seed(0)
        return ArenaHand([player] * 3, "01" * 32, ArenaRules("points")).record()["moves"]

    assert moves(named(agent)) == moves(load("rlcard"))


def test_a_list_has_an_agent_for_each_role_whichever_seat_is_the_landlord(named):
    agents = [Numbered(), Numbered(), Numbered()]
    player = named(agents)
    landlords = {ArenaHand([player] * 3, f"{n:064x}", ArenaRules("points")).play().landlord for n in range(3)}
    assert [agent.sizes for agent in agents] == [{(0, 790)}, {(1, 901)}, {(2, 901)}]
    assert (landlords != {0}, player.stats.forfeits) == (True, 0)


def test_a_number_that_is_no_action_is_a_forfeit(named):
    player = named(Numbered(lambda legal: -1))
    ArenaHand([player, load("easy"), load("easy")], "01" * 32, ArenaRules()).play()
    assert (player.stats.forfeits, player.stats.first_forfeit) == (player.stats.moves, "RLCard has no action -1")


@pytest.mark.parametrize(("thing", "cause"), [(Numbered, "this is a class"), ([Numbered()] * 2, "three roles, not 2")])
def test_what_is_not_quite_an_agent_is_named(named, thing, cause):
    with pytest.raises(BadPlayer, match=cause):
        named(thing)
