class Club:
    """A club, through its routes. The first of `members` makes it, and the others join by its link."""

    def __init__(self, members, name="周五局", **options):
        self.owner, self.id = members[0], None
        made = self.call(self.owner, "POST", body={"name": name} | ({"options": options} if options else {}))
        self.id, self.invite = made["id"], made["invite"]
        for member in members[1:]:
            self.join(member)

    def call(self, player, method, path="", body=None, status=None):
        address = "/".join(filter(None, ["/api/v1/clubs", self.id, path]))
        got, reply = player.server.request(method, address, player.token, body)
        assert got == status if status else got < 300, (method, path, got, reply)
        return reply

    def join(self, player, status=None):
        return self.call(player, "POST", "members", {"invite": self.invite}, status)

    def roles(self, viewer=None):
        return {each["player"]["id"]: each["role"] for each in self.call(viewer or self.owner, "GET")["members"]}

    def scores(self, period, viewer=None):
        return {row["player"]["id"]: row["score"] for row in self.call(viewer or self.owner, "GET", "scores")[period]}

    async def play(self, player, **fields):
        return (await player.ok("club:play", club=self.id, **fields))["desk"]
