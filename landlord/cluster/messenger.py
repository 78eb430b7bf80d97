"""The bus with our subjects and messages."""

from collections.abc import Callable
from typing import Literal

from landlord.cluster import messages as m
from landlord.cluster.bus import Bus, NoAnswer, NotDelivered
from landlord.desk.codec import FORMAT
from landlord.protocol.refusal import Refusal

Topic = Literal["node", "desk", "player", "all"]
ANSWER_SECONDS = 4.0


class Messenger:
    def __init__(self, bus: Bus) -> None:
        self.bus = bus

    async def start(self, receive: Callable[[m.Envelope, str], None], on_change: Callable[[], None]) -> None:
        self._receive = receive
        await self.bus.start(on_change)
        self.listen("all", "nodes")

    def listen(self, topic: Topic, name: str) -> None:
        self.bus.subscribe(_subject(topic, name), self._heard)

    def ignore(self, topic: Topic, name: str) -> None:
        self.bus.unsubscribe(_subject(topic, name))

    def send(self, topic: Topic, name: str, message: m.Envelope) -> None:
        if name.isascii() and name.replace("-", "").replace("_", "").isalnum():  # An admin may have typed the name.
            self.bus.publish(_subject(topic, name), m.encode(message))

    def answer(self, subject: str, reply: m.Reply) -> None:
        if subject:
            self.bus.publish(subject, m.encode(reply))

    async def ask(self, name: str | None, request: m.Request, topic: Topic = "node") -> m.Done | None:
        """None means that the request was certainly not carried out, and may be sent to another node."""
        if name is None:
            return None
        try:
            reply = m.decode(await self.bus.request(_subject(topic, name), m.encode(request), ANSWER_SECONDS))
        except NotDelivered:
            return None
        except NoAnswer:
            raise unreachable() from None
        if isinstance(reply, m.Refused):
            raise Refusal(reply.code, reply.message, **reply.details)
        return reply if isinstance(reply, m.Done) else None

    def _heard(self, message: bytes, reply_to: str) -> None:
        self._receive(m.decode(message), reply_to)


def unreachable() -> Refusal:
    return Refusal("unavailable", "the desk's server cannot be reached just now; try again shortly")


def _subject(topic: Topic, name: str) -> str:
    """The format is in the subject, so that a node frozen during an upgrade never hears newer nodes."""
    return f"landlord.{FORMAT}.{topic}.{name}"
