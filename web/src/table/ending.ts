/** The end of a hand: a moment with every card face up, then the result, and only then the next hand. */
import { batch, computed, signal } from "@preact/signals";
import { report } from "../app/toasts";
import { desk, me, onEvent, onMessage, ready } from "../net";
import type { Combo, Player, Result, State } from "../protocol.gen";
import { localDesk } from "./local";

const SHOWDOWN_MS = 1300;
const RESULT_MS = 3000;

export interface Ending {
  hand: string;
  result: Result;
  /** The reading of the winning play, if this page saw it made. */
  lastCombo?: Combo | null;
  /** Who played, and the viewer's place among them. The desk's seats may have changed hands since. */
  seats: { player: Player }[];
  you: number | null;
}

/** The last hand whose end this page saw. A newcomer is not greeted with the result of one that they missed. */
const witnessed = signal<{ hand: string; lastCombo?: Combo | null } | null>(null);
const held = signal<{ showdown: State | null; after: State } | null>(null);
const readyWanted = signal(false);
let openWanted = false;
export const dismissed = signal<string | null>(null);

const heldHere = computed(() => (held.value?.after.desk === desk.value?.desk ? held.value : null));

/** The desk as the table draws it: the live one, except that a hand's end is not cut short. */
export const shown = computed(() => {
  if (localDesk.value) return localDesk.value.state.value;
  const hold = heldHere.value;
  return hold?.showdown ?? (hold && desk.value?.hand ? hold.after : desk.value);
});

/** Each seat's unplayed cards, while they lie face up on the felt. */
export const revealed = computed(() =>
  localDesk.value ? localDesk.value.revealed.value : (heldHere.value?.showdown?.result?.remaining ?? null),
);

export const ending = computed<Ending | null>(() => {
  const state = shown.value;
  if (state?.phase !== "wait" || !state.result || !state.played_by) return null;
  const { result, played_by: players } = state;
  const you = players.findIndex(({ id }) => id === me.value?.id);
  const seen = witnessed.value?.hand === result.hand ? witnessed.value : null;
  if (you < 0 && !seen) return null;
  return {
    ...seen,
    hand: result.hand,
    result,
    seats: players.map((player) => ({ player })),
    you: you < 0 ? null : you,
  };
});

export const isReady = computed(() => {
  const state = shown.value;
  return readyWanted.value || (state?.you != null && Boolean(state.seats[state.you]?.ready));
});

export function setReady(on: boolean, open = false): void {
  if (heldHere.value) {
    openWanted = open;
    readyWanted.value = on;
    return;
  }
  if (on) dismissed.value = ending.value?.hand ?? null;
  void report(ready(on, open)).then(() => (readyWanted.value = false));
}

let timer: ReturnType<typeof setTimeout> | undefined;

onEvent((event, before, after) => {
  if (event.type !== "finished") return;
  held.value = { showdown: { ...before, turn: null, result: event.result }, after };
  witnessed.value = { hand: event.result.hand, lastCombo: before.hand?.moves.slice(-1)[0]?.combo };
  clearTimeout(timer);
  timer = setTimeout(() => {
    held.value = { showdown: null, after };
    // Counted from the next task, by when even a slow phone has drawn the result.
    timer = setTimeout(() => (timer = setTimeout(release, RESULT_MS)));
  }, SHOWDOWN_MS);
});

// A server that was restored from a backup may be back inside a hand that has ended here.
onMessage("desk:state", ({ hand }) => {
  if (!hand) return;
  if (hand.id === held.value?.after.result?.hand) release();
  if (hand.id === dismissed.value) dismissed.value = null;
});

function release(): void {
  batch(() => {
    const stillWaiting = heldHere.value && !desk.value?.hand;
    held.value = null;
    if (readyWanted.value && stillWaiting) setReady(true, openWanted);
    else readyWanted.value = false;
  });
}
