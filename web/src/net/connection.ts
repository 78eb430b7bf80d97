import { signal } from "@preact/signals";
import { OFFLINE, type Ack, type Pong } from "./messages";

/** `connecting` is the first attempt and `reconnecting` any later one; the last two wait for the player. */
export type Link = "connecting" | "online" | "reconnecting" | "unauthorized" | "unsupported_protocol";

interface Handlers {
  /** The server is reached, and has yet to say `hello`. */
  opened(): void;
  message(name: string, payload: unknown): void;
  lost(reason: string): void;
}

/**
 * One attempt at a socket. It ends with `lost`, whose reason is the server's refusal if there was one.
 * `via` is a key that leads to one node of a cluster.
 */
export type Dial = (handlers: Handlers, via?: string) => Line;

export interface Line {
  emit(intent: string, payload: object, answer: (ack: Ack) => void): void;
  close(): void;
}

/** What the connection must be told in order to ping a quiet line. */
export interface Heartbeat {
  /** Whether a dead line must be noticed within seconds. */
  wanted(): boolean;
  /** Whether the answer to a ping shows that a message was lost. */
  missedSomething(pong: Pong): boolean;
}

const OPEN_MS = 15_000;
const HELLO_MS = [5_000, 10_000, 20_000]; // longer each time, since a server in a rush is slow
const ANSWER_MS = 7_500;
const QUIET_MS = 2_000;
const PROMPT_MS = 5_000;
const PROBE_MS = 3_000;
const PATIENCE_MS = 8_000;
const RETRY_MS = [250, 500, 1000, 2000, 3000];

const nth = (steps: number[], at: number) => steps[Math.min(at, steps.length - 1)] ?? 0;

/** Keeps one live line to the server, and knows nothing of the game. */
export class Connection {
  readonly link = signal<Link>("connecting");
  private line: Line | null = null;
  /** A line to another node, which replaces `line` once it is greeted. */
  private successor: Line | null = null;
  private pinging = false;
  private failures = 0;
  private ungreeted = 0;
  /** For the one thing that is awaited: the next attempt, its opening, its `hello`, or the end of a quiet spell. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly unanswered = new Set<(ack: Ack) => void>();
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly dial: Dial,
    private readonly receive: (name: string, payload: unknown) => void,
    private readonly heartbeat: Heartbeat,
  ) {}

  /** Starts afresh, as after a change of token. */
  open(): void {
    this.failures = 0;
    this.link.value = "connecting";
    this.attempt();
  }

  close(): void {
    this.hangUp();
    this.link.value = "connecting";
  }

  /** After a sleep the socket may be dead without knowing it: `probe` must be answered quickly, or it is replaced. */
  wake(probe: string): void {
    if (this.link.value === "online") void this.emit(probe, {}, PROBE_MS);
    else if (this.link.value === "reconnecting" && this.failures > 0 && !this.line) this.attempt();
  }

  /** Sends once, waiting a little for a line. Intents sent together keep their order. */
  async request(intent: string, payload: object): Promise<Ack> {
    if (this.link.value !== "online") await this.nextHello(PATIENCE_MS);
    return this.emit(intent, payload, ANSWER_MS);
  }

  /** Sends until the server has judged it, or `wanted` turns false. Only for intents that are safe to repeat. */
  async insist(intent: string, payload: object, wanted: () => boolean): Promise<Ack> {
    for (;;) {
      const ack = await this.emit(intent, payload, PROMPT_MS);
      if (ack.ok || !["offline", "unavailable", "rate_limited"].includes(ack.error.code)) return ack;
      await this.nextHello(ack.error.retry_ms ?? 1000);
      if (!wanted()) return ack;
    }
  }

  /** Moves to the node that `via` leads to. The old line serves until then, so the seat is never offline. */
  move(via: string): void {
    if (this.link.value !== "online") return;
    this.successor?.close();
    this.successor = this.listen(via);
  }

  private emit(intent: string, payload: object, deadline: number): Promise<Ack> {
    const line = this.line;
    if (!line || this.link.value !== "online") return Promise.resolve(OFFLINE);
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.lost("silent"), deadline);
      const answer = (ack: Ack) => {
        clearTimeout(timer);
        this.unanswered.delete(answer);
        resolve(ack);
      };
      this.unanswered.add(answer);
      line.emit(intent, payload, answer);
    });
  }

  private nextHello(atMost: number): Promise<void> {
    return new Promise((resolve) => {
      const done = () => {
        clearTimeout(timer);
        this.waiting.delete(done);
        resolve();
      };
      const timer = setTimeout(done, atMost);
      this.waiting.add(done);
    });
  }

  private attempt(): void {
    this.hangUp();
    this.after(OPEN_MS, () => this.lost("silent"));
    this.line = this.listen();
  }

  private listen(via?: string): Line {
    const handlers: Handlers = {
      opened: () => {
        if (this.line === line) this.after(nth(HELLO_MS, this.ungreeted++), () => this.lost("silent"));
      },
      message: (name, payload) => {
        if (this.successor === line) this.takeOver(line);
        if (this.line !== line) return;
        if (name === "hello") this.greeted();
        if (this.link.value === "online") this.awaitQuiet();
        this.receive(name, payload);
      },
      lost: (reason) => {
        if (this.line === line) this.lost(reason);
      },
    };
    const line = this.dial(handlers, via);
    return line;
  }

  /** The move is given up if the old line still owes the player an answer, since a move only saves the server some work. */
  private takeOver(successor: Line): void {
    this.successor = null;
    if (this.unanswered.size > (this.pinging ? 1 : 0)) return successor.close();
    this.hangUp();
    this.line = successor;
  }

  private greeted(): void {
    this.failures = this.ungreeted = 0;
    this.link.value = "online";
    for (const done of this.waiting) done();
  }

  private awaitQuiet(): void {
    this.after(QUIET_MS, () => {
      // An intent under way has a deadline of its own, and the server would answer it first.
      if (this.heartbeat.wanted() && !this.unanswered.size) void this.ping();
      this.awaitQuiet();
    });
  }

  /** A browser quietly repeats a poll that was cut, so the line lives on without what the first one was given. */
  private async ping(): Promise<void> {
    const line = this.line;
    this.pinging = true;
    const pong = (await this.emit("ping", {}, PROMPT_MS)) as Ack<Pong>;
    this.pinging = false;
    if (pong.ok && this.line === line && this.heartbeat.missedSomething(pong)) this.lost("silent");
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }

  private lost(reason: string): void {
    this.hangUp();
    if (reason === "unauthorized" || reason === "unsupported_protocol") {
      this.link.value = reason;
      return;
    }
    this.link.value = "reconnecting";
    const pause = nth(RETRY_MS, reason === "silent" ? 0 : this.failures); // a silence has been a pause already
    this.failures++;
    // The spread keeps a restarted server from meeting every client in the same instant.
    this.after(pause * (1 + Math.random() / 2), () => this.attempt());
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    const line = this.line;
    this.successor?.close();
    this.line = this.successor = null;
    line?.close();
    for (const answer of this.unanswered) answer(OFFLINE);
  }
}
