import type { Tournament, Turn, Waits } from "../protocol.gen";

// The server sends time left, never a time of day, so each value counts from the moment that it arrived.
const arrivals = new WeakMap<object, number>();

/** Milliseconds since this object of the server's was first seen. */
export function age(sent: Turn | Waits | Tournament): number {
  const now = performance.now();
  if (!arrivals.has(sent)) arrivals.set(sent, now);
  return now - (arrivals.get(sent) ?? now);
}

/** What is left of a turn's clock, if it has been running. */
export function msLeft(turn: Turn): number {
  return Math.max(0, turn.ms_left - age(turn));
}
