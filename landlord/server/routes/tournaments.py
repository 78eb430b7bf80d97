"""Duplicate tournaments. In a path, the id `daily` stands for today's deals."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from landlord.protocol import tournaments as t
from landlord.protocol.options import ChosenOptions, with_defaults
from landlord.protocol.refusal import Refusal
from landlord.protocol.wire import TournamentFormat
from landlord.server.parsing import Strict, name_of
from landlord.server.payloads import Chat, Token
from landlord.server.rest import Call, PageQuery, route
from landlord.service.accounts.sanctions import check_not_muted
from landlord.service.tournaments.office import TODAY, Plan, Tournaments
from landlord.store.tournaments import lists

SOLO_HOURS, LIVE_HOURS = 24, 168
RESULTS_A_STEP = 2000  # Sending this many costs about as much as another request.


class NewTournament(Strict):
    name: Annotated[str, name_of(t.MAX_NAME)]
    format: TournamentFormat
    boards: int = Field(ge=1, le=t.MAX_BOARDS, description="In each round.")
    rounds: int = Field(1, ge=1, le=t.MAX_ROUNDS)
    options: ChosenOptions = Field(default_factory=with_defaults)
    admit: t.Admission = "anyone"
    hours: float | None = Field(
        None,
        gt=0,
        le=t.MAX_HOURS,
        description=f"How long a solo one runs ({SOLO_HOURS}), or a live one waits for its start ({LIVE_HOURS}).",
    )
    club: Token | None = Field(None, description="Makes it this club's, for its members alone.")
    key: Token | None = Field(None, description="The same key again gives the tournament that it made.")

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.boards * self.rounds > t.MAX_TOTAL_BOARDS:
            raise ValueError(f"a tournament has {t.MAX_TOTAL_BOARDS} boards at most, in all its rounds")
        usual = with_defaults()
        for option in ("match", "on_bid_leave", "rotation"):
            if self.options.get(option) != usual.get(option):
                raise ValueError(f"a tournament cannot have the option {option}")
        return self


class Made(TypedDict):
    tournament: str
    invite: str | None


class Entry(Strict):
    invite: Token | None = None


class Entered(TypedDict):
    state: t.EntryState


class Message(Chat):
    key: Token | None = Field(None, description="The last message, sent again with the same key, is heard once.")


class ViewQuery(BaseModel):
    invite: Token = ""
    limit: int = Field(t.MAX_ENTRANTS, ge=1, description=f"Of the standings; more counts as {t.MAX_ENTRANTS}.")
    closed: bool = Field(False, description="Show only what everyone may see, as for a projector.")


class ListQuery(PageQuery):
    cursor: str = Field("", pattern=r"^([0-9]{1,15}\.[0-9a-f]{1,32})?$", description="The `next` of the page before.")

    @property
    def wanted(self) -> lists.Page:
        return lists.Page(self.cursor, self.limit + 1)

    def listed(self, rows: lists.Listed) -> "TournamentPage":
        page, cursor = self.page(rows, lambda row: row[0])
        return {"tournaments": [summary for _, summary in page], "next": cursor}


class TournamentPage(TypedDict):
    tournaments: list[t.TournamentSummary]
    next: str | None


@route("POST", "/api/v1/tournaments", "player", status=201)
async def create_tournament(call: Call, body: NewTournament) -> Made:
    """Make a tournament, as its director. A solo one runs at once."""
    call.site.limits.tournaments.take(call.address)
    _check_words(call, body.name)
    hours = body.hours or (SOLO_HOURS if body.format == "solo" else LIVE_HOURS)
    plan = Plan(body.name, body.format, body.boards, body.rounds, body.options, hours, body.admit, body.club, body.key)
    made = await call.services.tournaments.create(call.me.player.id, plan)
    return {"tournament": made.id, "invite": made.invite}


@route("GET", "/api/v1/tournaments/{id}")
async def show_tournament(call: Call, id: str, query: ViewQuery) -> t.Tournament:
    """For its director, its entrants and anyone with the invite. It counts only the boards that the viewer may see."""
    viewer, limit = await call.viewer(), min(query.limit, t.MAX_ENTRANTS)
    try:
        view = await call.services.tournaments.view(id, viewer and viewer.player.id, query.invite, limit, query.closed)
    except Refusal as refusal:
        if refusal.code == "not_found" and not viewer and not query.invite and id != TODAY:
            raise Refusal("unauthorized", "send a player's token, or the invite") from None
        raise
    await call.site.limits.requests.wait(call.address, len(view["standings"]) * len(view["deals"]) / RESULTS_A_STEP)
    return view


@route("POST", "/api/v1/tournaments/{id}/entries", "player")
async def enter_tournament(call: Call, id: str, body: Entry) -> Entered:
    """Enter, ask to enter, or return after withdrawing."""
    return {"state": await _changing(call).enter(id, call.me, body.invite)}


@route("DELETE", "/api/v1/tournaments/{id}/entries", "player")
async def withdraw_from_tournament(call: Call, id: str) -> None:
    """Withdraw. The player's results stay, and the table plays any seat that they hold."""
    await _changing(call).withdraw(id, call.me.player.id)


