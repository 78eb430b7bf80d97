"""RLCard's agents, shown the state that RLCard's own `doudizhu` would show them.

Its `doudizhu-rule-v1` is the baseline of published results. Nothing is trained on it or tuned to it.
"""

import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from operator import index
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import rlcard
from rlcard.games.doudizhu.utils import ID_2_ACTION, get_gt_cards

from landlord.arena.known import Known
from landlord.client.answers import Forfeit
from landlord.rules import legal_plays


def suggest(agents: Sequence[Any], hand: str, role: int, kitty: str, history: list[str]) -> str:
    """The move of the agent for this role: the landlord, the seat after it, or the seat before it."""
    agent = agents[role]
    action, _ = agent.eval_step(state_of(hand, role, kitty, history))
    if not agent.use_raw:
        if not 0 <= index(action) < len(ID_2_ACTION):
            raise Forfeit(f"RLCard has no action {action}")
        action = ID_2_ACTION[action]
    return str(action).replace("pass", "")


def rule_move(hand: str, role: int, kitty: str, history: list[str]) -> str:
    """The rule agent reads only the raw state, which is far quicker to make."""
    return str(RULE_AGENT.step({"raw_obs": _raw_state(hand, role, kitty, history)})).replace("pass", "")


def state_of(hand: str, role: int, kitty: str, history: list[str]) -> dict[str, Any]:
    encoder, raw = _encoder(), _raw_state(hand, role, kitty, history)
    encoder.game.state, encoder.action_recorder = raw, list(raw["trace"])
    state: dict[str, Any] = encoder._extract_state(raw)
    return state


def _raw_state(hand: str, role: int, kitty: str, history: list[str]) -> dict[str, Any]:
    known = Known.of(hand, history)
    if known.target:  # The rule agent breaks ties by the order of its answers, so RLCard lists those.
        holder = SimpleNamespace(current_hand=[SimpleNamespace(rank=rank) for rank in hand])
        actions = get_gt_cards(holder, SimpleNamespace(played_cards=known.target))
    else:  # RLCard keeps its leads in a set, whose order differs from one process to the next.
        actions = [play.ranks for play in legal_plays(hand, None)]
    return {
        "seen_cards": "".join(rank for rank in kitty if rank not in known.played[0]),
        "landlord": 0,
        "trace": [(number % 3, move or "pass") for number, move in enumerate(history)],
        "played_cards": known.played,
        "self": role,
        "current_hand": hand,
        "others_hand": known.unseen,
        "num_cards_left": known.left,
        "actions": actions,
    }


@cache
def _encoder() -> Any:
    return rlcard.make("doudizhu")


def _rule_agent() -> Any:
    """Imports it without `rlcard.models.__init__`, which runs pip, needs distutils and loads PyTorch."""
    bare = ModuleType("rlcard.models")
    bare.__path__ = [str(Path(rlcard.__file__).with_name("models"))]
    borrowed = sys.modules.setdefault(bare.__name__, bare) is bare
    try:
        return import_module("rlcard.models.doudizhu_rule_models").DouDizhuRuleAgentV1()
    finally:
        if borrowed:
            del sys.modules[bare.__name__]


RULE_AGENT = _rule_agent()
