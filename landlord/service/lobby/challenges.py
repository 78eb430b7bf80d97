"""Inviting someone who is online to one's desk."""

import secrets
from typing import Any

from landlord.desk import checks, public
from landlord.desk.absence import ONLINE
from landlord.desk.state import Desk, Player
from landlord.protocol.refusal import Refusal
from landlord.service.accounts.sanctions import check_not_muted
from landlord.service.clock import Clock
from landlord.service.live.notices import Tell
from landlord.service.live.seating import Seating, own_desk
from landlord.service.live.sessions import Session
from landlord.service.ports import Desks, Post, Roster
from landlord.store import challenges, hands, players
from landlord.store.challenges import Challenge
from landlord.store.database import Database

PEOPLE_SHOWN = 20
MINUTE = 60_000
PAUSE_AFTER_NO = 10 * MINUTE  # Two unanswered challenges count as a no.
SENT_A_MINUTE, RECEIVED_A_MINUTE = 5, 3  # The second limit stops a sender who keeps making new guests.


class Challenges:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        desks: Desks,
        seating: Seating,
        roster: Roster,
        post: Post,
        lifetime_seconds: float,
    ) -> None:
        self._database, self._desks, self._seating, self._roster = database, desks, seating, roster
        self._clock, self._post, self._lifetime = clock, post, round(1000 * lifetime_seconds)

    async def people(self, asker: Player) -> list[tuple[Player, bool]]:
        """Who could be challenged, and whether each is a recent opponent."""
        recent = await self._roster.unseated_among(await self._database.read(hands.recent_opponents, asker.id))
        listed = {asker.id, *(player.id for player in recent)}
        others = [player for player in await self._roster.unseated(PEOPLE_SHOWN + 1) if player.id not in listed]
        return ([(player, True) for player in recent] + [(player, False) for player in others])[:PEOPLE_SHOWN]

    async def send(self, session: Session, recipient: str) -> tuple[str, int]:
        """Return the challenge's id, and the milliseconds that it lasts."""
        desk, now = own_desk(session), self._clock.now()
        checks.free_seat(desk)
        checks.check_no_club(desk)
        if desk.policy.matchmade:
            raise Refusal("forbidden", "nobody can be invited to a quick-match desk")
        check_not_muted(session.visitor.muted_until, now)
        if recipient in desk.kept_out:
            raise Refusal("forbidden", "the host keeps that player out")
        if not await self._roster.unseated_among([recipient]):
            raise Refusal("not_found", "that player is not in the lobby")
        challenge = Challenge(secrets.token_hex(12), session.player.id, recipient, desk.id, now)
        await self._database.write(challenges.add, challenge, now - PAUSE_AFTER_NO, _check_rate_limits)
        self._post(Tell(recipient, "challenge:offer", _offer(challenge, session.player, desk, self._lifetime)))
        return challenge.id, self._lifetime

    async def standing(self, session: Session) -> dict[str, list[dict[str, Any]]]:
        """The challenges to the player and from them that could be accepted now.

        Nothing withdraws a challenge. It stands while its desk says so, which holds on any node and after a restart.
        """
        me, now = session.player.id, self._clock.now()
        offers, sent = [], []
        for challenge in await self._database.read(challenges.unanswered, me, now - self._lifetime):
            try:
                desk = await self._desks.state(challenge.desk_id)
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
                continue
            sender, ms_left = _waiting_sender(challenge, desk), challenge.sent_at + self._lifetime - now
            if sender and challenge.sender == me:
                # The name comes from storage, because the recipient may be offline for a reload just now.
                for to in (await self._database.read(players.by_id, [challenge.recipient])).values():
                    sent.append({"challenge": challenge.id, "to": public.player(to), "ms_left": ms_left})
            elif sender and not session.visitor.seated_at:
                offers.append(_offer(challenge, sender, desk, ms_left))
        return {"offers": offers, "sent": sent}

    async def answer(self, session: Session, challenge_id: str, accept: bool) -> str | None:
        """Return the id of the desk, if the player now sits there."""
        challenge = await self._database.read(challenges.find, challenge_id)
        if challenge is None or challenge.recipient != session.player.id or challenge.outcome:
            raise Refusal("not_found", "there is no such challenge")
        if challenge.sent_at + self._lifetime < self._clock.now():
            raise Refusal("not_found", "the challenge has expired")
        if accept:
            desk = await self._desks.state(challenge.desk_id)
            if challenge.sender not in desk.occupants():
                raise Refusal("not_found", "the challenger has left the desk")
            await self._seating.join(session, desk.id, desk.invite)
        outcome = "accepted" if accept else "declined"
        await self._database.write(challenges.end, challenge.id, outcome)
        for player in (challenge.sender, challenge.recipient):
            self._post(Tell(player, "challenge:ended", {"challenge": challenge.id, "outcome": outcome}))
        return challenge.desk_id if accept else None


def _offer(challenge: Challenge, sender: Player, desk: Desk, ms_left: int) -> dict[str, Any]:
    options = desk.options
    return {"challenge": challenge.id, "from": public.player(sender), "options": options, "ms_left": ms_left}


def _waiting_sender(challenge: Challenge, desk: Desk) -> Player | None:
    """The sender, while they are online at the desk and it has a seat for the recipient."""
    if None not in desk.seats or challenge.recipient in desk.kept_out:
        return None
    present = (seat.player for seat in desk.seats if seat and seat.absence in ONLINE)
    return next((player for player in present if player.id == challenge.sender), None)


def _check_rate_limits(earlier: list[Challenge], new: Challenge) -> None:
    if (wait := _next_allowed_at(earlier, new) - new.sent_at) > 0:
        raise Refusal("rate_limited", "wait before challenging that player again", retry_ms=wait)


def _next_allowed_at(earlier: list[Challenge], new: Challenge) -> int:
    unwelcome = [old for old in earlier if old[1:3] == new[1:3] and old.outcome != "accepted"]
    refused = len(unwelcome) > 1 or any(old.outcome == "declined" for old in unwelcome)
    times = [old.sent_at + (PAUSE_AFTER_NO if refused else MINUTE) for old in unwelcome]
    for sent, most in (
        ([old.sent_at for old in earlier if old.sender == new.sender], SENT_A_MINUTE),
        ([old.sent_at for old in earlier if old.recipient == new.recipient], RECEIVED_A_MINUTE),
    ):
        if len(sent) >= most:
            times.append(sorted(sent)[-most] + MINUTE)
    return max(times, default=0)
