/** The viewer's own place in the hand, with a move that is on its way to the server already made. */
import { computed, signal } from "@preact/signals";
import { byGroups, byRank } from "../cards/order";
import type { Combo } from "../rules/combos";
import { legalPlays } from "../rules/plays";
import { shown } from "./ending";
import { grouped } from "./preferences";

export const sent = signal<{ turn: number; cards?: string[]; combo?: Combo } | null>(null);

/** The move in flight, until the server's own event takes its place. */
export const pending = computed(() => (sent.value?.turn === shown.value?.turn?.id ? sent.value : null));

export const myTurn = computed(() => {
  const state = shown.value;
  return state?.turn && state.turn.seat === state.you && !pending.value ? state.turn : null;
});

export const wild = computed(() => shown.value?.hand?.wild ?? null);

export const myCards = computed(() => {
  const cards = (shown.value?.hand?.cards ?? []).filter((card) => !pending.value?.cards?.includes(card));
  return grouped.value ? byGroups(cards, wild.value) : byRank(cards, wild.value);
});

export const onAutoplay = computed(() => {
  const state = shown.value;
  return state?.hand != null && state.you !== null && Boolean(state.seats[state.you]?.stand_in);
});

export const toBeat = computed(() => myTurn.value?.beat ?? null);

/** Knowing this is a hint, so a desk without hints never says it. */
export const cannotBeat = computed(
  () =>
    Boolean(shown.value?.options.hints) &&
    toBeat.value !== null &&
    !legalPlays(myCards.value, toBeat.value, wild.value).length,
);
