import { io, type Socket, WebSocket } from "socket.io-client";
import type { Dial } from "./connection";
import { Polling } from "./polling";
import { token } from "./token";

const PROTOCOL = 1;
const HEAD_START_MS = 2500; // for the WebSocket, which needs no sticky sessions
const STAGGER_MS = 1000;
const POLLS_AT_ONCE = 4; // a browser opens six connections to a host, and the REST calls need some

/** Whether the last line never got a WebSocket, in which case the next need not wait for one. */
let stuckOnPolling = false;

/**
 * A Socket.IO socket beside the page. Its own reconnection is off, since it never retries a refusal.
 *
 * A handshake that hangs looks like a slow one, so it is not given up but raced: first a WebSocket, then one try at
 * polling after another. The first to open is kept. Polling then moves to a WebSocket, if one can be had.
 */
export const dial: Dial = ({ message, opened, lost }, via) => {
  const polls: Socket[] = [];
  const racing = new Set<Socket>();
  let winner: Socket | undefined;
  // Polling cannot be steered.
  let timer = via ? undefined : setTimeout(poll, stuckOnPolling ? 0 : HEAD_START_MS);

  function enter(transports: (typeof Polling | typeof WebSocket)[]): Socket {
    const socket = io(location.origin, {
      path: new URL("socket.io/", location.href).pathname,
      auth: { token: token(), protocol: PROTOCOL },
      query: { via: via ?? Math.random().toString(36).slice(2, 10) },
      transports,
      reconnection: false,
      forceNew: true,
    });
    racing.add(socket);
    socket.io.on("open", () => {
      winner = socket;
      racing.delete(socket);
      endRace();
      opened();
    });
    socket.onAny((name, payload) => {
      stuckOnPolling = socket.io.engine.transport instanceof Polling;
      message(name, payload);
    });
    socket.on("disconnect", () => socket === winner && lost("dropped"));
    socket.on("connect_error", (error) => {
      if (socket === winner) return lost(error.message);
      withdraw(socket);
      if (!polls.length && !via) poll();
      else if (!racing.size) lost("unreachable");
    });
    return socket;
  }

  function poll(): void {
    clearTimeout(timer);
    timer = setTimeout(poll, STAGGER_MS);
    // The first try stays in the race, for a network on which every handshake is slow.
    if (polls.length === POLLS_AT_ONCE) polls.splice(1, 1).forEach(withdraw);
    polls.push(enter([Polling, WebSocket]));
  }

  function withdraw(socket: Socket): void {
    if (racing.delete(socket)) hangUp(socket);
  }

  function endRace(): void {
    clearTimeout(timer);
    racing.forEach(withdraw);
  }

  enter([WebSocket]);
  return {
    emit: (intent, payload, answer) => winner?.emit(intent, payload, answer),
    close() {
      endRace();
      if (winner) hangUp(winner);
    },
  };
};

/** The library closes only after a handshake or a write has ended, and on a dead network neither does. */
function hangUp(socket: Socket): void {
  const { transport } = socket.io.engine;
  socket.off().offAny().disconnect();
  transport.close();
}
