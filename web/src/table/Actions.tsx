import { useEffect, useRef } from "preact/hooks";
import { useSecondsLeft } from "../app/useSecondsLeft";
import { comboName } from "../cards";
import { amongFriends, isQueued, QueueButtons, QueuePlace } from "../friends/fourth";
import { age } from "../net";
import type { State, Turn } from "../protocol.gen";
import { OPEN_FROM_DEAL, OPEN_FROM_LEAD } from "../rules/score";
import { Icon } from "../theme";
import { NextBoard } from "../tournaments/onDemand";
import { Chooser } from "./Chooser";
import { ClockFace } from "./Clock";
import { dismissed, ending, isReady, setReady } from "./ending";
import { cannotBeat, myTurn, onAutoplay, pending, toBeat } from "./mine";
import { bid, double, hint, judgement, mayShow, pass, play, setAutoplay, show } from "./moves";
import { standInMoved } from "./reading";
import { choosing, notice } from "./selection";
import { t } from "./strings";
import { bidWords, doubleWords } from "./words";

const LONG_STATUS = 42;

function prompt({ you, hand, board }: State): string {
  if (you === null) return t.watching;
  if (onAutoplay.value) return board ? t.tablePasses : t.standInPlays;
  return [hand && standInMoved(hand, you) && !pending.value && t.standInMoved, question()].filter(Boolean).join(" · ");
}

function question(): string {
  const turn = myTurn.value;
  if (!turn) return "";
  if (turn.kind !== "play") return turn.kind === "bid" ? t.askBid : t.askDouble;
  if (cannotBeat.value) return t.cannotBeat;
  return toBeat.value ? t.askBeat(comboName(toBeat.value)) : mayShow.value ? t.askShow : t.askLead;
}

/** One line on what the selection forms, why it cannot be played, or what is being asked. */
export function Status({ state }: { state: State }) {
  const ref = useRef<HTMLSpanElement>(null);
  const alarm = notice.value?.bad ? notice.value : null;
  useEffect(() => {
    if (!alarm || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    ref.current?.animate({ transform: [0, -6, 6, -4, 0].map((x) => `translateX(${x}px)`) }, 260);
  }, [alarm]);
  const said = notice.value ?? judgement.value;
  const text = said?.text ?? prompt(state);
  return (
    <p class="status" role="status" data-status={said ? (said.bad ? "bad" : "good") : "plain"}>
      {text && (
        <span ref={ref} data-long={text.length > LONG_STATUS || undefined}>
          {isQueued(state) ? <QueuePlace state={state} /> : text}
        </span>
      )}
    </p>
  );
}

/** The buttons for the turn, and none when there is nothing to decide. */
export function Actions({ state }: { state: State }) {
  const ref = useRef<HTMLDivElement>(null);
  const turn = onAutoplay.value ? null : myTurn.value;
  useEffect(() => {
    // The last turn's buttons took the focus away with them. From here, Tab or a screen reader finds the new ones next.
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  }, [turn?.id, state.phase]);
  return (
    <div
      ref={ref}
      class="actions"
      role="group"
      aria-label={t.yourMove}
      tabIndex={-1}
      data-turn-kind={turn?.kind}
      data-crowded={(turn?.options?.length ?? 0) > 3 || undefined}
    >
      {!state.hand && <Waiting state={state} />}
      {!state.hand && state.you === null && amongFriends(state) && <QueueButtons state={state} />}

      {turn && <ClockFace state={state} turn={turn} />}
      {turn && <Choices key={turn.id} state={state} turn={turn} />}
      {turn && choosing.value && <Chooser state={state} turn={turn} />}
    </div>
  );
}

/** The way back from autoplay lies across the hand, where it cannot be missed. */
export function TakeBack() {
  return (
    <div class="take-back">
      <button type="button" class="primary" onClick={() => setAutoplay(false)}>
        {t.takeBack}
      </button>
    </div>
  );
}

/** A disabled choice still takes the tap, to say why it cannot be made. */
const choice = (label: string, strong: boolean, onClick: () => unknown, disabled = false) => (
  <button key={label} type="button" class={strong ? "primary" : "plain"} aria-disabled={disabled} onClick={onClick}>
    {label}
  </button>
);

function Choices({ state: { hand, options }, turn }: { state: State; turn: Turn }) {
  if (turn.kind === "bid") {
    const values = [...(turn.options ?? [])].sort();
    return (
      <>
        {values.map((value) => choice(bidWords(value, hand?.bids ?? [], options.bidding), value > 0, () => bid(value)))}
      </>
    );
  }
  if (turn.kind === "double") {
    const redoubles = turn.seat === hand?.landlord && !options.super_double;
    return (
      <>{turn.options?.map((factor) => choice(doubleWords(factor, redoubles), factor > 1, () => double(factor)))}</>
    );
  }
  // Only the largest factor of the open hands counts, so beside another one, showing gains nothing.
  const gain = hand?.open.every((factor) => factor === 1) ? ` ×${OPEN_FROM_LEAD}` : "";
  return (
    <>
      {mayShow.value ? choice(t.show + gain, false, show) : choice(t.pass, cannotBeat.value, pass, !turn.beat)}
      {options.hints && choice(t.hint, false, hint)}
      {choice(t.play, !cannotBeat.value, play, judgement.value?.bad !== false)}
    </>
  );
}

function Waiting({ state: { you, waits, match, options, board, boards_left } }: { state: State }) {
  const played = board !== null && !boards_left;
  // A live board is dealt to all desks together, so there Ready serves only to open a hand.
  const asksReady = you !== null && !played && (board?.format !== "live" || isReady.value);
  const limit = you === null ? null : (waits.idle[you] ?? waits.deal);
  const seconds = useSecondsLeft(limit === null ? null : limit - age(waits));
  return (
    <>
      {ending.value && dismissed.value === ending.value.hand && (
        <button type="button" class="glass" onClick={() => (dismissed.value = null)}>
          {t.lastResult}
        </button>
      )}
      {played && board.format === "solo" && <NextBoard board={board} />}
      {you !== null && !played && options.open_hands && !isReady.value && (
        <button type="button" class="plain" title={t.readyOpenHelp} onClick={() => setReady(true, true)}>
          {`${t.readyOpen} ×${OPEN_FROM_DEAL}`}
        </button>
      )}
      {asksReady && (
        <button
          type="button"
          class={isReady.value ? "plain wide" : "primary wide"}
          onClick={() => setReady(!isReady.value)}
        >
          {isReady.value && <Icon name="check" />}
          {isReady.value ? t.unready : match?.winners ? t.rematch : ending.value ? t.again : t.ready}
          {seconds !== null && !isReady.value && <small aria-hidden="true">{seconds}</small>}
        </button>
      )}
    </>
  );
}
