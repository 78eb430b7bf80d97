"""Kills and freezes nodes under load, through nginx: `python -m tests.cluster.faults --faults 50`."""

import argparse
import asyncio
import random
import signal
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import socketio

from deploy.programs import Nats, Nginx, Postgres
from tests.support.players import Player, Refused, seat, until
from tests.support.server import Server

PACE = 0.2  # seconds before each move
FREEZES = (2, 7)  # seconds: within the lease, and past it


@dataclass
class Ledger:
    acknowledged: list = field(default_factory=list)  # hand, list in the record, place in it, and the move
    hands: set = field(default_factory=set)
    moved_at: dict = field(default_factory=dict)  # by desk, when its latest acknowledged move was sent
    pauses: list = field(default_factory=list)  # from each kill until every desk had moved again
    dealing: bool = True


async def ask(player, intent, **payload):
    """The ack, or None if the connection ends first."""
    asking = asyncio.create_task(player.ask(intent, **payload))
    while player.connected and not asking.done():
        await asyncio.wait([asking], timeout=0.1)
    asking.cancel()
    with suppress(asyncio.CancelledError, socketio.exceptions.SocketIOError):
        ack = await asking
        assert ack["ok"] or ack["error"]["code"] in ("unavailable", "stale_turn", "wrong_phase"), ack
        return ack


async def keep_playing(player, ledger):
    while True:
        await asyncio.sleep(PACE / 2)
        if not player.connected:
            with suppress(Refused, AssertionError):
                await player.connect()
            continue
        state, hand = player.state, player.state["hand"]
        if hand:
            ledger.hands.add(hand["id"])
        if player.has_turn:
            intent, payload = player.next_move()
            key, name = ("bids", "value") if intent == "hand:bid" else ("moves", "cards")
            entry, sent = (hand["id"], key, len(hand[key]), name, payload[name]), time.monotonic()
            if (ack := await ask(player, intent, **payload)) and ack["ok"]:
                ledger.acknowledged.append(entry)
                ledger.moved_at[state["desk"]] = sent
        elif not hand and ledger.dealing and not state["seats"][state["you"]]["ready"]:
            await ask(player, "desk:ready")


async def strike(node, kill, rng, ledger):
    began = time.monotonic()
    if kill:
        node.kill()
    else:
        node.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(rng.choice(FREEZES))
        node.process.send_signal(signal.SIGCONT)
    await until(lambda: min(ledger.moved_at.values()) > began)
    if kill:
        ledger.pauses.append(time.monotonic() - began)
        await asyncio.to_thread(node.start)
    await until(lambda: node.request("GET", "/readyz")[0] == 200)


def lost_moves(node, ledger):
    replies = {hand: node.request("GET", f"/api/v1/hands/{hand}") for hand in ledger.hands}
    assert [hand for hand, (status, _) in replies.items() if status != 200] == [], "these hands never finished"
    return [
        (hand, key, place)
        for hand, key, place, name, value in ledger.acknowledged
        if [move[name] for move in replies[hand][1][key][place : place + 1]] != [value]
    ]


async def run(nodes, front, desks, faults, seed):
    """Every other fault is a kill, and each strikes a node that owns desks."""
    ledger, rng = Ledger(), random.Random(seed)
    players = [Player(front, nodes[0].guest()) for _ in range(3 * desks)]
    for player in players:
        await player.connect()
    for start in range(0, len(players), 3):
        await seat(players[start : start + 3])
    try:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(keep_playing(player, ledger)) for player in players]
            await until(lambda: len(ledger.moved_at) == desks)
            for number in range(faults):
                owners = {
                    int(desk["node"].split("-")[-2]) for desk in nodes[0].admin("GET", "/desks?limit=200")["desks"]
                }
                victim = rng.choice([node for node in nodes if node.settings["port"] in owners])
                await strike(victim, number % 2 == 0, rng, ledger)
            ledger.dealing = False
            await until(
                lambda: all(player.connected and player.state and not player.state["hand"] for player in players)
            )
            for task in playing:
                task.cancel()
    finally:
        await asyncio.gather(*(player.drop() for player in players))
    assert not [fault for player in players for fault in player.faults]
    return ledger, lost_moves(nodes[0], ledger)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("faults", 50), ("desks", 10), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        postgres = Postgres(folder / "postgres")
        stack.callback(postgres.erase)
        shared = {"db": postgres.start().url(), "nats": stack.enter_context(Nats(folder / "nats")).url}
        nodes = [stack.enter_context(Server(folder / f"node{index}", **shared)) for index in range(3)]
        front = stack.enter_context(Nginx(folder / "nginx", [node.settings["port"] for node in nodes]))
        ledger, lost = asyncio.run(run(nodes, front, given.desks, given.faults, given.seed))
        tracebacks = [node.output for node in nodes if "Traceback" in node.output]
    print(f"{given.faults} faults, {len(ledger.hands)} hands, all finished")
    print(f"{len(ledger.acknowledged)} acknowledged moves, {len(lost)} lost")
    pauses = f"median {statistics.median(ledger.pauses):.1f} s, worst {max(ledger.pauses):.1f} s"
    print(f"from a kill until every desk had moved again: {pauses}")
    raise SystemExit("\n".join(map(str, lost + tracebacks)) or 0)


if __name__ == "__main__":
    main()
