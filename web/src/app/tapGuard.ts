/** Keeps a tap from reaching a control that arrived under the finger too late to have been seen. */

import "./tapGuard.css";

const DOUBLE_TAP_MS = 500;
const LONG_PRESS_MS = 1000;
const REACTION_MS = 250;
const CONTROLS = "button:not([data-card]), a, label, summary";

const shield = Object.assign(document.createElement("div"), { className: "tap-guard" });
let lastTap: { x: number; y: number; on: Element; words: string } | null = null;
let expiry: ReturnType<typeof setTimeout> | undefined;
let places = new Map<Element, DOMRect>();

/** A button with new words is a new button, but a countdown on it changes nothing. */
const wordsOf = (element: Element) => (element.textContent ?? "").replace(/\d/g, "");

function forgetTapIn(ms: number): void {
  clearTimeout(expiry);
  expiry = setTimeout(() => {
    lastTap = null;
    shield.remove();
  }, ms);
}

function noteTap({ target, detail, clientX: x, clientY: y }: MouseEvent): void {
  // Keys and screen readers click with no pointer. Cards are meant to move when they are tapped.
  if (!detail || !(target instanceof Element) || target === shield || target.closest("[data-hand]")) return;
  const on = target.closest(CONTROLS) ?? target;
  lastTap = { x, y, on, words: wordsOf(on) };
  shield.remove();
  forgetTapIn(DOUBLE_TAP_MS);
}

/** Once the thing that was tapped is no longer there, the second half of a double tap lands on the shield. */
function coverLastTap(): void {
  if (!lastTap || shield.isConnected) return;
  const { x, y, on, words } = lastTap;
  const under = document.elementFromPoint(x, y);
  if ((under?.closest(CONTROLS) ?? under) === on && wordsOf(on) === words) return;
  shield.style.left = `${x}px`;
  shield.style.top = `${y}px`;
  document.body.append(shield);
}

function survey(): void {
  places = new Map([...document.querySelectorAll(CONTROLS)].map((each) => [each, each.getBoundingClientRect()]));
}

function coversMiddle(cover: DOMRect, of: DOMRect): boolean {
  const [x, y] = [of.left + of.width / 2, of.top + of.height / 2];
  return of.width > 0 && cover.left < x && x < cover.right && cover.top < y && y < cover.bottom;
}

/** A control that takes the place of another lets taps pass it by, until someone could have noticed. */
function holdUsurpers(): void {
  const before = places;
  const taken = [...before.values()];
  survey();
  for (const [control, now] of places) {
    const was = before.get(control);
    if (!now.width || (was && coversMiddle(now, was))) continue;
    if (!taken.some((old) => coversMiddle(now, old) || coversMiddle(old, now))) continue;
    control.setAttribute("data-settling", "");
    setTimeout(() => control.removeAttribute("data-settling"), REACTION_MS);
  }
}

export function guardTaps(): void {
  addEventListener("click", noteTap, true);
  // Scrolling, turning the phone and late styles move controls with no change to the document.
  for (const name of ["scroll", "resize", "pointerdown"]) addEventListener(name, survey, true);
  // A finger's click goes to what is under it when it lifts, so the shield stays until then.
  shield.addEventListener("pointerdown", () => forgetTapIn(LONG_PRESS_MS));
  shield.addEventListener("click", () => forgetTapIn(REACTION_MS));
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is
  new MutationObserver(() => {
    coverLastTap();
    holdUsurpers();
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
}
