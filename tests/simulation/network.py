"""A bus in memory that delays and loses messages, and from which a node can be cut off."""

import asyncio
from collections import defaultdict
from itertools import count

from landlord.cluster.bus import NoAnswer, NotDelivered


class Network:
    def __init__(self):
        self.listeners = defaultdict(dict)  # By subject, then by bus.
        self.inboxes = count()


class MemoryBus:
    """As with NATS, only messages on the same subject keep their order."""

    def __init__(self, process):
        self._process, self._world, self._network = process, process.world, process.world.network
        self._last_arrival = {}
        self._on_change = lambda: None
        self.connected = True

    async def start(self, on_change):
        self._on_change = on_change

    def set_connected(self, connected):
        self.connected = connected
        self._process.run(self._on_change)

    def publish(self, subject, message, reply_to=""):
        world = self._world
        for bus, listener in self._receivers(subject):
            if world.happens(world.plan.lost_messages):
                world.tally["lost messages"] += 1
                continue
            at = world.loop.time() + world.rng.random() * world.plan.latency
            at = self._last_arrival[bus, subject] = max(at, self._last_arrival.get((bus, subject), 0) + 1e-6)
            world.loop.call_at(at, listener, message, reply_to, context=bus._process.context)

    def subscribe(self, subject, listener):
        self._network.listeners[subject][self] = listener

    def unsubscribe(self, subject):
        self._network.listeners[subject].pop(self, None)

    async def request(self, subject, message, seconds):
        if not self._receivers(subject):
            raise NotDelivered
        inbox, reply = f"inbox.{next(self._network.inboxes)}", self._world.loop.create_future()
        self.subscribe(inbox, lambda answer, _: reply.done() or reply.set_result(answer))
        self.publish(subject, message, inbox)
        try:
            return await asyncio.wait_for(reply, seconds)
        except TimeoutError:
            raise NoAnswer from None
        finally:
            del self._network.listeners[inbox]

    def _receivers(self, subject):
        if not self.connected or self._process.over:
            return []
        listening = self._network.listeners.get(subject, {}).items()
        return [(bus, each) for bus, each in listening if bus is not self and bus.connected and not bus._process.over]
