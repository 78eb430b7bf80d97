import type { Ack } from "../net";

const PAUSES_MS = [500, 1500, 3000];

/** Whether the server may have done what was asked, although it did not say so. */
export function inDoubt(ack: Ack): boolean {
  return !ack.ok && (ack.error.code === "offline" || ack.error.code === "unavailable");
}

/** Asks a few more times while the outcome is in doubt. Only for requests that are safe to repeat. */
export async function insist<T>(ask: () => Promise<Ack<T>>): Promise<Ack<T>> {
  let ack = await ask();
  for (const pause of PAUSES_MS) {
    if (!inDoubt(ack)) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    ack = await ask();
  }
  return ack;
}
