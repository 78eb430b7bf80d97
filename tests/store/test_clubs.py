import pytest

from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.store import accounts, clubs, players

NOW = 2**41


def guest(connection, seen_at=NOW):
    return players.identify(connection, players.create_guest(connection, "guest", seen_at)[1])


def club_of(connection, owner, *members, name="club"):
    club = clubs.find(connection, clubs.create(connection, owner.player.id, name, with_defaults(), NOW))
    for later, member in enumerate(members, 1):
        clubs.join(connection, club.id, member.player.id, club.invite, NOW + later)
    return club


async def test_idle_guests_stay_for_as_long_as_anyone_uses_their_club(database):
    def scenario(connection):
        owner, member, active, loner = [guest(connection, seen_at) for seen_at in (0, 0, NOW, 0)]
        used, abandoned = club_of(connection, owner, member, active), club_of(connection, loner)
        clubs.delete_abandoned(connection, NOW)
        assert players.delete_unseen_guests(connection, NOW, 9) == 1
        assert clubs.find(connection, abandoned.id) is None
        assert [role for _, role in clubs.people(connection, used.id)] == ["owner", "member", "member"]

    await database.write(scenario)


async def test_a_club_passes_to_its_oldest_member_and_ends_with_its_last(database):
    def scenario(connection):
        owner, first, second = [guest(connection) for _ in range(3)]
        club = club_of(connection, owner, first, second)
        for leaving, heir in ((owner, first), (first, second)):
            accounts.erase(connection, leaving)
            assert clubs.role_of(connection, club.id, heir.player.id) == "owner"
        accounts.erase(connection, second)
        assert clubs.find(connection, club.id) is None

    await database.write(scenario)


async def test_the_limits(database, monkeypatch):
    for limit in ("MOST_CLUBS", "MOST_MEMBERS", "MOST_PENDING", "REMOVALS_KEPT"):
        monkeypatch.setattr(clubs, limit, 2)

    def scenario(connection):
        def rule(work, *arguments):
            with pytest.raises(Refusal) as refused:
                work(connection, *arguments)
            return refused.value.details["rule"]

        owner, *others = [guest(connection) for _ in range(4)]
        me, ids = owner.player.id, [other.player.id for other in others]
        full, club = club_of(connection, owner, others[0], name="full"), club_of(connection, owner)
        assert rule(clubs.create, me, "third", with_defaults(), NOW) == "too_many_clubs"
        assert rule(clubs.join, full.id, ids[1], full.invite, NOW) == "club_full"

        clubs.change(connection, club.id, me, {"approval": True})
        for each in ids[:2]:
            clubs.join(connection, club.id, each, club.invite, NOW)
        assert rule(clubs.join, club.id, ids[2], club.invite, NOW) == "club_backlog"
        clubs.remove(connection, club.id, me, ids[0], NOW)
        clubs.join(connection, club.id, ids[2], club.invite, NOW)
        clubs.admit(connection, club.id, me, ids[1], NOW)
        assert rule(clubs.admit, club.id, me, ids[2], NOW) == "club_full"
        for later, each in enumerate(ids[1:], 1):
            clubs.remove(connection, club.id, me, each, NOW + later)
        assert [clubs.role_of(connection, club.id, each) for each in ids] == [None, "removed", "removed"]

    await database.write(scenario)
