import { batch, signal } from "@preact/signals";
import type { DeskEvent, Player, State } from "../protocol.gen";
import { age } from "./clock";
import { Connection, type Dial } from "./connection";
import { fold } from "./fold";
import type { Ack, Messages } from "./messages";
import type { Shelf } from "./storage";

type EventListener = (event: DeskEvent, before: State, after: State) => void;

interface Watch {
  desk: string;
  invite?: string;
}

const MOVES = ["hand:bid", "hand:double", "hand:play"];

/** The player and the desk that this tab follows, kept true across gaps, drops and reloads. */
export class Client {
  readonly desk = signal<State | null>(null);
  readonly me = signal<Player | null>(null);
  /** The desk that `hello` named, until its state arrives: the lobby should not flash up in between. */
  readonly expected = signal<string | null>(null);
  readonly connection: Connection;
  private readonly eventListeners = new Set<EventListener>();
  private readonly messageListeners = new Set<(name: string, payload: unknown) => void>();
  private syncing = false;

  constructor(
    dial: Dial,
    private readonly shelf: Shelf,
  ) {
    const receive = (name: string, payload: unknown) =>
      batch(() => {
        for (const listener of [...this.messageListeners]) listener(name, payload);
      });
    this.connection = new Connection(dial, receive, {
      wanted: () => (this.desk.peek() ?? this.expected.peek()) !== null,
      missedSomething: ({ desk, seq }) =>
        desk !== (this.desk.peek()?.desk ?? null) || seq > (this.desk.peek()?.seq ?? 0),
    });
    this.onMessage("hello", (hello) => this.greet(hello));
    this.onMessage("desk:state", (state) => this.takeState(state));
    this.onMessage("desk:event", (event) => this.takeEvent(event));
    this.onMessage("desk:gone", ({ desk }) => {
      if (desk === (this.desk.value?.desk ?? this.expected.value)) this.forgetDesk();
    });
    this.onMessage("desk:watchers", ({ desk, count }) => {
      if (this.desk.value?.desk === desk) this.desk.value = { ...this.desk.value, watchers: count };
    });
  }

  /** Hears each event once, in order, after `desk` has changed. Returns the way to stop. */
  readonly onEvent = (listener: EventListener): (() => void) => {
    this.eventListeners.add(listener);
    return () => void this.eventListeners.delete(listener);
  };

  readonly onMessage = <Name extends keyof Messages>(name: Name, listener: (payload: Messages[Name]) => void) => {
    const filtered = (heard: string, payload: unknown) => heard === name && listener(payload as Messages[Name]);
    this.messageListeners.add(filtered);
    return (): void => void this.messageListeners.delete(filtered);
  };

  /** Never throws. A move is sent again across drops and restarts: its turn id makes that safe. */
  readonly send = <T = object>(intent: string, payload: object = {}): Promise<Ack<T>> => {
    const at = this.desk.value?.desk;
    const answer = MOVES.includes(intent)
      ? this.connection.insist(intent, payload, () => at !== undefined && this.desk.value?.desk === at)
      : this.connection.request(intent, payload);
    return answer as Promise<Ack<T>>;
  };

  /** What this tab watches. The server forgets a watch with its connection, so the tab remembers it. */
  get watched(): Watch | null {
    return this.shelf.get<Watch>("watch");
  }

  async watch(watch: Watch): Promise<Ack> {
    const ack = await this.send("desk:watch", watch);
    if (ack.ok) this.shelf.set("watch", watch);
    return ack;
  }

  /** Hangs up and forgets the player. */
  close(): void {
    this.connection.close();
    this.forgetDesk();
    this.me.value = null;
  }

  private forgetDesk(): void {
    this.shelf.set("watch", null);
    this.desk.value = this.expected.value = null;
  }

  private greet({ player, desk }: Messages["hello"]): void {
    const watch = this.watched;
    this.me.value = player;
    this.syncing = false;
    if (desk) {
      this.expected.value = desk;
    } else if (watch) {
      this.expected.value = watch.desk;
      const wanted = () => this.expected.value === watch.desk;
      void this.connection.insist("desk:watch", watch, wanted).then((ack) => {
        if (!ack.ok && wanted()) this.forgetDesk();
      });
    } else {
      this.forgetDesk();
    }
  }

  private takeState(state: State): void {
    const { desk, invite } = this.desk.value ?? state;
    if (state.you !== null) this.shelf.set("watch", null);
    // A player who gets up for the next in the queue is no longer told the invite, so the tab keeps it.
    else if (invite && desk === state.desk) this.shelf.set("watch", { desk, invite });
    this.syncing = false;
    this.expected.value = null;
    this.show(state);
  }

  private takeEvent(event: DeskEvent): void {
    const before = this.desk.value;
    if (before?.desk !== event.desk || event.seq <= before.seq) return;
    if (event.seq > before.seq + 1) return this.sync();
    const after = fold(before, event);
    this.show(after);
    for (const listener of [...this.eventListeners]) listener(event, before, after);
  }

  private sync(): void {
    if (this.syncing) return;
    this.syncing = true;
    void this.connection.insist("desk:sync", {}, () => this.syncing).then(() => (this.syncing = false));
  }

  private show(state: State): void {
    if (state.turn) age(state.turn);
    age(state.waits);
    this.desk.value = state;
  }
}
