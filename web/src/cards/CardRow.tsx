import type { Wild } from "../rules/wild";
import { Card, CardBack } from "./Card";
import { spellCards } from "./names";

interface Props {
  /** Shown in this order; null is a card face down. */
  cards: readonly (string | null)[];
  /** A CSS length for a card's width. Without it, the row takes `--card` from around it. */
  size?: string;
  /** For a screen reader; the ranks by default. */
  label?: string;
  /** The wild rank, whose cards are marked. */
  wild?: Wild;
  /** The rank that each card stands for, as `laidOut` gives them. */
  ranks?: readonly string[];
}

/** Overlapping cards that wrap onto a further line rather than hide an index. */
export function CardRow({ cards, size, label, wild, ranks }: Props) {
  const name =
    label ??
    spellCards(
      cards.filter((card) => card !== null),
      wild,
      ranks,
    );
  return (
    <span class="card-row" role="img" aria-label={name} aria-hidden={!name} style={size ? { "--card": size } : {}}>
      {cards.map((card, place) =>
        card ? <Card key={card} card={card} wild={wild} standsFor={ranks?.[place]} /> : <CardBack key={place} />,
      )}
    </span>
  );
}
