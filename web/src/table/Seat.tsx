import { signed } from "../account/format";
import { CardBack } from "../cards";
import { ChatBubble } from "../friends/ChatBubble";
import type { State } from "../protocol.gen";
import { doubledBy } from "../rules/score";
import { Avatar, Icon } from "../theme";
import { ClockBar } from "./Clock";
import { Name } from "./Name";
import { roleOf, seatAt, type Side } from "./reading";
import { causeNames, t } from "./strings";
import { seatName } from "./words";
import "./seat.css";

export const FEW_CARDS = 2;

export function Seat({ state, side }: { state: State; side: Side }) {
  const at = seatAt(side, state.you);
  const seat = state.seats[at];
  if (!seat) {
    return (
      <div class={`seat seat-${side} seat-empty`} data-seat={at}>
        <span class="seat-face">
          <Icon name="person" />
        </span>
        <span class="seat-plate">{t.emptySeat}</span>
      </div>
    );
  }
  const { hand, turn } = state;
  const role = roleOf(at, hand?.landlord);
  const name = seatName(state, at);
  const absence = seat.gone ? t.gone : !seat.online && t.offline;
  const match = state.match?.winners ? null : state.match;
  const total = match?.totals[at] ?? seat.total;
  const few = seat.count > 0 && seat.count <= FEW_CARDS;
  const warned = few && at !== state.you;
  const doubled = doubledBy(hand?.doubles ?? [], at);
  return (
    <div
      class={`seat seat-${side}`}
      role="group"
      aria-label={name}
      data-seat={at}
      data-turn={turn?.seat === at || undefined}
    >
      <span class="seat-face" data-away={Boolean(absence) || seat.stand_in || undefined}>
        <Avatar key={role} player={seat.player} role={role} />
        {role && <span class={role === "landlord" ? "badge gold seat-role" : "sr-only"}>{t[role]}</span>}
        <span class="seat-absence">
          {absence && <span class="badge red">{absence}</span>}
          {seat.stand_in && <span class="badge">{state.board ? t.absent : t.standIn}</span>}
        </span>
        {doubled > 1 && <span class="badge red seat-doubled">×{doubled}</span>}
        {seat.cards && (
          <span class="badge gold seat-open" role="img" aria-label={causeNames.open} title={causeNames.open}>
            <Icon name="eye" />
          </span>
        )}
        {!hand && seat.ready && <span class="badge seat-role seat-ready">{t.isReady}</span>}
      </span>
      {(!hand || side === "self") && <ChatBubble seat={seat} side={side} />}
      <span class="seat-plate">
        {warned && <span class="seat-warning">{t.cardsLeft(seat.count)}</span>}
        <Name name={name} />
        {!warned && (
          <span class="seat-total">
            <small>{match ? t.matchTotal : t.deskTotal}</small> {signed(total)}
          </span>
        )}
        {turn?.seat === at && <ClockBar state={state} turn={turn} />}
      </span>
      {hand && at !== state.you && seat.count > 0 && (
        <span class="seat-cards" role="img" aria-label={t.cardsHeld(seat.count)} data-few={few || undefined}>
          {Array.from({ length: Math.min(seat.count, 3) }, (_, card) => (
            <CardBack key={card} />
          ))}
          <b>{seat.count}</b>
        </span>
      )}
    </div>
  );
}
