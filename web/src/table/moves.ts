/** The player's answers to a turn. Each shows at once, and is taken back if the server refuses it. */
import { computed, effect } from "@preact/signals";
import { report } from "../app/toasts";
import { comboName, kindNames } from "../cards";
import { brokenRules, refusalText } from "../i18n/refusals";
import { onMessage } from "../net";
import { beats, type Combo, isBomb, sameCombo, sizeOf } from "../rules/combos";
import { brokenRule } from "../rules/reasons";
import { readings } from "../rules/wild";
import { send } from "./local";
import { cannotBeat, myTurn, onAutoplay, sent, toBeat, wild } from "./mine";
import { shown } from "./ending";
import { autoPassOn } from "./preferences";
import { choosing, hinted, notice, select, selected } from "./selection";
import { t } from "./strings";

const AUTO_PASS_MS = 900;

/** Each way to read the selection that beats the table, bombs first and then from high to low. */
export const legalReadings = computed(() =>
  readings(selected.value, wild.value)
    .filter(
      (combo) => (!toBeat.value || beats(combo, toBeat.value)) && (!hinted.value || sameCombo(combo, hinted.value)),
    )
    .reverse(),
);

/** What the selection forms, or why it cannot be played. */
export const judgement = computed(() => {
  if (!selected.value.length) return null;
  const [combo, other] = legalReadings.value;
  if (combo) return { text: other ? t.readings(legalReadings.value.length) : comboName(combo), bad: false };
  const [formed, over] = [readings(selected.value, wild.value), toBeat.value];
  const text = over && formed.length ? whyNotOver(formed, over) : brokenRules[brokenRule(selected.value, wild.value)];
  return { text, bad: true };
});

function whyNotOver(formed: Combo[], over: Combo): string {
  const sameShape = formed.some((combo) => combo.kind === over.kind && combo.length === over.length);
  if (sameShape || isBomb(over)) return t.tooLow(comboName(over));
  return t.wrongKind(kindNames[over.kind], sizeOf(over));
}

async function answer(
  kind: "bid" | "double" | "play",
  fields: { value: number } | { factor: number } | { cards: string[]; combo?: Combo },
) {
  const turn = myTurn.value;
  if (turn?.kind !== kind) return;
  const cards = "cards" in fields ? fields.cards : undefined;
  const move = (sent.value = { turn: turn.id, ...fields });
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

export function double(factor: number): void {
  if (myTurn.value?.options?.includes(factor)) void answer("double", { factor });
}

/** The landlord may open their hand until the first lead. */
export const mayShow = computed(() => {
  const [state, turn] = [shown.value, myTurn.value];
  return (
    turn?.kind === "play" && state?.options.open_hands && !state.hand?.moves.length && !state.seats[turn.seat]?.cards
  );
});

export async function show(): Promise<void> {
  const ack = await send("hand:show", { turn: myTurn.value?.id });
  // After a second tap the hand is open already, which is what was wanted.
  if (!ack.ok && mayShow.value) notice.value = { text: refusalText(ack.error), bad: true };
}

export function pass(): void {
  if (toBeat.value) void answer("play", { cards: [] });
  else if (myTurn.value?.kind === "play")
    notice.value = { text: refusalText({ code: "must_lead", message: "" }), bad: true };
}

export function play(): void {
  if (myTurn.value?.kind !== "play") return;
  const verdict = judgement.value ?? { text: t.pickCards, bad: true };
  const [combo, other] = legalReadings.value;
  if (verdict.bad || !combo) notice.value = { ...verdict };
  else if (other) choosing.value = true;
  else playAs(combo);
}

export const playAs = (combo: Combo): void => void answer("play", { cards: selected.value, combo });

let hints: { turn: number; plays: Promise<string[][] | null>; next: number } | undefined;
/** At a desk with wild cards, the reading that each hinted play is meant as. */
const hintReadings = new WeakMap<string[], Combo | null | undefined>();

async function fetchHints(turn: number): Promise<string[][] | null> {
  const ack = await send<{ plays: string[][]; combos?: (Combo | null)[] }>("hand:hint", { turn });
  if (ack.ok) {
    ack.plays.forEach((cards, at) => hintReadings.set(cards, ack.combos?.[at]));
    return ack.plays;
  }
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
  hinted.value = hintReadings.get(cards) ?? null;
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
