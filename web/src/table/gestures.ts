/** A finger or a mouse on the hand: a tap, a sweep across, or a drag up. */
import { signal } from "@preact/signals";
import { myCards, myTurn } from "./mine";
import { play } from "./moves";
import { select, selected, sweep, tap } from "./selection";

const SLOP_PX = 9;
const PLAY_PX = 56;
const CLICK_ECHO_MS = 600;

/** The cards under a sweep that has not ended yet. */
export const swept = signal<readonly string[]>([]);
/** How far the lifted cards have been dragged, and whether letting go would play them. */
export const dragged = signal<{ x: number; y: number; far: boolean } | null>(null);

let press: { pointer: number; card: string; x: number; y: number; mode: "tap" | "sweep" | "drag" } | undefined;
let releasedAt = -Infinity;

const cardOf = (target: unknown) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-hand] [data-card]")?.dataset.card : undefined;

function onPointerDown(event: PointerEvent): void {
  const card = cardOf(event.target);
  if (!card || event.button || !event.isPrimary) return;
  press = { pointer: event.pointerId, card, x: event.clientX, y: event.clientY, mode: "tap" };
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  swept.value = [card];
}

function onPointerMove(event: PointerEvent): void {
  if (press?.pointer !== event.pointerId) return;
  const x = event.clientX - press.x;
  const y = event.clientY - press.y;
  if (press.mode === "tap" && Math.hypot(x, y) < SLOP_PX) return;
  const aboveHand = (event.currentTarget as Element).getBoundingClientRect().top - event.clientY;
  if (press.mode !== "drag") {
    // Lifted cards follow the finger at once. From any other card, a steep stroke may be a sweep to the upper row,
    // so it is one until it has left the hand, and by a clear margin if it has passed over other cards.
    const lifted = selected.value.includes(press.card);
    const carries = lifted ? press.mode === "tap" : aboveHand > (swept.value.length > 1 ? PLAY_PX : 0);
    press.mode = carries && -y > Math.abs(x) && myTurn.value?.kind === "play" ? "drag" : "sweep";
    if (press.mode === "drag") {
      swept.value = [];
      if (!lifted) tap(press.card);
    }
  }
  if (press.mode === "drag") {
    // Clear of the hand as well as far enough, so that a slip from the lower row to the upper plays nothing.
    dragged.value = { x, y: Math.min(y, 0), far: aboveHand > 0 && -y > PLAY_PX };
    return;
  }
  const under = cardOf(document.elementFromPoint(event.clientX, event.clientY));
  if (!under) return;
  const ends = [press.card, under].map((card) => myCards.value.indexOf(card));
  swept.value = myCards.value.slice(Math.max(0, Math.min(...ends)), Math.max(...ends) + 1);
}

function onPointerUp(event: PointerEvent): void {
  if (press?.pointer !== event.pointerId) return;
  if (press.mode === "drag") {
    if (dragged.value?.far) play();
  } else if (swept.value.length > 1) sweep(swept.value, press.card);
  else tap(press.card);
  releasedAt = event.timeStamp;
  onPointerCancel();
}

function onPointerCancel(): void {
  press = undefined;
  swept.value = [];
  dragged.value = null;
}

/** The space bar and screen readers click without a pointer; a pointer's own click has been dealt with already. */
function onClick(event: MouseEvent): void {
  const card = cardOf(event.target);
  if (card && (!event.detail || event.timeStamp - releasedAt > CLICK_ECHO_MS)) tap(card);
}

/** Or Chromium takes a quick drag for a fling, and swallows the next tap as the one that stops it. */
function onTouchMove(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}

export const handGestures = { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onClick, onTouchMove };

const onFelt = ({ target }: Event) =>
  target instanceof Element && !target.closest("button, a, .panel, .actions, .board");
const inPanel = ({ target }: Event) => target instanceof Element && target.closest(".panel") !== null;

/** Anywhere on the table: a press on the felt clears the selection, and the right mouse button plays it. */
export const feltGestures = {
  onPointerDown(event: PointerEvent): void {
    if (event.button === 2 && !inPanel(event)) play();
    else if (event.button === 0 && onFelt(event)) select([]);
  },
  // A long touch asks for this menu too, which is why playing hangs on the button instead.
  onContextMenu(event: MouseEvent): void {
    if (!inPanel(event)) event.preventDefault();
  },
};
