"""Players by name: our levels, two baselines, a Python function or a program."""

import inspect
import os
import random
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Self

import orjson

from landlord import ai
from landlord.arena.botzone import Program
from landlord.client.answers import Bot, Forfeit, asked, checked, legal_answers
from landlord.protocol.wire import Level, State
from landlord.rules.answers import Choice
from landlord.rules.cards import ranks_of

FALLBACK: Level = "easy"
BIDDER: Level = "club"  # Bids and doubles for players that only play cards.
NAMES = (
    ", ".join(ai.LEVELS)
    + ", classic, random, rlcard, network, FILE.npz, MODULE:FUNCTION, program:COMMAND or program1:COMMAND"
)

Suggest = Callable[[str, int, str, list[str]], object]


class BadPlayer(ValueError):
    """The name does not give a usable player."""


@dataclass
class MoveStats:
    """How long a player's moves took, and how many it forfeited."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    forfeits: int = 0
    first_forfeit: str | None = None

    def add(self, later: Self) -> None:
        self.moves += later.moves
        self.seconds += later.seconds
        self.slowest = max(self.slowest, later.slowest)
        self.forfeits += later.forfeits
        self.first_forfeit = self.first_forfeit or later.first_forfeit


@dataclass
class Contestant:
    """Wraps a bot so that every answer is legal. A bad one counts as a forfeit, and the fallback answers instead."""

    bot: Bot
    clock: Callable[[], float] = time.thread_time
    close: Callable[[], None] = lambda: None
    on_forfeit: Callable[[str], None] = lambda reason: None
    stats: MoveStats = field(default_factory=MoveStats)
    knows_wild: bool = True

    def check_rules(self, name: str, wild: bool) -> None:
        if wild and not self.knows_wild:
            raise BadPlayer(
                f"{name} cannot play with wild cards: it is told each move's cards, but not what they stand for. "
                "Our levels, classic, random and a function of (view) can"
            )

    def __call__(self, view: State) -> Choice:
        copy = orjson.loads(orjson.dumps(view))  # The bot may change its copy.
        start = self.clock()
        try:
            given = self.bot(copy)
            took = self.clock() - start
            answer = checked(view, given)
        except (Exception, SystemExit) as error:
            reason = (str(error) if isinstance(error, Forfeit) else f"{type(error).__name__}: {error}")[:300]
            took = self.clock() - start
            self.stats.add(MoveStats(1, took, took, 1, reason))
            self.on_forfeit(reason)
            return ai.choose(view, FALLBACK)
        self.stats.add(MoveStats(1, took, took))
        return answer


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
        return Contestant(with_bidder(program), time.perf_counter, program.close, knows_wild=False)
    if name == "network" or name.endswith(".npz"):
        return Contestant(cards_only(_network(None if name == "network" else Path(name))), knows_wild=False)
    if name == "random":
        return Contestant(lambda view: random.choice(legal_answers(view)))
    if name == "rlcard":
        try:
            from landlord.arena import rlcard_agent
        except ImportError as error:
            raise BadPlayer(f"the rlcard player needs the `arena` extra, or `pip install rlcard`: {error}") from None
        return Contestant(cards_only(rlcard_agent.suggest), knows_wild=False)
    module, _, function = name.partition(":")
    if not module or not function:
        raise BadPlayer(f"no player named {name!r}: give {NAMES}")
    return _imported(module, function)


def cards_only(suggest: Suggest) -> Bot:
    return with_bidder(lambda view: suggest(*as_ranks(view)))


def with_bidder(bot: Bot) -> Bot:
    return lambda view: bot(view) if view["phase"] == "play" else ai.choose(view, BIDDER)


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


def _imported(module: str, name: str) -> Contestant:
    if os.getcwd() not in sys.path:  # An installed command does not import from the current folder.
        sys.path.append(os.getcwd())
    try:
        function: Callable[..., object] = getattr(import_module(module.removesuffix(".py")), name)
        signature = inspect.signature(function)
    except (Exception, SystemExit) as error:
        raise BadPlayer(f"cannot load {module}:{name}: {type(error).__name__}: {error}") from None
    for count, bot in ((1, function), (4, cards_only(function))):
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return Contestant(bot, knows_wild=count == 1)
    raise BadPlayer(f"{module}:{name} must take (view) or (hand, role, kitty, history), not {signature}")
