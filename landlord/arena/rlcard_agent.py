"""RLCard's `doudizhu-rule-v1`, the baseline of published results. Nothing is trained on it or tuned to it."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import rlcard
from rlcard.games.doudizhu.utils import get_gt_cards


def _agent() -> Any:
    """Imports it without `rlcard.models.__init__`, which runs pip, needs distutils and loads PyTorch."""
    bare = ModuleType("rlcard.models")
    bare.__path__ = [str(Path(rlcard.__file__).with_name("models"))]
    borrowed = sys.modules.setdefault(bare.__name__, bare) is bare
    try:
        return import_module("rlcard.models.doudizhu_rule_models").DouDizhuRuleAgentV1()
    finally:
        if borrowed:
            del sys.modules[bare.__name__]


AGENT = _agent()


def suggest(hand: str, role: int, kitty: str, history: list[str]) -> str:
    """The agent breaks ties by the order of its legal moves, so RLCard lists those too."""
    target = next(filter(None, reversed(history[-2:])), None)
    holder = SimpleNamespace(current_hand=[SimpleNamespace(rank=rank) for rank in hand])
    seen = {
        "current_hand": hand,
        "trace": [(number % 3, move or "pass") for number, move in enumerate(history)],
        "actions": get_gt_cards(holder, SimpleNamespace(played_cards=target)) if target else [],
        "landlord": 0,
        "self": role,
    }
    return str(AGENT.step({"raw_obs": seen})).replace("pass", "")
