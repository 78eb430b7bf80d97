"""A client for bots. It reconnects, resyncs and retries by itself, so a bot is one function from a view to a move."""

from landlord.client.answers import legal_answers
from landlord.client.client import Client
from landlord.client.errors import ClientError, Refused, SeatLost, Unreachable
from landlord.protocol.wire import Result, State

__all__ = ["Client", "ClientError", "Refused", "Result", "SeatLost", "State", "Unreachable", "legal_answers"]
