/** Positions written as text, for this folder's tests. */
import type { Hand, Move } from "../protocol.gen";
import { classify } from "../rules/combos";

/** "334R" as cards, with suits dealt out in order. */
export const cards = (ranks: string): string[] =>
  [...ranks].map(
    (rank, at) => rank + ("BR".includes(rank) ? "J" : "SHCD".charAt(ranks.slice(0, at).split(rank).length - 1)),
  );

export const ranks = (held: readonly string[]): string => held.map((card) => card.charAt(0)).join("");

/** "33 - 55": moves from seat 0 on, with a dash for a pass. */
export const moves = (text: string): Move[] =>
  text.split(" ").map((word, at) => {
    const played = word === "-" ? [] : cards(word);
    return { seat: at % 3, cards: played, combo: classify(played), by: "player" };
  });

export const hand = (fields: Partial<Hand>): Hand => ({
  id: "hand",
  cards: [],
  bids: [],
  doubles: [],
  moves: [],
  landlord: null,
  kitty: null,
  stake: null,
  wild: null,
  open: [1, 1, 1],
  ...fields,
});
