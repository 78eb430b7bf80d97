import "./cards.css";
import { isWild, type Wild } from "../rules/wild";
import { JOKER_STROKES, RANK_STROKES, SHAPES } from "./glyphs";
import { PORTRAITS } from "./portraits";

interface Props {
  card: string;
  /** The wild rank. A card of it is gold, with a star for its suit. */
  wild?: Wild;
  /** The rank that a wild card shows in place of its own. */
  standsFor?: string;
}

/** One face, as wide as `--card`. It is a picture only: what holds it gives it a name (see `cardName`). */
export function Card({ card, wild, standsFor = card }: Props) {
  const rank = standsFor.charAt(0);
  const marked = isWild(card, wild);
  const suit = marked ? "W" : card.charAt(1);
  const Portrait = !marked && PORTRAITS[rank];
  const red = rank === "R" || suit === "H" || suit === "D";
  return (
    <svg class={marked ? "card card-wild" : red ? "card card-red" : "card"} viewBox="0 0 100 140" aria-hidden="true">
      {suit === "J" ? (
        <>
          <path d={SHAPES[rank]} transform="translate(5.5 8) scale(1.15)" />
          <path class="card-letters" d={JOKER_STROKES} />
        </>
      ) : (
        <>
          <path class="card-rank" d={RANK_STROKES[rank]} transform="translate(8 10)" />
          <path d={SHAPES[suit]} transform="translate(7 47) scale(1.1)" />
        </>
      )}
      {Portrait ? <Portrait /> : <path d={SHAPES[suit]} transform="translate(48 86) scale(2.3)" />}
    </svg>
  );
}

export function CardBack() {
  return <span class="card card-back" />;
}
