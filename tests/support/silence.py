"""A player whose connection dies on their turn, with no word to either end."""

from tests.support.players import until

CLOCK = 2


async def fall_silent_on_turn(player, proxy):
    """Returns the id of the turn."""
    await until(lambda: player.has_turn)
    proxy.swallow_open()
    return player.state["turn"]["id"]


async def expect_a_drop_and_a_fresh_clock(player, proxy, server, desk):
    turn, seat = await fall_silent_on_turn(player, proxy), player.state["you"]
    await until(lambda: not server.admin("GET", f"/desks/{desk}")["seats"][seat]["online"])
    proxy.cut()
    await player.connect()
    assert player.state["turn"]["id"] == turn
    assert player.state["turn"]["ms_left"] > CLOCK * 500
