/** Cards and plays in words, for labels, screen readers and the voice. */
import { language, lookUp, strings } from "../i18n";
import { rankIndex, RANKS } from "../rules/cards";
import type { Combo } from "../rules/combos";
import { isWild, type Wild } from "../rules/wild";

export const kindNames = strings({
  solo: ["Single", "单张"],
  pair: ["Pair", "对子"],
  trio: ["Trio", "三张"],
  trio_solo: ["Trio with one", "三带一"],
  trio_pair: ["Trio with a pair", "三带二"],
  straight: ["Straight", "顺子"],
  pair_chain: ["Pair chain", "连对"],
  plane: ["Plane", "飞机"],
  plane_solos: ["Plane with singles", "飞机带单"],
  plane_pairs: ["Plane with pairs", "飞机带对"],
  four_solos: ["Four with two", "四带二"],
  four_pairs: ["Four with two pairs", "四带两对"],
  soft_bomb: ["Soft bomb", "软炸"],
  bomb: ["Bomb", "炸弹"],
  wild_bomb: ["Wild bomb", "癞子炸"],
  rocket: ["Rocket", "王炸"],
});

const suits = strings({
  S: ["spades", "黑桃"],
  H: ["hearts", "红桃"],
  D: ["diamonds", "方块"],
  C: ["clubs", "梅花"],
});

const ranks = strings({
  T: ["10", "10"],
  B: ["black joker", "小王"],
  R: ["red joker", "大王"],
});

/** "10" for T, and the jokers in words. Takes a rank or a card. */
export const rankName = (rank: string): string => lookUp(ranks, rank.charAt(0)) ?? rank.charAt(0);

export function cardName(card: string): string {
  const suit = lookUp(suits, card.charAt(1));
  if (!suit) return rankName(card);
  return language.value === "zh" ? suit + rankName(card) : `${rankName(card)} of ${suit}`;
}

const t = strings({
  wild: [(rank: string) => `wild ${rank}`, (rank: string) => `癞子${rank}`],
  wildAs: [(rank: string) => `wild as ${rank}`, (rank: string) => `癞子当${rank}`],
});

export const wildName = (card: string): string => t.wild(rankName(card));

/** Suits never matter, so a list of cards is read by its ranks. `ranks` is what each card stands for in a play. */
export const spellCards = (cards: readonly string[], wild?: Wild, ranks?: readonly string[]): string =>
  cards
    .map((card, at) =>
      !isWild(card, wild) ? rankName(card) : ranks?.[at] ? t.wildAs(rankName(ranks[at])) : wildName(card),
    )
    .join(" ");

/** "Pair · K", "Straight · 3–7". */
export function comboName({ kind, rank, length }: Combo): string {
  if (kind === "rocket") return kindNames.rocket;
  const top = length > 1 ? `–${rankName(RANKS.charAt(rankIndex(rank) + length - 1))}` : "";
  return `${kindNames[kind]} · ${rankName(rank)}${top}`;
}
