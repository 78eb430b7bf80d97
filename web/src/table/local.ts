/** A desk that a page runs by itself, such as a puzzle. While there is one, the table shows it instead of the live desk. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { type Ack, send as sendLive } from "../net";
import type { State } from "../protocol.gen";

export interface LocalDesk {
  state: ReadonlySignal<State | null>;
  /** Each seat's unplayed cards, once the hand is over. */
  revealed: ReadonlySignal<string[][] | null>;
  send: (intent: string, payload: object) => Promise<Ack>;
}

export const localDesk = signal<LocalDesk | null>(null);

/** Sends an intent to the desk that the table shows. */
export const send = <T = object>(intent: string, payload: object): Promise<Ack<T>> =>
  (localDesk.value?.send ?? sendLive)(intent, payload) as Promise<Ack<T>>;
