/** A scripted server and plain values for unit tests. */
import type { DeskEvent, Seat, State, Turn } from "../protocol.gen";
import type { Dial } from "./connection";
import type { Ack } from "./messages";

export interface FakeLine {
  sent: { intent: string; payload: object; answer: (ack: Ack) => void }[];
  closed: boolean;
  via?: string;
  opened(): void;
  message(name: string, payload: unknown): void;
  lost(reason: string): void;
}

export class FakeServer {
  readonly lines: FakeLine[] = [];

  readonly dial: Dial = (handlers, via) => {
    const line: FakeLine = { ...handlers, sent: [], closed: false, via };
    this.lines.push(line);
    return {
      emit: (intent, payload, answer) => line.sent.push({ intent, payload, answer }),
      close: () => (line.closed = true),
    };
  };

  get line(): FakeLine {
    const line = this.lines[this.lines.length - 1];
    if (!line) throw new Error("nobody has dialled");
    return line;
  }

  get intents(): string[] {
    return this.line.sent.map(({ intent }) => intent);
  }

  hello(desk: string | null = null): void {
    this.line.message("hello", { player: seat("me").player, desk });
  }

  /** Answers the latest intent, with a refusal if `code` is given. */
  answer(code?: string): void {
    this.line.sent[this.line.sent.length - 1]?.answer(
      code ? { ok: false, error: { code, message: code } } : { ok: true },
    );
  }
}

export const NO_WAITS = { idle: [null, null, null], bots: null, deal: null };

export function seat(id: string, bot = false): Seat {
  return {
    player: { id, name: id, bot },
    ready: bot,
    online: true,
    stand_in: false,
    gone: false,
    count: 0,
    total: 0,
    cards: null,
  };
}

export function turn(at: number, kind: Turn["kind"]): Turn {
  return { id: 1, seat: at, kind, ms_left: 9000, ms_total: 9000 };
}

export function waiting(changes: Partial<State> = {}): State {
  return {
    desk: "d",
    seq: 10,
    phase: "wait",
    private: false,
    quick: false,
    invite: null,
    code: null,
    kept_out: [],
    board: null,
    boards_left: 0,
    host: 0,
    acting_host: 0,
    options: {
      bidding: "points",
      doubling: false,
      cap: null,
      wild: false,
      no_shuffle: false,
      open_hands: false,
      super_double: false,
      on_bid_leave: "stand_in",
      match: null,
      hints: true,
      counter: true,
      clock: null,
      rotation: null,
    },
    match: null,
    you: 0,
    seats: [seat("me"), seat("friend"), seat("bot", true)],
    commitment: "first",
    hand: null,
    turn: null,
    result: null,
    played_by: null,
    watchers: 0,
    queue: [],
    club: null,
    waits: NO_WAITS,
    ...changes,
  };
}

export function readied(seq: number, desk = "d"): DeskEvent {
  return { desk, seq, type: "ready", seat: 1, ready: true, waits: NO_WAITS, acting_host: 0 };
}
