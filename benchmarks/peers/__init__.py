"""The servers that Landlord is measured against: how each is started, and how three clients play on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import aiohttp

from landlord.loadtest.party import HAND_MOVES, Party
from landlord.loadtest.processes import Child
from landlord.loadtest.sockets import Address, BenchError

HERE = Path(__file__).parent
_numbers = count()


class RelayParty(Party):
    keeps_state = False

    def __init__(self, addresses: Sequence[Address]) -> None:
        super().__init__(addresses)
        self._events = 0

    async def sit(self, http: aiohttp.ClientSession) -> None:
        desk = f"{next(_numbers):012}"
        for seat in range(3):
            await self.connect(seat, {"desk": desk})

    async def move(self) -> None:
        made = self._events // 3
        self.sockets[made % 3].ask("hand:play", {"turn": 2**51 + made, "cards": ["9S"]})
        await self.until(lambda: self._events == 3 * (made + 1))

    def heard(self, seat: int, event: list[Any]) -> None:
        self._events += 1


class BoardgameParty(Party):
    """A match for each hand, begun the cheapest way: by `sync`, with no lobby and no credentials."""

    namespace = "/cards"

    def __init__(self, addresses: Sequence[Address]) -> None:
        super().__init__(addresses)
        self._match = ""
        self._states: list[Any] = [None, None, None]

    async def sit(self, http: aiohttp.ClientSession) -> None:
        for seat in range(3):
            await self.connect(seat)
        await self._new_match()

    async def move(self) -> None:
        if self._states[0]["ctx"].get("gameover"):
            self.hands += 1
            await self._new_match()
        seat = int(self._states[0]["ctx"]["currentPlayer"])
        state, player = self._states[seat], str(seat)
        payload = {"type": "play", "args": [state["G"]["hands"][player][:1]], "playerID": player}
        action = {"type": "MAKE_MOVE", "payload": payload}
        self.sockets[seat].tell("update", action, state["_stateID"], self._match, player)
        await self.until(lambda: all(each["_stateID"] > state["_stateID"] for each in self._states))

    def heard(self, seat: int, event: list[Any]) -> None:
        name, match, body = event[:3]
        if match == self._match and name in ("sync", "update"):
            self._states[seat] = body["state"] if name == "sync" else body

    async def _new_match(self) -> None:
        self._match, self._states = f"{next(_numbers):012}", [None, None, None]
        for seat, socket in enumerate(self.sockets):
            socket.tell("sync", self._match, str(seat), None, 3)
            await self.until(lambda seat=seat: self._states[seat])  # type: ignore[misc]


def relay(folder: Path) -> Child:
    return Child([sys.executable, str(HERE / "relay.py")], folder)


def boardgame_in_memory(folder: Path, *arguments: str) -> Child:
    variables = {"NODE_ENV": "production", "HAND_MOVES": str(HAND_MOVES)}
    # The `node` on the path may be a wrapper, whose child would outlive a kill.
    node = subprocess.check_output([_program("node"), "-p", "process.execPath"], text=True).strip()
    return Child([node, str(HERE / "boardgame.cjs"), *arguments], folder, variables)


def boardgame_with_flatfile(folder: Path) -> Child:
    return boardgame_in_memory(folder, str(folder / "matches"))


def install() -> None:
    """boardgame.io and its store, as the lock file has them."""
    installed = HERE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (HERE / "package-lock.json").stat().st_mtime:
        variables = {**os.environ, "PATH": _path()}
        subprocess.run([_program("npm"), "ci", "--ignore-scripts"], cwd=HERE, env=variables, check=True)


def _program(name: str) -> str:
    if found := shutil.which(name, path=_path()):
        return found
    raise BenchError(f'the peers need {name}: pip install ".[dev]"')


def _path() -> str:
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
