/** The lifted cards: those that the player picked, and those that complete them. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Combo } from "../rules/combos";
import { chainIn, completion } from "./assist";
import { shown } from "./ending";
import { myCards, myTurn, toBeat, wild } from "./mine";
import { completionOn } from "./preferences";

const chosen = signal<readonly string[]>([]);

/** Offered cards give way to the next pick, so tapping every card of a play always selects exactly that play. */
export const offered = signal<readonly string[]>([]);

/** A word on the last thing tried, until the selection or the turn changes. */
export const notice = signal<{ text: string; bad: boolean } | null>(null);

/** The reading that came with a hint, until the selection or the turn changes. */
export const hinted = signal<Combo | null>(null);

/** Whether the player is being asked which reading of the selection to play. */
export const choosing = signal(false);

const picked = computed(() => myCards.value.filter((card) => chosen.value.includes(card)));
export const selected = computed(() =>
  myCards.value.filter((card) => chosen.value.includes(card) || offered.value.includes(card)),
);

const assisted = () => completionOn.value && Boolean(shown.value?.options.hints);

function forget(): void {
  notice.value = hinted.value = null;
  choosing.value = false;
}

export function select(cards: readonly string[], extra: readonly string[] = []): void {
  batch(() => {
    chosen.value = cards;
    offered.value = extra;
    forget();
  });
}

function add(cards: readonly string[]): void {
  const all = [...new Set([...chosen.value, ...cards])].filter((card) => myCards.value.includes(card));
  const completing = assisted() && myTurn.value?.kind === "play";
  select(all, completing ? completion(all, myCards.value, toBeat.value, wild.value) : []);
}

function remove(cards: readonly string[]): void {
  select(chosen.value.filter((card) => !cards.includes(card)));
}

export function tap(card: string): void {
  if (picked.value.includes(card)) remove([card]);
  else add([card]);
}

/** A run that begins on a lifted card is put down; any other is picked up. */
export function sweep(run: readonly string[], from: string): void {
  if (selected.value.includes(from)) remove(run);
  else add(assisted() && !picked.value.length ? chainIn(run, toBeat.value, wild.value) : run);
}

/** Each press picks one more card of the rank; when there is no more, it puts them all down. */
export function typeRank(rank: string): void {
  const ofRank = myCards.value.filter((card) => card.startsWith(rank));
  const next = ofRank.find((card) => !picked.value.includes(card));
  if (next) add([next]);
  else if (ofRank.length) remove(ofRank);
}

export function undoPick(): void {
  remove(chosen.value.filter((card) => picked.value.includes(card)).slice(-1));
}

/** Changes with each deal. A redeal keeps the hand's id, but starts its bids afresh with other cards. */
export const dealKey = computed(() => {
  const hand = shown.value?.hand;
  if (!hand) return "";
  const played = hand.moves.flatMap((move) => (move.seat === shown.value?.you ? move.cards : []));
  const dealt = [...hand.cards, ...played].filter((card) => !hand.kitty?.includes(card));
  return hand.id + dealt.sort().join("");
});

const turnId = computed(() => shown.value?.turn?.id);

effect(() => {
  void dealKey.value;
  select([]);
});

effect(() => {
  void turnId.value;
  forget();
});
