"""A bare python-socketio server on its defaults: an intent, an event to a room of three, an ack, and no more."""

import asyncio
import socket
from typing import Any

import socketio
from aiohttp import web

sio = socketio.AsyncServer(async_mode="aiohttp")
desks: dict[str, str] = {}


@sio.event  # type: ignore[untyped-decorator]
async def connect(sid: str, environ: Any, auth: dict[str, str]) -> None:
    desks[sid] = auth["desk"]
    await sio.enter_room(sid, auth["desk"])


@sio.event  # type: ignore[untyped-decorator]
async def disconnect(sid: str, reason: str) -> None:
    del desks[sid]


@sio.on("hand:play")  # type: ignore[untyped-decorator]
async def play(sid: str, intent: dict[str, Any]) -> dict[str, bool]:
    combo = {"kind": "solo", "rank": "9", "length": 1}
    turn = {"id": intent["turn"] + 1, "seat": 1, "kind": "play", "ms_left": 600000, "ms_total": 600000, "beat": combo}
    played = {"type": "played", "seat": 0, "cards": intent["cards"], "combo": combo, "by": "player", "count": 12}
    await sio.emit("desk:event", {"desk": desks[sid], "seq": 100, **played, "turn": turn}, room=desks[sid])
    return {"ok": True}


async def health(request: web.Request) -> web.Response:
    return web.json_response({"ok": True})


async def main() -> None:
    app = web.Application()
    app.router.add_get("/healthz", health)
    sio.attach(app)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listener, backlog=4096).start()
    print(f"The relay is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
