/** Guesses at the play that a player is picking. */
import { cardsFor, countRanks, RANKS } from "../rules/cards";
import { beats, BODIES, type Combo, isBomb } from "../rules/combos";
import { legalPlays, type Play } from "../rules/plays";
import { isWild, readings, type Wild } from "../rules/wild";

const CHAINS = ["", "straight", "pair_chain", "plane"]; // by cards of each rank

const playable = (cards: readonly string[], over: Combo | null, wild?: Wild): boolean =>
  readings(cards, wild).some((combo) => !over || beats(combo, over));

const within = (part: number[], whole: number[]) => part.every((count, rank) => count <= (whole[rank] ?? 0));

function least(plays: Play[], measure: (play: Play) => number): Play[] {
  const lowest = Math.min(...plays.map(measure));
  return plays.filter((play) => measure(play) === lowest);
}

/**
 * The further cards that `picked` needs whichever way it is finished: over a play, among the answers that hold it;
 * on a lead, among the shortest chains that hold it. It spends no bomb and no wild card that can be spared.
 */
export function completion(
  picked: readonly string[],
  hand: readonly string[],
  over: Combo | null,
  wild?: Wild,
): string[] {
  if (!picked.length || playable(picked, over, wild)) return [];
  const counts = countRanks(picked);
  const chain = CHAINS[Math.max(...countRanks(picked.filter((card) => !isWild(card, wild))))];
  const bodies = BODIES.filter((body) => over ?? body.kind === chain);
  let plays = legalPlays(hand, over, wild, bodies).filter((play) => within(counts, countRanks(play.ranks)));
  plays = least(plays, (play) => (over ? Number(isBomb(play.combo)) : play.ranks.length));
  plays = least(plays, (play) => [...play.ranks].filter((rank) => rank === wild).length);
  if (!plays.length) return [];
  const endings = plays.map((play) => countRanks(play.ranks));
  const needed = counts.map((count, rank) =>
    RANKS.charAt(rank).repeat(Math.min(...endings.map((ending) => ending[rank] ?? 0)) - count),
  );
  return cardsFor(
    needed.join(""),
    hand.filter((card) => !picked.includes(card)),
  );
}

/** A sweep over 3 4 4 5 6 7 7 means the straight: the chain through every swept rank, if the run is no play itself. */
export function chainIn(run: readonly string[], over: Combo | null, wild?: Wild): string[] {
  if (playable(run, over) || run.some((card) => isWild(card, wild))) return [...run];
  const ranks = countRanks(run).filter(Boolean).length;
  const chain = legalPlays(run, over)
    .filter(({ combo }) => ["straight", "pair_chain"].includes(combo.kind) && combo.length === ranks)
    .pop();
  return chain ? cardsFor(chain.ranks, run) : [...run];
}
