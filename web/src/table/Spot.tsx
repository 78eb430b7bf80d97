import { useRef } from "preact/hooks";
import { type Box, useBox } from "../app/useBox";
import { byRank, CardRow, kindNames, laidOut } from "../cards";
import type { LaidOut } from "../cards/order";
import { ChatBubble } from "../friends/ChatBubble";
import type { Kind, State } from "../protocol.gen";
import { ClockFace } from "./Clock";
import { revealed } from "./ending";
import { layPlay, LEGIBLE_PX } from "./layout";
import { pending } from "./mine";
import { currentTrick, lastAction, seatAt, type Side } from "./reading";
import { t } from "./strings";
import { actionWords, seatName } from "./words";

/** The felt in front of a seat: its play, its word or its clock, in whatever room its chat leaves. */
export function Spot({ state, side }: { state: State; side: Side }) {
  const seat = seatAt(side, state.you);
  const ref = useRef<HTMLDivElement>(null);
  const room = useBox(ref);
  return (
    <div class={`spot spot-${side}`}>
      {side !== "self" && <ChatBubble seat={state.seats[seat]} side={side} />}
      <div ref={ref} class="spot-room" data-spot={seat}>
        {contents(state, seat, room)}
      </div>
    </div>
  );
}

function contents(state: State, seat: number, room: Box) {
  const { hand, turn } = state;
  if (!hand) return null;
  const { wild } = hand;
  const place = { room, who: seatName(state, seat) };
  const unplayed = revealed.value?.[seat];
  if (unplayed?.length) {
    const inView = seat === state.you || state.seats[seat]?.cards;
    return inView ? null : <Laid key="unplayed" cards={byRank(unplayed, wild)} wild={wild} {...place} />;
  }
  const flying = seat === state.you ? pending.value?.cards : undefined;
  if (turn?.seat === seat && !flying) return seat === state.you ? null : <ClockFace state={state} turn={turn} />;

  const action = lastAction(state, seat);
  const cards = flying ?? (action && "cards" in action ? action.cards : []);
  if (cards.length) {
    const top = currentTrick(hand.moves)
      .filter((move) => move.cards.length)
      .pop();
    const beaten = !flying && (action !== top || Boolean(pending.value?.cards?.length));
    const combo = flying ? pending.value?.combo : action && "combo" in action ? action.combo : null;
    const laid = laidOut(cards, combo, wild);
    return <Laid key={laid.cards.join()} {...laid} {...place} faded={beaten} kind={beaten ? undefined : combo?.kind} />;
  }
  const words = action ? actionWords(action, hand, state.options) : flying && t.pass;
  const yes = action && (("value" in action && action.value > 0) || ("double" in action && action.double));
  return (
    words && (
      <span key={words} class="said" data-yes={yes || undefined}>
        {words}
      </span>
    )
  );
}

interface LaidProps extends LaidOut {
  room: Box;
  who: string;
  faded?: boolean;
  kind?: Kind;
}

function Laid({ cards, ranks, wild, room, who, faded, kind }: LaidProps) {
  const { perLine, size } = layPlay(cards.length, room.width, room.height);
  // On small cards, the name of the combination would hide their ranks.
  const named = kind && size >= LEGIBLE_PX && (cards.length > 3 || kind === "rocket");
  return (
    <span
      class="laid"
      role="group"
      aria-label={who}
      data-faded={faded || undefined}
      style={{ "--line": String(perLine), "--fitting": `${size}px` }}
    >
      <CardRow cards={cards} ranks={ranks} wild={wild} />
      {named && <span class="badge gold">{kindNames[kind]}</span>}
    </span>
  );
}
