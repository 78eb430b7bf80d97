"""What a banned or muted player is told."""

from landlord.protocol.refusal import Refusal


def check_not_banned(banned: bool) -> None:
    if banned:
        raise Refusal("forbidden", "an admin has banned you from this server", rule="banned")


def check_not_muted(muted_until: int, now: int, code: str = "muted") -> None:
    """REST has a closed list of codes, so its routes pass `forbidden`. `retry_ms` is what is left of the mute."""
    if muted_until > now:
        raise Refusal(code, "an admin has muted you", rule="muted", retry_ms=muted_until - now)
