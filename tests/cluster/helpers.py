from contextlib import suppress

from tests.support.players import Refused, until


def owner(node, desk):
    """The port of the node that runs the desk, or None while no node does."""
    status, state = node.request("GET", f"/api/v1/admin/desks/{desk}", node.admin_token)
    return int(state["node"].split("-")[-2]) if status == 200 and state["node"] else None


def port(node):
    return node.settings["port"]


def moves(state):
    return state["hand"]["bids"] + state["hand"]["moves"]


async def back_at_the_desk(player, node=None):
    """Connect again if need be, and wait until the desk answers."""

    async def served():
        with suppress(Refused):
            if not player.connected:
                await player.connect()
            return (await player.ask("desk:sync"))["ok"]

    if node:
        await player.drop()
        player.server = node
    await until(served)
    return player.state
