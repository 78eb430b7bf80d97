"""Every intent that a client can send."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from random import SystemRandom
from typing import Any, NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel

from landlord.app import Services
from landlord.desk import commands as c
from landlord.desk import public
from landlord.protocol.refusal import Refusal
from landlord.rules import Combo
from landlord.rules.answers import Answer, Bid, Double, PlayCards, Show
from landlord.rules.cards import sort_cards
from landlord.server import payloads as p
from landlord.server.limits import Limits
from landlord.service.desks.random_parts import free_code, new_invite
from landlord.service.live.seating import check_unseated
from landlord.service.live.sessions import Session
from landlord.service.operations import metrics
from landlord.store import directory
from landlord.store.tournaments import rows


class Asker(NamedTuple):
    services: Services
    limits: Limits
    session: Session
    address: str

    @property
    def id(self) -> str:
        return self.session.visitor.player.id

    def act(self, command: c.Command) -> Awaitable[bool]:
        return self.services.seating.act(self.session, command)


Reply = dict[str, Any]
Handle = Callable[[Asker, Any], Awaitable[Reply | None]]
H = TypeVar("H", bound=Handle)
INTENTS: dict[str, tuple[type[BaseModel], Handle]] = {}


def intent(name: str) -> Callable[[H], H]:
    def register(handle: H) -> H:
        INTENTS[name] = get_type_hints(handle)["sent"], handle
        return handle

    return register


@intent("ping")
async def ping(asker: Asker, sent: p.Nothing) -> Reply:
    audience = asker.session.following
    return {"desk": audience.desk.id, "seq": audience.desk.seq} if audience else {"desk": None, "seq": 0}


@intent("steer")
async def steer(asker: Asker, sent: p.Nothing) -> Reply:
    audience = asker.session.following
    return {"via": await asker.services.nodes.way_to(audience.desk.id) if audience else None}


@intent("lobby:watch")
async def watch_lobby(asker: Asker, sent: p.LobbyWatch) -> None:
    if sent.on:
        await asker.services.lobby.watch(asker.session, sent.changes)
    else:
        asker.services.lobby.unwatch(asker.session)


@intent("lobby:people")
async def list_people(asker: Asker, sent: p.Nothing) -> Reply:
    people = await asker.services.challenges.people(asker.session.player)
    return {"people": [{"player": public.player(player), "recent": recent} for player, recent in people]}


@intent("challenge:send")
async def send_challenge(asker: Asker, sent: p.Challenge) -> Reply:
    challenge, ms_left = await asker.services.challenges.send(asker.session, sent.player)
    return {"challenge": challenge, "ms_left": ms_left}


@intent("challenge:list")
async def list_challenges(asker: Asker, sent: p.Nothing) -> Reply:
    return await asker.services.challenges.standing(asker.session)


@intent("challenge:answer")
async def answer_challenge(asker: Asker, sent: p.ChallengeAnswer) -> Reply:
    return {"desk": await asker.services.challenges.answer(asker.session, sent.challenge, sent.accept)}


@intent("desk:quick")
async def quick_match(asker: Asker, sent: p.Nothing) -> Reply:
    await asker.services.cooldown.check(asker.session)
    return {"desk": await asker.services.seating.quick(asker.session)}


@intent("desk:create")
async def create(asker: Asker, sent: p.Create) -> Reply:
    if sent.private:
        asker.limits.private_desks.take(asker.address)
    check_unseated(asker.session)
    code = await free_code(asker.services.database) if sent.private else None
    desk = await asker.services.seating.create(asker.session, sent.options, code)
    return {"desk": desk.id, "invite": desk.invite}


@intent("desk:code")
async def look_up_code(asker: Asker, sent: p.Code) -> Reply:
    asker.limits.guesses.take(asker.address)
    desk_id = await asker.services.database.read(directory.desk_with_code, sent.code)
    if desk_id is None:
        if tournament := await asker.services.database.read(rows.with_code, sent.code):
            asker.limits.guesses.refund(asker.address)
            return {"desk": None, "tournament": tournament.id, "invite": tournament.invite}
        raise Refusal("not_found")
    desk = await asker.services.desks.state(desk_id)
    asker.limits.guesses.refund(asker.address)
    return {"desk": desk.id, "invite": desk.invite}


@intent("desk:join")
async def join(asker: Asker, sent: p.Address) -> Reply:
    await asker.services.cooldown.check(asker.session, sent.desk)
    async with asker.services.club_desks.entering(asker.session, sent.desk, sent.invite) as invite:
        await asker.services.seating.join(asker.session, sent.desk, invite)
    return {"desk": sent.desk}


@intent("desk:queue")
async def queue(asker: Asker, sent: p.Address) -> Reply:
    await asker.services.cooldown.check(asker.session, sent.desk)
    async with asker.services.club_desks.entering(asker.session, sent.desk, sent.invite) as invite:
        await asker.services.seating.join(asker.session, sent.desk, invite, queue=True)
    return {"desk": sent.desk}


@intent("desk:unqueue")
async def unqueue(asker: Asker, sent: p.Nothing) -> Reply:
    return {"invite": await asker.services.seating.unqueue(asker.session)}


@intent("club:play")
async def play_at_club(asker: Asker, sent: p.ClubPlay) -> Reply:
    return {"desk": await asker.services.club_desks.play(asker.session, sent.club, queue=sent.queue)}


@intent("desk:watch")
async def watch(asker: Asker, sent: p.Address) -> Reply:
    async with asker.services.club_desks.entering(asker.session, sent.desk, sent.invite) as invite:
        await asker.services.seating.watch(asker.session, sent.desk, invite)
    return {"desk": sent.desk}


@intent("desk:leave")
async def leave(asker: Asker, sent: p.Nothing) -> None:
    await asker.services.seating.leave(asker.session)


@intent("desk:sync")
async def sync(asker: Asker, sent: p.Nothing) -> None:
    await asker.services.seating.sync(asker.session)


@intent("desk:ready")
async def ready(asker: Asker, sent: p.Ready) -> None:
    await asker.act(c.Ready(asker.id, sent.ready, sent.entropy, sent.open))


@intent("desk:start")
async def start_now(asker: Asker, sent: p.Nothing) -> None:
    await asker.act(c.StartNow(asker.id))


@intent("desk:add_bot")
async def add_bot(asker: Asker, sent: p.AddBot) -> None:
    await asker.act(c.AddBot(asker.id, sent.level))


@intent("desk:remove")
async def remove(asker: Asker, sent: p.Remove) -> None:
    if sent.ban:
        await asker.act(
            c.KeepOut(asker.id, sent.seat, new_invite(SystemRandom()), await free_code(asker.services.database))
        )
    else:
        await asker.act(c.Remove(asker.id, sent.seat))


@intent("desk:let_in")
async def let_in(asker: Asker, sent: p.LetIn) -> None:
    await asker.act(c.LetIn(asker.id, sent.player))


@intent("desk:options")
async def set_options(asker: Asker, sent: p.SetOptions) -> None:
    await asker.act(c.SetOptions(asker.id, sent.options))


@intent("desk:autoplay")
async def autoplay(asker: Asker, sent: p.Autoplay) -> None:
    await asker.act(c.Autoplay(asker.id, sent.on))


@intent("desk:chat")
async def chat(asker: Asker, sent: p.Chat) -> None:
    asker.limits.chat.take(asker.id)
    asker.services.words.check(sent.text)
    keep = partial(asker.services.reports.keep, asker.id, sent.text, False)
    await asker.services.seating.say(asker.session, "desk:chat", {"text": sent.text}, keep, free_text=True)


@intent("desk:phrase")
async def phrase(asker: Asker, sent: p.SayPhrase) -> None:
    asker.limits.chat.take(asker.id)
    keep = partial(asker.services.reports.keep, asker.id, sent.phrase, True)
    await asker.services.seating.say(asker.session, "desk:phrase", {"phrase": sent.phrase}, keep, free_text=False)


@intent("player:report")
async def report(asker: Asker, sent: p.Report) -> None:
    asker.limits.reports.take(asker.address)
    await asker.services.reports.file(asker.session, sent.player, sent.reason, sent.note)


@intent("tournament:play")
async def play_in_tournament(asker: Asker, sent: p.TournamentPlay) -> Reply:
    return {"desk": await asker.services.tournaments.play(asker.session, sent.tournament)}


@intent("tournament:watch")
async def watch_tournament(asker: Asker, sent: p.TournamentWatch) -> None:
    await asker.services.tournaments.follow(asker.session, sent.tournament, sent.invite)


@intent("hand:bid")
def bid(asker: Asker, sent: p.Bid) -> Awaitable[Reply | None]:
    return _move(asker, sent.turn, Bid(sent.value))


@intent("hand:double")
def double(asker: Asker, sent: p.Double) -> Awaitable[Reply | None]:
    return _move(asker, sent.turn, Double(sent.factor or (2 if sent.double else 1)))


@intent("hand:play")
def play(asker: Asker, sent: p.Play) -> Awaitable[Reply | None]:
    reading = Combo(sent.combo.kind, sent.combo.rank, sent.combo.length) if sent.combo else None
    return _move(asker, sent.turn, PlayCards(sort_cards(sent.cards), reading))


@intent("hand:show")
def show(asker: Asker, sent: p.OnTurn) -> Awaitable[Reply | None]:
    return _move(asker, sent.turn, Show())


@intent("hand:hint")
async def hint(asker: Asker, sent: p.OnTurn) -> Reply:
    view, level = asker.services.seating.hint_view(asker.session, sent.turn)
    hints: list[Any] = await asker.services.bots.hints(view, level)
    if not view["options"]["wild"]:
        return {"plays": hints}
    plays = [hint or {"cards": [], "combo": None} for hint in hints]
    return {"plays": [play["cards"] for play in plays], "combos": [play["combo"] for play in plays]}


async def _move(asker: Asker, turn: int, answer: Answer) -> Reply | None:
    began = time.perf_counter()
    is_new = await asker.act(c.Move(asker.id, turn, answer))
    metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
    return None if is_new else {"duplicate": True}
