import type { Combo } from "../protocol.gen";

/** One play of each kind that needs no wild card, as ranks with the body first. */
export const EXAMPLES: Record<Exclude<Combo["kind"], "soft_bomb" | "wild_bomb">, string> = {
  solo: "7",
  pair: "QQ",
  trio: "888",
  trio_solo: "8883",
  trio_pair: "88844",
  straight: "6789T",
  pair_chain: "556677",
  plane: "999TTT",
  plane_solos: "999TTT35",
  plane_pairs: "999TTT3355",
  four_solos: "JJJJ46",
  four_pairs: "JJJJ4466",
  bomb: "5555",
  rocket: "RB",
};

/** Plays with this rank wild, each with the kind that it is read as. */
export const WILD = "7";
export const WILD_EXAMPLES = [
  ["pair", "57"],
  ["straight", "897JQ"],
  ["soft_bomb", "KKK7"],
  ["wild_bomb", "7777"],
] as const;

/** Plays that some other programs allow. */
export const REFUSED = ["JQKA2", "3344", "3333BR", "33334444", "33344435"];

/** A round of play: the seat, and its ranks or a pass. */
export const ROUND: [seat: number, ranks: string][] = [
  [0, "44"],
  [1, "99"],
  [2, ""],
  [0, "KK"],
  [1, ""],
  [2, ""],
];

/** Cards for ranks, in varied suits. */
export function dress(ranks: string): string[] {
  return [...ranks].map((rank, place) => rank + ("BR".includes(rank) ? "J" : "SHCD".charAt(place % 4)));
}
