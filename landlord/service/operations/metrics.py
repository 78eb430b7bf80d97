"""What the service counts, for this process alone. Every label comes from a fixed set."""

from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_counter = partial(Counter, registry=REGISTRY)
_gauge = partial(Gauge, registry=REGISTRY)
_seconds = partial(Histogram, registry=REGISTRY, buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 4))

MOVE_SECONDS = _seconds("landlord_move_seconds", "From a move's arrival to its ack")
COMMIT_SECONDS = _seconds("landlord_commit_seconds", "One commit of the journal")
LOOP_LAG_SECONDS = _seconds("landlord_loop_lag_seconds", "How late the event loop rang a timer")
BOT_LATE_SECONDS = _seconds("landlord_bot_late_seconds", "From when a move of the AI was due until it was made")

HANDS = _counter("landlord_hands", "Hands finished")
AI_MOVES = _counter("landlord_ai_moves", "Moves made by the AI", ["by"])
BOT_CPU_SECONDS = _counter("landlord_bot_cpu_seconds", "CPU time of the AI's worker processes")
BOT_WORKER_FAILURES = _counter("landlord_bot_worker_failures", "Worker processes that died, hung or did not start")
BOT_FALLBACKS = _counter("landlord_bot_fallbacks", "Moves that the easy level made because the right one failed")
REFUSALS = _counter("landlord_refusals", "Intents refused", ["code"])
STORAGE_FAULTS = _counter("landlord_storage_faults", "Commits that failed")
FAILOVERS = _counter("landlord_failovers", "Desks taken over from another node")

# These are set at each scrape, so that no move pays for them.
CONNECTIONS = _gauge("landlord_connections", "Open connections of players")
PLAYERS = _gauge("landlord_players", "Players with a connection")
DESKS = _gauge("landlord_desks", "Live desks", ["phase"])
BOT_QUEUE = _gauge("landlord_bot_queue", "Moves and hints that wait for a worker")
BOT_WORKERS = _gauge("landlord_bot_workers", "Running worker processes for moves and hints")
STAND_INS = _gauge("landlord_stand_ins", "Seats that the stand-in is playing")


def total(metric: Counter | Gauge | Histogram, suffix: str) -> float:
    """Over all labels. `suffix` is _total for a counter, _count or _sum for a histogram, and empty for a gauge."""
    return sum(sample.value for family in metric.collect() for sample in family.samples if sample.name.endswith(suffix))
