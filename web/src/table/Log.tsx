import { computed, signal } from "@preact/signals";
import { CardRow, laidOut } from "../cards";
import type { Hand, State } from "../protocol.gen";
import { Avatar, Dialog } from "../theme";
import { shown } from "./ending";
import { Name } from "./Name";
import { roleOf, stakeSoFar } from "./reading";
import { t } from "./strings";
import { actionWords, causeWords, seatName } from "./words";

export const logOpen = signal(false);

computed(() => shown.value?.hand?.id).subscribe(() => (logOpen.value = false));

/** The multiplier's causes, and every bid and move of the running hand, the latest first. */
export function Log({ state, hand }: { state: State; hand: Hand }) {
  const lines = [...hand.bids, ...hand.doubles, ...hand.moves].map((action, at) => {
    const player = state.seats[action.seat]?.player;
    const words = actionWords(action, hand, state.options);
    return (
      <li key={at}>
        {player && <Avatar player={player} role={roleOf(action.seat, hand.landlord)} />}
        <Name name={seatName(state, action.seat)} />
        <span>
          {"cards" in action && action.combo ? (
            <CardRow {...laidOut(action.cards, action.combo, hand.wild)} label={words} />
          ) : (
            words
          )}
          {action.by === "stand_in" && <small class="muted"> {t.byStandIn}</small>}
        </span>
      </li>
    );
  });
  const stake = `${t.stake} ${stakeSoFar(hand, state.options.bidding) ?? "–"}`;
  return (
    <Dialog title={t.log} onClose={() => (logOpen.value = false)}>
      <p class="row">
        {[stake, ...causeWords(hand, state)].map((words) => (
          <span key={words} class="badge">
            {words}
          </span>
        ))}
      </p>
      {lines.length ? (
        <ol class="log" reversed>
          {lines.reverse()}
        </ol>
      ) : (
        <p class="muted">{t.nothingYet}</p>
      )}
    </Dialog>
  );
}
