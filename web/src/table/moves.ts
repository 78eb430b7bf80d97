/** The player's answers to a turn. Each shows at once, and is taken back if the server refuses it. */
import { computed, effect } from "@preact/signals";
import { report } from "../app/toasts";
import { comboName, kindNames } from "../cards";
import { brokenRules, refusalText } from "../i18n/refusals";
import { onMessage, send } from "../net";
import { beats, classify, type Combo, isBomb, sizeOf } from "../rules/combos";
import { brokenRule } from "../rules/reasons";
import { cannotBeat, myTurn, onAutoplay, sent, toBeat } from "./mine";
import { shown } from "./ending";
import { autoPassOn } from "./preferences";
import { notice, select, selected } from "./selection";
import { t } from "./strings";

const AUTO_PASS_MS = 900;

/** What the selection forms, or why it cannot be played. */
export const judgement = computed(() => {
  if (!selected.value.length) return null;
  const combo = classify(selected.value);
  if (!combo) return { text: brokenRules[brokenRule(selected.value)], bad: true };
  const over = toBeat.value;
  if (over && !beats(combo, over)) return { text: whyNotOver(combo, over), bad: true };
  return { text: comboName(combo), bad: false };
});

function whyNotOver(combo: Combo, over: Combo): string {
  const sameShape = combo.kind === over.kind && combo.length === over.length;
  if (sameShape || isBomb(over)) return t.tooLow(comboName(over));
  return t.wrongKind(kindNames[over.kind], sizeOf(over));
}

async function answer(
  kind: "bid" | "double" | "play",
  fields: { value: number } | { double: boolean } | { cards: string[] },
) {
  const turn = myTurn.value;
  if (turn?.kind !== kind) return;
  const cards = "cards" in fields ? fields.cards : undefined;
  const move = (sent.value = { turn: turn.id, cards });
  if (cards) select([]);
  const ack = await send(`hand:${kind}`, { turn: turn.id, ...fields });
  if (sent.value !== move) return;
  sent.value = null;
  if (ack.ok) return; // its event came first, and has taken its place
  if (cards) select(cards);
  notice.value = { text: refusalText(ack.error), bad: true };
}

export function bid(value: number): void {
  if (myTurn.value?.options?.includes(value)) void answer("bid", { value });
}

export const double = (yes: boolean): void => void answer("double", { double: yes });

export function pass(): void {
  if (toBeat.value) void answer("play", { cards: [] });
  else if (myTurn.value?.kind === "play")
    notice.value = { text: refusalText({ code: "must_lead", message: "" }), bad: true };
}

export function play(): void {
  if (myTurn.value?.kind !== "play") return;
  const verdict = judgement.value ?? { text: t.pickCards, bad: true };
  if (verdict.bad) notice.value = { ...verdict };
  else void answer("play", { cards: selected.value });
}

let hints: { turn: number; plays: Promise<string[][] | null>; next: number } | undefined;

async function fetchHints(turn: number): Promise<string[][] | null> {
  const ack = await send<{ plays: string[][] }>("hand:hint", { turn });
  if (ack.ok) return ack.plays;
  if (hints?.turn === turn) hints = undefined;
  if (myTurn.value?.id === turn) notice.value = { text: refusalText(ack.error), bad: true };
  return null;
}

/** The server is asked once a turn, so the guide and the Hint button give the same advice. */
export function hintsFor(turn: number): NonNullable<typeof hints> {
  if (hints?.turn !== turn) hints = { turn, plays: fetchHints(turn), next: 0 };
  return hints;
}

/** Lifts the best play, and on each further call the next best. */
export async function hint(): Promise<void> {
  const turn = myTurn.value;
  if (turn?.kind !== "play" || !shown.value?.options.hints) return;
  if (cannotBeat.value) {
    select([]);
    notice.value = { text: t.cannotBeat, bad: true };
    return;
  }
  const cycle = hintsFor(turn.id);
  const plays = await cycle.plays;
  if (!plays || myTurn.value?.id !== turn.id) return;
  const cards = plays[cycle.next++ % plays.length] ?? [];
  select(cards);
  if (!cards.length) notice.value = { text: t.hintPass, bad: false };
}

export const setAutoplay = (on: boolean): void => void report(send("desk:autoplay", { on }));

let autoPassed: number | undefined;

// A server that was restored from a backup uses turn ids again.
onMessage("desk:state", () => (hints = autoPassed = undefined));

effect(() => {
  const turn = myTurn.value?.id;
  if (!autoPassOn.value || !cannotBeat.value || onAutoplay.value || turn === autoPassed) return;
  const timer = setTimeout(() => {
    autoPassed = turn; // a refused pass is left to the player
    pass();
  }, AUTO_PASS_MS);
  return () => clearTimeout(timer);
});
