import { useRef, useState } from "preact/hooks";
import { useBox } from "../app/useBox";
import { Card, cardName } from "../cards";
import { isWild } from "../rules/wild";
import { dragged, handGestures, swept } from "./gestures";
import { layOut } from "./layout";
import { myCards, wild } from "./mine";
import { dealKey, offered, selected } from "./selection";
import { t } from "./strings";
import "./hand.css";

const px = (length = 0) => `${length.toFixed(1)}px`;

/** Sorting moves a card's element, which would deal it all over again. */
function settle({ currentTarget }: { currentTarget: HTMLElement }): void {
  currentTarget.style.animation = "none";
}

/** The player's own cards. Each button is only the part of its card that shows, so that a hit is never in doubt. */
export function Hand({ kitty }: { kitty: readonly string[] }) {
  const ref = useRef<HTMLDivElement>(null);
  const box = useBox(ref);
  const [focused, setFocused] = useState("");

  const cards = box.width ? myCards.value : [];
  const { size, places } = layOut(cards, box.width, box.height);
  const drag = dragged.value;
  const tabStop = cards.includes(focused) ? focused : cards[0];
  return (
    <div
      ref={ref}
      class="hand"
      role="group"
      aria-label={t.yourCards}
      data-hand
      data-wild={wild.value ?? undefined}
      data-drag={drag ? (drag.far ? "far" : "near") : undefined}
      style={{ "--card": px(size), "--drag-x": px(drag?.x), "--drag-y": px(drag?.y) }}
      {...handGestures}
    >
      {cards.map((card, at) => (
        <button
          key={dealKey.value + card}
          type="button"
          data-card={card}
          data-kitty={kitty.includes(card) || undefined}
          data-swept={swept.value.includes(card) || undefined}
          data-offered={offered.value.includes(card) || undefined}
          aria-pressed={selected.value.includes(card)}
          aria-label={[cardName(card), isWild(card, wild.value) && t.wild, kitty.includes(card) && t.fromKitty]
            .filter(Boolean)
            .join(", ")}
          tabIndex={card === tabStop ? 0 : -1}
          onFocus={() => setFocused(card)}
          style={{
            "--x": px(places[at]?.x),
            "--y": px(places[at]?.y),
            "--from-middle": px((box.width - size) / 2 - (places[at]?.x ?? 0)),
            "--place": String(at),
            width: px(places[at]?.width),
            height: px(places[at]?.height),
          }}
        >
          <span onAnimationEnd={settle}>
            {" "}
            <Card card={card} wild={wild.value} />
          </span>
        </button>
      ))}
    </div>
  );
}
