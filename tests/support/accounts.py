"""Accounts and stored hands, for tests that need a player with a past."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from landlord.app import HAND_END_HANDLERS
from landlord.desk.absence import Absence
from landlord.records.build import FinishedHand
from landlord.store.opening import open_database
from tests.support.records import played_record

PASSWORD = "green tea at four"
BOTS = [{"id": f"bot-{seat}", "name": "Club bot", "bot": True, "level": "club"} for seat in range(3)]


def call(server, method, path, who=None, body=None):
    """The reply of a route under /api/v1, or its status and the refusal's rule or code."""
    status, reply = server.request(method, f"/api/v1{path}", who and who["token"], body)
    return reply if status < 300 else (status, reply["error"].get("rule", reply["error"]["code"]))


def register(server, name="guest"):
    """A guest with an account; `login` is the body that logs it in."""
    guest, login = server.guest(name), {"username": f"Zoë{secrets.token_hex(4)}", "password": PASSWORD}
    assert call(server, "POST", "/me/account", guest, login) == {"username": login["username"]}
    return guest | {"login": login}


def finished_hand(number, people, quick=True, absence=Absence.PRESENT, at=0, wild=False):
    """Bots take the seats after `people`. The stand-in made the moves of those who are absent."""
    record = played_record(number, [*people, *BOTS[len(people) :]], quick)
    record["id"] = record["result"]["hand"] = secrets.token_hex(12)
    record["options"]["wild"] = wild
    for move in record["moves"]:
        move["by"] = "bot" if move["seat"] >= len(people) else "player" if absence == Absence.PRESENT else "stand_in"
    return FinishedHand(record, at, (absence,) * 3, rated=quick, cooldown=quick)


def store_hands(server, finished):
    """Beside the running server, and on a thread of its own, since the caller may be inside a loop."""

    async def store():
        database = await open_database(str(server.settings["db"]))
        await database.write(save_hands, finished)
        await database.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, store()).result()
    return [hand.record for hand in finished]


def save_hands(connection, finished):
    for handle in HAND_END_HANDLERS:
        handle(connection, finished)
