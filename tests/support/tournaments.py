"""A tournament on a real server, driven as its director and entrants drive it."""

import asyncio

from tests.support.players import play_out, until


class Event:
    """`director` is a token. Paths are under the tournament's own."""

    def __init__(self, server, director=None, id=None, **plan):
        self.server, self.director = server, director or server.guest("director")["token"]
        self.id, self.invite = id, None
        if id is None:
            body = {"name": "Friday", "format": "solo", "boards": 1, **plan}
            status, made = server.request("POST", "/api/v1/tournaments", self.director, body)
            assert status == 201, made
            self.id, self.invite = made["tournament"], made["invite"]

    def ask(self, method, path="", token=None, body=None):
        return self.server.request(method, f"/api/v1/tournaments/{self.id}{path}", token or self.director, body)

    def call(self, method, path="", token=None, body=None):
        status, reply = self.ask(method, path, token, body)
        assert status < 300, reply
        return reply

    def rule(self, method, path="", token=None, body=None):
        """Of a request that must be forbidden."""
        status, reply = self.ask(method, path, token, body)
        assert status == 403, reply
        return reply["error"]["rule"]

    def view(self, player=None):
        return self.call("GET", token=player and player.token)

    def enter(self, *players):
        return [self.call("POST", "/entries", player.token, {"invite": self.invite})["state"] for player in players]

    async def reaches(self, **fields):
        async def probe():
            view = await asyncio.to_thread(self.view)
            return view if fields.items() <= view.items() else await asyncio.sleep(0.05)

        return await until(probe)

    async def deal(self, player):
        await player.ok("tournament:play", tournament=self.id)
        await player.ok("desk:ready")

    async def play(self, player):
        """The player's next solo board, to its Result."""
        await self.deal(player)
        return await play_out([player])


async def finish(players, board):
    """Play a live board at these players' desks, and return once all of them have heard its result."""

    def done(player):
        return [each for each in player.received("desk:event", type="finished") if each["result"].get("board") == board]

    while not all(map(done, players)):
        await until(lambda: all(map(done, players)) or any(each.has_turn and not done(each) for each in players))
        await asyncio.gather(*(each.move() for each in players if each.has_turn and not done(each)))
    return [done(player)[-1]["result"] for player in players]


def desks_of(players):
    """The players, grouped by the desks that they sit at, the fullest first."""
    desks = {}
    for player in players:
        desks.setdefault(player.state["desk"], []).append(player)
    return sorted(desks.values(), key=len, reverse=True)


def rule_of(ack):
    assert not ack["ok"], ack
    return ack["error"].get("rule") or ack["error"]["code"]
