"""Other projects' networks as players, at random weights. They are here because they need PyTorch."""

import json
import os
import random
import shutil
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from douzero.dmc.models import model_dict
from douzero.env.env import get_obs
from douzero.env.game import GameEnv
from douzero.env.game import bombs as BOMBS
from douzero.evaluation.deep_agent import DeepAgent
from typer.testing import CliRunner

from landlord.arena import douzero
from landlord.arena.contestant import BadPlayer
from landlord.arena.players import load
from landlord.cli import arena, bot
from landlord.rules import classify, legal_plays
from landlord.rules.cards import RANKS, ranks_of
from landlord.rules.deal import deal

NUMBERS = dict(zip(RANKS, [*range(3, 15), 17, 20, 30], strict=True))
LETTERS = {number: rank for rank, number in NUMBERS.items()}
ROLES = ["landlord", "landlord_down", "landlord_up"]


def numbers(cards):
    return [NUMBERS[rank] for rank in ranks_of(cards)]


def letters(move):
    return "".join(LETTERS[number] for number in sorted(move))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("douzero")
    torch.manual_seed(0)
    for position, model in model_dict.items():
        # At their first scale, the weights give every move nearly the same value.
        weights = {name: 3 * values for name, values in model().state_dict().items()}
        torch.save(weights, folder / f"{position}.ckpt", _use_new_zipfile_serialization=position != "landlord_up")
    return folder


def test_the_features_the_values_and_the_moves_are_douzeros_own(folder):
    theirs = {position: DeepAgent(position, folder / f"{position}.ckpt") for position in ROLES}
    ours, rng, bombs = douzero.load(folder), random.Random(0), set()

    def act(seen):
        role, hand = ROLES.index(seen.player_position), letters(seen.player_hand_cards)
        history = [letters(move) for move in seen.card_play_action_seq]
        over = classify(letters(seen.last_move)) if seen.last_move else None
        legal = [play.ranks for play in legal_plays(hand, over)] + [""] * bool(over)
        seen.legal_actions = [[NUMBERS[rank] for rank in move] for move in legal]  # Our rules decide.
        expected, (recent, rows) = get_obs(seen), douzero.features(hand, role, history, legal)
        assert np.array_equal(recent, expected["z"]) and np.array_equal(rows, expected["x_batch"])
        agent = theirs[seen.player_position]
        with torch.no_grad():
            values = agent.model(*(torch.tensor(expected[key]) for key in ("z_batch", "x_batch")), True)["values"]
            assert torch.allclose(ours[role](torch.tensor(recent), torch.tensor(rows)), values[:, 0], atol=1e-4)
        assert douzero.suggest(ours, hand, role, "", history) == letters(agent.act(seen))
        bombs.add(seen.bomb_num)
        return rng.choice([move for move in seen.legal_actions if move in BOMBS] or seen.legal_actions)

    for number in range(3):
        dealt = deal(f"{number:064x}", ["", "", ""], 0, no_shuffle=number > 1)
        hands = dict(zip(ROLES, map(numbers, [dealt.hands[0] + dealt.kitty, *dealt.hands[1:]]), strict=True))
        game = GameEnv(dict.fromkeys(ROLES, SimpleNamespace(act=act)))
        game.card_play_init({**hands, "three_landlord_cards": numbers(dealt.kitty)})
        while not game.game_over:
            game.step()
    assert {0, 1, 2} <= bombs


def test_douzero_and_rlcards_agents_play_in_the_arena(folder, monkeypatch):
    from rlcard.agents import DQNAgent, RandomAgent
    from rlcard.agents.dmc_agent.model import DMCAgent

    dqn = DQNAgent(num_actions=27472, state_shape=[901], mlp_layers=[4], device="cpu")
    agents = [DMCAgent([790], [54], [8], device="cpu"), dqn, RandomAgent(27472)]
    monkeypatch.setitem(sys.modules, "mine", SimpleNamespace(agents=agents))
    arguments = [f"douzero:{folder}", "mine:agents", "--bidding=points", "--decks=1", "--workers=1", "--json"]
    players = json.loads(CliRunner().invoke(arena.app, arguments, catch_exceptions=False).stdout)["players"]
    assert [(player["moves"] > 20, player["forfeits"]) for player in players] == [(True, 0)] * 2


def test_douzero_plays_at_a_live_desk(folder, server):
    arguments = [server.url, f"--player=douzero:{folder}", "--against=easy", "--hands=1"]
    assert CliRunner().invoke(bot.app, arguments, catch_exceptions=False).stdout.endswith(" 0 forfeited\n")


def test_the_latest_of_the_trainers_checkpoints_is_taken(folder, tmp_path):
    for position in ROLES:
        (tmp_path / f"{position}_weights_900.ckpt").write_text("older")
        shutil.copy(folder / f"{position}.ckpt", tmp_path / f"{position}_weights_1000.ckpt")
    for found, expected in zip(douzero.load(tmp_path), douzero.load(folder), strict=True):
        assert torch.equal(found.dense1.weight, expected.dense1.weight)


def test_a_bad_checkpoint_is_named_and_its_code_is_not_run(folder, tmp_path):
    class Code:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    def refused(cause, where=tmp_path):
        with pytest.raises(BadPlayer, match=cause):
            load(f"douzero:{where}")

    file, weights = tmp_path / "landlord.ckpt", model_dict["landlord"]().state_dict()
    refused("cannot read .*absent: No such file", tmp_path / "absent")
    refused("has no landlord.ckpt")
    for zipped in (True, False):
        torch.save(weights | {"dense1.bias": Code()}, file, _use_new_zipfile_serialization=zipped)
        refused("holds more than weights")
    assert not (tmp_path / "ran").exists()
    file.write_bytes((folder / "landlord.ckpt").read_bytes()[:100_000])
    refused("is damaged")
    for content in (model_dict["landlord_up"]().state_dict(), {"model_state_dict": weights}, [1]):
        torch.save(content, file)
        refused("does not fit DouZero's network")
    torch.save(weights | {"dense6.bias": torch.tensor([np.nan])}, file)
    refused("not finite")
