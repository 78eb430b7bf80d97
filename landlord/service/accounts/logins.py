"""Accounts: a username and password added to a guest, and moving between devices."""

from contextlib import suppress

from msgspec.structs import replace

from landlord.desk.commands import Forget
from landlord.desk.state import ERASED_NAME, Player
from landlord.protocol.refusal import Refusal
from landlord.service.accounts.credentials import HASHER, check_password, clean_username, username_key
from landlord.service.accounts.housekeeping import empty_log_when_free
from landlord.service.accounts.names import check_not_reserved
from landlord.service.accounts.sanctions import check_not_banned, check_not_muted
from landlord.service.clock import Clock, Tasks
from landlord.service.live.notices import Kick
from landlord.service.live.seating import Seating
from landlord.service.ports import Desks, Post
from landlord.settings import Settings
from landlord.store import accounts, login_tries, scrub
from landlord.store.accounts import Login
from landlord.store.database import Database
from landlord.store.errors import Conflict
from landlord.store.players import Identity, hash_token

TRANSFER_LASTS = 600_000


class Accounts:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        tasks: Tasks,
        desks: Desks,
        seating: Seating,
        post: Post,
    ) -> None:
        self._settings, self._database, self._clock, self._tasks = settings, database, clock, tasks
        self._desks, self._seating, self._post = desks, seating, post

    async def username(self, player_id: str) -> str | None:
        login = await self._database.read(accounts.by_player, player_id)
        return login.username if login else None

    async def rename(self, me: Identity, name: str) -> Player:
        check_not_muted(me.muted_until, self._clock.now(), "forbidden")
        check_not_reserved(name)
        return await self._change_look(me, name=name)

    async def choose_face(self, me: Identity, face: int) -> Player:
        return await self._change_look(me, face=face)

    async def _change_look(self, me: Identity, **look: str | int) -> Player:
        player = await self._database.write(accounts.change_look, me.player.id, look)
        await self._seating.renamed(player)
        return player

    async def create(self, me: Identity, typed: str, password: str) -> str:
        username = clean_username(typed)
        check_password(password, username)
        if await self.username(me.player.id) is not None:
            raise Refusal("forbidden", "you have an account already")
        try:
            hashed = await HASHER.hash(password)
            await self._database.write(accounts.create, me, username, username_key(username), hashed)
        except Conflict:
            raise Refusal("bad_request", "that username is taken", rule="username_taken") from None
        return username

    async def log_in(self, username: str, password: str, address: str) -> tuple[Player, str]:
        login = await self._database.read(accounts.by_username, username_key(username))
        if await self._is_right([password], login, username, address) and login:
            check_not_banned(login.banned)
            if admitted := await self._database.write(accounts.log_in, login, self._clock.now()):
                return admitted
        raise Refusal("unauthorized", "the username or password is wrong", rule="wrong_login")

    async def log_out(self, me: Identity) -> None:
        await self._database.write(accounts.log_out, me)
        self._post(Kick(me.player.id))  # The player's other devices connect again at once.

    async def log_out_others(self, me: Identity) -> None:
        await self._database.write(accounts.log_out_others, me)
        self._post(Kick(me.player.id, spare=me.token_hash))

    async def change_password(self, me: Identity, current: str, password: str, address: str) -> None:
        login = await self._database.read(accounts.by_player, me.player.id)
        if login is None:
            raise Refusal("forbidden", "a guest has no password")
        check_password(password, login.username)
        # The new password counts too, so that a request whose reply was lost can be sent again.
        await self._confirm([current, password], login, address)
        await self._database.write(accounts.change_password, me, await HASHER.hash(password))
        self._post(Kick(me.player.id, spare=me.token_hash))

    async def offer_transfer(self, me: Identity) -> str:
        return await self._database.write(accounts.offer_transfer, me, self._clock.now() + TRANSFER_LASTS)

    async def take_transfer(self, secret: str) -> tuple[Player, str]:
        admitted = await self._database.write(accounts.take_transfer, secret, self._clock.now())
        if admitted is None:
            raise Refusal("not_found", "this link has been used, or has expired", rule="spent_link")
        return admitted

    async def erase(self, me: Identity, password: str, address: str) -> None:
        if login := await self._database.read(accounts.by_player, me.player.id):
            await self._confirm([password], login, address)
        await self._database.write(accounts.erase, me)
        await self._seating.renamed(replace(me.player, name=ERASED_NAME, face=None))
        await self._seating.evict(me.player.id)
        for desk_id in await self._database.read(accounts.desks_naming, me.player.id):
            with suppress(Refusal):  # The desk may have closed since, and taken the name with it.
                await self._desks.submit(desk_id, Forget(me.player.id))
        if not await scrub.empty_log(self._database):
            self._tasks.spawn(empty_log_when_free(self._database))

    async def _confirm(self, passwords: list[str], login: Login, address: str) -> None:
        if not await self._is_right(passwords, login, login.username, address):
            raise Refusal("forbidden", "that is not your password", rule="wrong_password")

    async def _is_right(self, passwords: list[str], login: Login | None, username: str, address: str) -> bool:
        """Failures count for the name at this address, and for the address; never for the name alone, or anyone
        could lock its owner out."""
        settings = self._settings
        limits = {
            hash_token(f"{address} {username_key(username)}"): settings.logins_per_minute,
            hash_token(address): settings.guesses_per_minute,
        }
        if settings.rate_limits:
            await self._database.write(login_tries.take, limits, self._clock.now())
        right = False
        for password in passwords:
            right = right or await HASHER.matches(password, login.password_hash if login else None)
        if right and settings.rate_limits:
            await self._database.write(login_tries.refund, limits)
        return right
