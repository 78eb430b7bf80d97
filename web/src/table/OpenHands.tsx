import { byRank, spellCards } from "../cards";
import { RANK_STROKES, SHAPES } from "../cards/glyphs";
import type { State } from "../protocol.gen";
import { isWild, type Wild } from "../rules/wild";
import { seatAt, type Side } from "./reading";
import { t } from "./strings";
import { seatName } from "./words";
import "./open.css";

/** The hands that these seats play open. A phone has no room for whole cards, and suits never matter, so each is its rank. */
export function OpenHands({ state, sides }: { state: State; sides: readonly Side[] }) {
  const wild = state.hand?.wild;
  return (
    <>
      {sides.map((side) => {
        const seat = seatAt(side, state.you);
        const cards = byRank(state.seats[seat]?.cards ?? [], wild);
        const label = `${t.showsHand(seatName(state, seat))}: ${spellCards(cards, wild)}`;
        return (
          cards.length > 0 && (
            <span key={side} class={`open-hand open-${side}`} role="img" aria-label={label} data-open={seat}>
              {cards.map((card) => (
                <Tile key={card} card={card} wild={wild} />
              ))}
            </span>
          )
        );
      })}
    </>
  );
}

function Tile({ card, wild }: { card: string; wild: Wild }) {
  const rank = card.charAt(0);
  const colour = isWild(card, wild) ? "card-wild" : /^R|[HD]$/.test(card) ? "card-red" : "";
  return (
    <svg class={`card ${colour}`} viewBox="-6.5 -8 33 46.2">
      {card.endsWith("J") ? (
        <path d={SHAPES[rank]} transform="translate(-2 3) scale(1.2)" />
      ) : (
        <path class="card-rank" d={RANK_STROKES[rank]} />
      )}
    </svg>
  );
}
