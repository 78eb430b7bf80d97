/** The deal that follows from a seed. The hash is our own import, because plain http has no `crypto.subtle`. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Options } from "../protocol.gen";

const RANKS = "3456789TJQKA2";
const DECK = [...RANKS].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit)).concat("BJ", "RJ");
const SHUFFLED = 22; // the cards that a no-shuffle deal still mixes

/** The options that change a deal. */
export type DealModes = Pick<Options, "wild" | "no_shuffle">;

export interface Deal {
  /** By seat, each low to high. */
  hands: string[][];
  kitty: string[];
  /** The seat that bids first. */
  first: number;
  wild: string | null;
}

/** The SHA-256 of a seed's 32 bytes, or null for text that is no seed. */
export function commitmentOf(seed: string): string | null {
  return /^[0-9a-f]{64}$/.test(seed) ? bytesToHex(sha256(hexToBytes(seed))) : null;
}

export function deal(seed: string, entropy: readonly string[], number: number, modes: Partial<DealModes> = {}): Deal {
  const digest = (last: string) =>
    bytesToHex(sha256(utf8ToBytes(["landlord/1", seed, ...entropy, number, last].join("|"))));
  const draw = (label: string, choices: number) => Number(BigInt(`0x${digest(label)}`) % BigInt(choices));
  const sortBy = (cards: string[], label: (card: string) => string) =>
    cards
      .map((card) => ({ card, key: digest(label(card)) }))
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
      .map(({ card }) => card);

  let deck = sortBy(DECK, (card) => card);
  if (modes.no_shuffle) {
    const mixed = deck.slice(0, SHUFFLED);
    const refill = [...mixed];
    const byRank = sortBy(deck, (card) => `rank|${card.charAt(0)}`);
    const pile = byRank.flatMap((card) => (mixed.includes(card) ? refill.splice(0, 1) : card));
    const cut = draw("cut", pile.length);
    deck = [...pile.slice(cut), ...pile.slice(0, cut)];
  }
  const share = (start: number) => DECK.filter((card) => deck.slice(start, start + 17).includes(card));
  const wild = modes.wild ? RANKS.charAt(draw("wild", RANKS.length)) : null;
  return { hands: [0, 17, 34].map(share), kitty: share(51), first: draw("first", 3), wild };
}
