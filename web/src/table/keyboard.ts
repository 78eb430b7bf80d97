/** A whole hand by keys alone. */
import { RANKS } from "../rules/cards";
import { isReady, setReady, shown } from "./ending";
import { myTurn, wild } from "./mine";
import { bid, double, hint, pass, play } from "./moves";
import { grouped } from "./preferences";
import { select, typeRank, undoPick } from "./selection";

const COMMANDS: Record<string, () => unknown> = {
  P: pass,
  H: hint,
  W: () => wild.value && typeRank(wild.value),
  S: () => (grouped.value = !grouped.value),
  ESCAPE: () => select([]),
  BACKSPACE: undoPick,
  ARROWLEFT: () => moveFocus(-1),
  ARROWRIGHT: () => moveFocus(1),
};

function moveFocus(step: number): void {
  const cards = [...document.querySelectorAll<HTMLElement>("[data-hand] button")];
  const at = cards.findIndex((card) => card === document.activeElement);
  cards[at < 0 ? 0 : (at + step + cards.length) % cards.length]?.focus();
}

const pressPrimary = () => document.querySelector<HTMLElement>(".actions .primary")?.click();

/** The key's name in capitals. On a layout with another alphabet, a letter is known by its place on the keyboard. */
function nameOf({ key, code }: KeyboardEvent): string {
  const foreign = /^[^ -~]$/.test(key) && code.startsWith("Key");
  return foreign ? code.slice(-1) : key.toUpperCase();
}

/** The 1 of "10" picks the ten, so the 0 after it has nothing left to do. */
let tenBegun = false;

function beginTen(): void {
  typeRank("T");
  tenBegun = true;
}

/** What a key does in a hand, if anything. */
function command(key: string): (() => unknown) | undefined {
  const turn = myTurn.value;
  const superDouble = turn?.kind === "double" && shown.value?.options.super_double;
  if (superDouble && /^[124]$/.test(key)) return () => double(Number(key));
  const yesOrNo = turn?.kind === "double" || (turn?.kind === "bid" && shown.value?.options.bidding === "rob");
  if (yesOrNo && /^[YN01P]$/.test(key)) {
    const yes = key === "Y" || key === "1";
    return () => (turn.kind === "double" ? double(yes ? 2 : 1) : bid(Number(yes)));
  }
  if (turn?.kind === "bid" && /^[0-3NP]$/.test(key)) return () => bid(Number(key) || 0);
  if (key === "1") return beginTen;
  if (key === "0" && tenBegun) return undefined;
  const rank = key === "0" ? "T" : key;
  return rank.length === 1 && RANKS.includes(rank) ? () => typeRank(rank) : COMMANDS[key];
}

/** Starts listening, and returns the way to stop. */
export function listenToKeys(): () => void {
  // Enter belongs to a control that was reached by Tab. One that merely kept the focus after a click does not get it.
  let tabbed = false;

  function onKey(event: KeyboardEvent) {
    const state = shown.value;
    const target = event.target instanceof Element ? event.target : null;
    if (event.key === "Tab") tabbed = true;
    if (state?.you == null || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target?.closest("input, textarea, select") || document.querySelector("[role=dialog]")) return;

    const key = nameOf(event);
    let action = state.hand ? command(key) : undefined;
    if (key === "ENTER" && !((tabbed || !state.hand) && target?.closest("button:not([data-card]), a, summary"))) {
      action = state.hand ? play : state.board ? pressPrimary : () => isReady.value || setReady(true);
    }
    tenBegun = false;
    if (!action) return;
    event.preventDefault();
    tabbed = false;
    if (!event.repeat || key.startsWith("ARROW")) action();
  }

  const onPointer = () => (tabbed = tenBegun = false);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", onPointer);
  return () => {
    removeEventListener("keydown", onKey);
    removeEventListener("pointerdown", onPointer);
  };
}
