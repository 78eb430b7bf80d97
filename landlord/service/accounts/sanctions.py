"""What a player is told who is banned, muted or not yet let in."""

from typing import Literal

from landlord.protocol.refusal import Refusal
from landlord.protocol.site import Admit
from landlord.store.players import Identity

Wait = Literal["account", "approval"]


def waits_for(who: Identity, admit: Admit) -> Wait | None:
    if admit != "anyone" and who.username is None:
        return "account"
    return "approval" if admit == "approved" and not who.approved else None


def check_admitted(who: Identity, admit: Admit) -> None:
    if wait := waits_for(who, admit):
        needed = "an account" if wait == "account" else "an account that its operator has approved"
        raise Refusal("forbidden", f"this server lets in only players with {needed}", rule=f"{wait}_needed")


def check_not_banned(banned: bool) -> None:
    if banned:
        raise Refusal("forbidden", "an admin has banned you from this server", rule="banned")


def check_not_muted(muted_until: int, now: int, code: str = "muted") -> None:
    """REST has a closed list of codes, so its routes pass `forbidden`. `retry_ms` is what is left of the mute."""
    if muted_until > now:
        raise Refusal(code, "an admin has muted you", rule="muted", retry_ms=muted_until - now)
