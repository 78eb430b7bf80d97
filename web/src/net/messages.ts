import type { DeskEvent, GoneReason, Options, Player, State, TournamentMessage } from "../protocol.gen";

export interface Refusal {
  code: string;
  message: string;
  rule?: string;
  retry_ms?: number;
}

/** The answer to an intent or a REST call. The client adds the code `offline` when no answer came. */
export type Ack<T = object> = ({ ok: true } & T) | { ok: false; error: Refusal };

export const OFFLINE = { ok: false, error: { code: "offline", message: "the server cannot be reached" } } as const;

/** The desk that the server has this connection follow, and the last event of it that was sent. */
export interface Pong {
  desk: string | null;
  seq: number;
}

export interface LobbyDesk {
  desk: string;
  playing: boolean;
  quick: boolean;
  players: (Player | null)[];
  /** Only those that differ from the defaults. */
  options: Partial<Options>;
}

/** A desk that is new to the list comes whole, and any other with just the fields that changed. */
export interface LobbyChanges {
  reset: boolean;
  online: number;
  gone: string[];
  desks: (Pick<LobbyDesk, "desk"> & Partial<LobbyDesk>)[];
}

export interface Offer {
  challenge: string;
  from: Player;
  options: Options;
  ms_left: number;
}

/** Everything that the server sends, by name. */
export interface Messages {
  hello: { player: Player; desk: string | null; client?: string | null; cluster?: boolean };
  "desk:state": State;
  "desk:event": DeskEvent;
  "desk:gone": { desk: string; reason: GoneReason };
  "desk:watchers": { desk: string; count: number };
  "desk:chat": { desk: string; player: Player; seat: number | null; text: string };
  "desk:phrase": { desk: string; player: Player; seat: number | null; phrase: string };
  "lobby:changes": LobbyChanges;
  "challenge:offer": Offer;
  "challenge:ended": { challenge: string; outcome: "accepted" | "declined" };
  "tournament:changed": { tournament: string };
  "tournament:waiting": { tournament: string; name: string };
  "tournament:message": TournamentMessage;
  announcement: { text: string };
}
