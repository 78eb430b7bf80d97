"""Rate limits, as token buckets in this process's memory."""

import time
from collections import OrderedDict
from math import ceil

from landlord.protocol.refusal import Refusal
from landlord.server.pacing import Pacer
from landlord.settings import Settings

MOST_KEYS = 100_000


class Limiter:
    """Allows each key `burst` uses at once, and `per_second` from then on."""

    def __init__(self, what: str, per_second: float, burst: int, *, enabled: bool = True) -> None:
        self._what, self._interval, self._burst, self._enabled = what, 1 / per_second, burst, enabled
        self._full_at: OrderedDict[str, float] = OrderedDict()  # least recently used first

    def take(self, key: str) -> None:
        """Use one, or raise `rate_limited`."""
        if not self._enabled:
            return
        now, buckets = time.monotonic(), self._full_at
        full_at = max(buckets.get(key, now), now) + self._interval
        if (wait := full_at - now - self._burst * self._interval) > 1e-6:
            raise Refusal("rate_limited", f"too many {self._what}", retry_ms=ceil(wait * 1000))
        buckets[key] = full_at
        buckets.move_to_end(key)
        while len(buckets) > MOST_KEYS or buckets[next(iter(buckets))] < now:
            buckets.popitem(last=False)

    def refund(self, key: str) -> None:
        """For limits on failures. Taking first and refunding a success also holds against tries made at once."""
        if key in self._full_at:
            self._full_at[key] -= self._interval


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.enabled = on = settings.rate_limits
        self.requests = Pacer(settings.requests_per_second, enabled=on)
        self.intents = Limiter("intents", settings.intents_per_second, settings.intent_burst, enabled=on)
        self.chat = Limiter("chat lines", settings.chat_per_second, settings.chat_burst, enabled=on)
        self.guests = self.per_minute("new guests from this address", settings.guests_per_minute)
        self.guesses = self.per_minute("wrong guesses from this address", settings.guesses_per_minute)
        self.private_desks = self.per_minute("private desks from this address", settings.private_desks_per_minute)
        # Failed logins are counted in the database. This limit bounds the CPU spent on hashing passwords.
        self.passwords = self.per_minute("passwords from this address", settings.guests_per_minute)
        self.changes = self.per_minute("changes to this account", 30)
        self.clubs = self.per_minute("new clubs from this address", 5)
        self.club_members = self.per_minute("changes to clubs' members", 120)
        self.tournaments = self.per_minute("new tournaments from this address", 10)
        self.reports = self.per_minute("reports from this address", 10)
        self.standings = self.per_minute("downloads of standings from this address", 30)
        self.exports = self.per_minute("exports from this address", 3)
        self.records = self.per_minute("records from this address", 120)
        self.practice = self.per_minute("practice moves from this address", 120)
        self.positions = self.per_minute("positions from this address", 240)
        self.searches = self.per_minute("hard positions from this address", 12)
        self.reviews = self.per_minute("reviews from this address", settings.reviews_per_minute)

    def per_minute(self, what: str, count: int) -> Limiter:
        return Limiter(what, count / 60, count, enabled=self.enabled)
