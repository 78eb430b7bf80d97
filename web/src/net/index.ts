/** The page's one client, and all that components need of the network. */
import { signal } from "@preact/signals";
import { entropyFor, witness } from "../fairness/entropy";
import { Client } from "./client";
import type { Ack } from "./messages";
import { dial } from "./socket";
import { steerToOwner } from "./steering";
import { tabShelf } from "./storage";
import { storeToken, tokenScope, type Scope } from "./token";

export { api } from "./api";
export { age, msLeft } from "./clock";
export { fold } from "./fold";
export type { Ack, Messages, Refusal } from "./messages";
export { browserShelf, preference, tabShelf } from "./storage";
export { token } from "./token";

export const client = new Client(dial, tabShelf);
export const { desk, me, send, onEvent, onMessage } = client;
export const link = client.connection.link;

witness(client);
steerToOwner(client);

/** Becomes the player of this token, in this tab alone if the tab was already a guest of its own. */
export function adoptToken(token: string, scope: Scope = tokenScope()): void {
  storeToken(token, scope);
  client.close();
  client.connection.open();
}

/** True while several intents take the player to a desk, so that the steps between do not flash by. */
export const moving = signal(false);

export async function whileMoving<T>(steps: () => Promise<T>): Promise<T> {
  moving.value = true;
  return steps().finally(() => (moving.value = false));
}

/** Readies the seat with fresh entropy, or unreadies it. Someone left alone after a quick match is matched afresh. */
export async function ready(on = true, open = false): Promise<Ack> {
  const before = desk.value;
  if (on && before?.quick && before.result && before.phase === "wait" && before.seats.filter(Boolean).length === 1) {
    const matched = await whileMoving(async () => {
      const left = await send("desk:leave");
      return left.ok ? send("desk:quick") : left;
    });
    if (!matched.ok) return matched;
  }
  return send(
    "desk:ready",
    on && desk.value ? { entropy: entropyFor(desk.value), ...(open && { open }) } : { ready: on },
  );
}
