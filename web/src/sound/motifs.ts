import type { Combo } from "../rules/combos";

/**
 * What stands for a call where the device cannot speak: a figure that follows the shape of the play, with a note for
 * each card. A digit is a step of the pentatonic scale, and a space a rest.
 */
export const MOTIFS: Record<Combo["kind"] | "pass" | "phrase", string> = {
  solo: "4",
  pair: "44",
  trio: "444",
  trio_solo: "444 1",
  trio_pair: "444 11",
  straight: "23456",
  pair_chain: "223344",
  plane: "555666",
  plane_solos: "555666 2",
  plane_pairs: "555666 22",
  four_solos: "3333 01",
  four_pairs: "3333 0011",
  soft_bomb: "531",
  bomb: "7530",
  wild_bomb: "96307",
  rocket: "0369",
  pass: "10",
  phrase: "8 6",
};
