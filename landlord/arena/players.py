"""Players by name: our levels, the baselines, a Python function, another project's agent or a program."""

import inspect
import os
import random
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

from landlord import ai
from landlord.arena.botzone import Program
from landlord.arena.contestant import BadPlayer, Contestant
from landlord.client.answers import asked, legal_answers
from landlord.protocol.wire import State
from landlord.rules.cards import ranks_of

NAMES = (
    ", ".join(ai.LEVELS) + ", classic, random, rlcard, network, FILE.npz, MODULE:FUNCTION, MODULE:AGENT, "
    "douzero:FOLDER, program:COMMAND or program1:COMMAND"
)

Suggest = Callable[[str, int, str, list[str]], object]


def load(name: str, move_seconds: float = 5.0) -> Contestant:
    """Raises BadPlayer. `move_seconds` is how long a program may take."""
    if name in ("champion", "classic"):
        from landlord.ai.champion.network import load_all

        load_all()  # Otherwise the loading would be timed as part of its first move.
    for level in ai.LEVELS:
        if name == level:
            return Contestant(partial(ai.choose, level=level))
    if name == "classic":
        from landlord.arena.classic import classic_champion

        return Contestant(classic_champion)
    if name.startswith("program:"):
        program = Program(_command(name.removeprefix("program:")), move_seconds)
        return Contestant(program, time.perf_counter, program.close, knows_wild=False)
    if name.startswith("program1:"):
        program = Program(_command(name.removeprefix("program1:")), move_seconds, first_game=True)
        return Contestant(program, time.perf_counter, program.close, knows_wild=False, bids=False)
    if name.startswith("douzero:"):
        return cards_only(_douzero(Path(os.path.expanduser(name.removeprefix("douzero:")))))
    if name == "network" or name.endswith(".npz"):
        return cards_only(_network(None if name == "network" else Path(name)))
    if name == "random":
        return Contestant(lambda view: random.choice(legal_answers(view)))
    if name == "rlcard":
        return cards_only(_rlcard(None))
    module, _, function = name.partition(":")
    if not module or not function:
        raise BadPlayer(f"no player named {name!r}: give {NAMES}")
    return _imported(module, function)


def cards_only(suggest: Suggest) -> Contestant:
    return Contestant(lambda view: suggest(*as_ranks(view)), knows_wild=False, bids=False)


def as_ranks(view: State) -> tuple[str, int, str, list[str]]:
    """The view as the arguments of `landlord.ai.suggest`: hand, role, kitty and history."""
    hand, _ = asked(view)
    history = [ranks_of(move["cards"]) for move in hand["moves"]]
    return ranks_of(hand["cards"]), len(history) % 3, ranks_of(hand["kitty"] or ()), history


def _command(text: str) -> list[str]:
    try:
        command = shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise BadPlayer(f"cannot read the command {text!r}: {error}") from None
    if not command or not shutil.which(command[0]):
        raise BadPlayer(f"no program to run in {text!r}: give a command, such as ./bot or 'python bot.py'")
    return command


def _network(path: Path | None) -> Suggest:
    """The policy's first choice, without the champion's search: the shipped one, or one from `landlord train`."""
    from landlord.ai.champion.network import POLICY
    from landlord.ai.champion.play import bare_network

    suggest = partial(bare_network, weights=path or POLICY)
    try:
        suggest("33456789TJQKAA2222BR", 0, "345", [])
    except Exception as error:
        raise BadPlayer(f"{path or POLICY} is not a policy's weights: {type(error).__name__}: {error}") from None
    return suggest


def _douzero(folder: Path) -> Suggest:
    try:
        from landlord.arena import douzero
    except ImportError as error:
        raise BadPlayer(f"DouZero's checkpoints need the `train` extra, or `pip install torch`: {error}") from None
    return partial(douzero.suggest, douzero.load(folder.absolute()))


def _rlcard(agents: Sequence[object] | None) -> Suggest:
    """`agents` are by role. None is RLCard's rule agent."""
    try:
        from landlord.arena import rlcard_agent
    except ImportError as error:
        raise BadPlayer(f"RLCard's agents need the `arena` extra, or `pip install rlcard`: {error}") from None
    return partial(rlcard_agent.suggest, agents) if agents else rlcard_agent.rule_move


def _imported(module: str, name: str) -> Contestant:
    if os.getcwd() not in sys.path:  # An installed command does not import from the current folder.
        sys.path.append(os.getcwd())
    try:
        found = attrgetter(name)(import_module(module.removesuffix(".py")))
        agents = _agents_in(found)
        signature = inspect.Signature() if agents else inspect.signature(found)
    except (Exception, SystemExit) as error:
        raise BadPlayer(f"cannot load {module}:{name}: {type(error).__name__}: {error}") from None
    if agents:
        return cards_only(_rlcard(agents))
    for count, player in ((1, Contestant), (4, cards_only)):
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return player(found)
    raise BadPlayer(f"{module}:{name} must take (view) or (hand, role, kitty, history), not {signature}")


def _agents_in(found: Any) -> list[object]:
    """By role, if this is an RLCard agent, its `step` or `eval_step`, or a list of three agents."""
    if inspect.ismethod(found) and found.__name__ in ("step", "eval_step") and hasattr(found.__self__, "eval_step"):
        found = found.__self__
    agents = list(found) if isinstance(found, list | tuple) else [found] * 3
    if not all(hasattr(agent, "eval_step") for agent in agents):
        return []
    if len(agents) != 3:
        raise ValueError(f"a list of RLCard agents has one for each of the three roles, not {len(agents)}")
    if any(inspect.isclass(agent) for agent in agents):
        raise TypeError("this is a class; make an agent of it in a module of your own, and name that")
    return agents