@route("PUT", "/api/v1/tournaments/{id}/entries/{player}", "player")
async def admit_entrant(call: Call, id: str, player: str) -> None:
    """The director lets in someone who has asked, or who was removed."""
    await call.services.tournaments.admit(id, call.me.player.id, player)


@route("DELETE", "/api/v1/tournaments/{id}/entries/{player}", "player")
async def remove_entrant(call: Call, id: str, player: str) -> None:
    """The director removes an entrant, or turns down someone who has asked."""
    await call.services.tournaments.remove(id, call.me.player.id, player)


@route("POST", "/api/v1/tournaments/{id}/start", "player")
async def start_tournament(call: Call, id: str) -> None:
    """The director begins a live one."""
    await _changing(call).start(id, call.me.player.id)


@route("POST", "/api/v1/tournaments/{id}/pause", "player")
async def pause_tournament(call: Call, id: str) -> None:
    """The director holds the next round."""
    await _changing(call).pause(id, call.me.player.id, True)


@route("POST", "/api/v1/tournaments/{id}/resume", "player")
async def resume_tournament(call: Call, id: str) -> None:
    """The director ends a pause."""
    await _changing(call).pause(id, call.me.player.id, False)


@route("POST", "/api/v1/tournaments/{id}/end", "player")
async def end_tournament(call: Call, id: str) -> None:
    """The director ends it now. Every board closes, and running hands are voided."""
    await _changing(call).end(id, call.me.player.id)


@route("POST", "/api/v1/tournaments/{id}/messages", "player")
async def speak_to_entrants(call: Call, id: str, body: Message) -> None:
    """The director speaks to every entrant, unless they have seen a board that is still open."""
    call.site.limits.chat.take(call.me.player.id)
    _check_words(call, body.text)
    await call.services.tournaments.say(id, call.me.player.id, body.text, body.key)


@route("GET", "/api/v1/me/tournaments", "player")
async def my_tournaments(call: Call, query: ListQuery) -> TournamentPage:
    """Those that the player directs or has entered, newest first, without the day's deals."""
    return query.listed(await call.services.database.read(lists.own, call.me.player.id, query.wanted))


@route("GET", "/api/v1/clubs/{id}/tournaments", "player")
async def club_tournaments(call: Call, id: str, query: ListQuery) -> TournamentPage:
    """A club's, newest first, for its members."""
    return query.listed(await call.services.database.read(lists.of_club, id, call.me.player.id, query.wanted))


@route("GET", "/api/v1/players/{id}/days")
async def days_played(call: Call, id: str, query: ListQuery) -> t.Days:
    """The days whose deals a player has played, newest first, and their streak."""
    page = query.listed(await call.services.database.read(lists.days, id, query.wanted))
    streak = await call.services.database.read(lists.streak, id, call.services.tournaments.today)
    return {"streak": streak, "days": page["tournaments"], "next": page["next"]}


def _changing(call: Call) -> Tournaments:
    call.site.limits.changes.take(call.me.player.id)
    return call.services.tournaments


def _check_words(call: Call, text: str) -> None:
    check_not_muted(call.me.muted_until, call.services.clock.now(), "forbidden")
    call.services.words.check(text)
