"""Which day it is for this site. Times are milliseconds since the epoch, and no zone means the host's own."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo


def day_at(at: int, time_zone: str | None) -> date:
    return datetime.fromtimestamp(at // 1000, _zone(time_zone)).date()


def start_of(day: date, time_zone: str | None) -> int:
    """The day's first moment. A day may be 23 or 25 hours long, so it ends at the start of the next."""
    return int(datetime.combine(day, time.min, _zone(time_zone)).timestamp()) * 1000


def _zone(name: str | None) -> ZoneInfo | None:
    return ZoneInfo(name) if name else None
