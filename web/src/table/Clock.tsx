import { useEffect, useState } from "preact/hooks";
import { link, msLeft } from "../net";
import type { State, Turn } from "../protocol.gen";
import { localDesk } from "./local";
import { t } from "./strings";

export const HURRY_SECONDS = 5;

/** Renders again four times a second while `on`. */
function useTicks(on: boolean): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!on) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, [on]);
}

/** A clock stands still while its seat is offline, and while this page cannot know what the server's says. */
function useClock({ seats }: State, turn: Turn) {
  const running = Boolean(seats[turn.seat]?.online);
  useTicks(running && link.value === "online" && !localDesk.value);
  const ms = running ? msLeft(turn) : turn.ms_left;
  const seconds = Math.ceil(ms / 1000);
  return { seconds, share: Math.min(1, ms / (turn.ms_total || 1)), hurry: running && seconds <= HURRY_SECONDS };
}

interface Props {
  state: State;
  turn: Turn;
}

export function ClockBar({ state, turn }: Props) {
  const { share, hurry } = useClock(state, turn);
  return (
    <span class="clock-bar" data-hurry={hurry || undefined}>
      <span key={turn.id} style={{ transform: `scaleX(${share.toFixed(3)})` }} />
    </span>
  );
}

/** A bot's or a stand-in's move comes in a moment, so it gets dots instead of a number. */
export function ClockFace({ state, turn }: Props) {
  const { seconds, hurry } = useClock(state, turn);
  const seat = state.seats[turn.seat];
  if (seat?.player.bot || seat?.stand_in || !seat?.online) {
    return (
      <span class="thinking" aria-hidden="true">
        <i />
        <i />
        <i />
      </span>
    );
  }
  if (localDesk.value) return null;
  return (
    <span class="clock-face" role="timer" aria-label={t.secondsLeft(seconds)} data-hurry={hurry || undefined}>
      {seconds}
    </span>
  );
}
