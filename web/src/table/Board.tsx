import { byRank, CardBack, CardRow, rankName, spellCards } from "../cards";
import { RANK_STROKES, SHAPES } from "../cards/glyphs";
import type { Hand, State } from "../protocol.gen";
import { BLACK_JOKER, RANKS } from "../rules/cards";
import { multipliers } from "../rules/score";
import { logOpen } from "./Log";
import { causesOf, openHands, stakeSoFar, unseen } from "./reading";
import { t } from "./strings";
import { causeWords } from "./words";

interface Props {
  state: State;
  hand: Hand;
}

/** The kitty and the wild rank, the stake, and the multiplier with its causes. */
export function Board({ state, hand }: Props) {
  const { options, you } = state;
  const times = multipliers(causesOf(hand, options), you);
  const kitty = hand.kitty && byRank(hand.kitty, hand.wild);
  return (
    <div
      class="board"
      data-modes={options.wild || options.open_hands || options.super_double || options.cap || undefined}
      onClick={() => (logOpen.value = true)}
    >
      <span key={kitty?.join()} class={options.wild ? "kitty with-wild" : "kitty"}>
        <CardRow cards={kitty ?? [null, null, null]} wild={hand.wild} label={`${t.kitty} ${spellCards(kitty ?? [])}`} />
        {options.wild && (
          <span class="wild-rank" role="img" aria-label={hand.wild ? t.wildIs(rankName(hand.wild)) : t.wild}>
            {hand.wild ? (
              <svg class="card card-wild" viewBox="-13 -6 46 64.4">
                <path class="card-rank" d={RANK_STROKES[hand.wild]} />
              </svg>
            ) : (
              <CardBack />
            )}
            <b>{t.wild}</b>
          </span>
        )}
      </span>
      <dl>
        <div>
          <dt>{t.stake}</dt>
          <dd>{stakeSoFar(hand, options.bidding) ?? "–"}</dd>
        </div>
        <div>
          <dt>{t.multiplier}</dt>
          <dd key={times.join()}>
            {times.map((each, at) => (
              <span key={each}>{`${at ? "/" : ""}×${each}`}</span>
            ))}
          </dd>
        </div>
      </dl>
      <p class="board-causes">
        {causeWords(hand, state).map((words) => (
          <span key={words}>{words} </span>
        ))}
      </p>
    </div>
  );
}

/** 记牌器: what is still out, from the red joker down. */
export function Counter({ state, hand }: Props) {
  const open = openHands(state);
  // With every hand in view there is nothing to count, and the open hands need the room.
  if (open.length === (state.you === null ? 3 : 2)) return null;
  const ranks = unseen(hand, open.flat()).map((count, rank) => ({
    count,
    rank: RANKS.charAt(rank),
    joker: rank >= BLACK_JOKER,
  }));
  return (
    <dl class="counter" aria-label={t.counter} data-counter>
      {ranks.reverse().map(({ count, rank, joker }) => (
        <div key={rank} data-rank={rank} data-count={count} data-wild={rank === hand.wild || undefined}>
          <dt>
            {joker && (
              <svg viewBox="-1 -1 22 22" aria-hidden="true">
                <path d={SHAPES[rank]} />
              </svg>
            )}
            <span class={joker ? "sr-only" : undefined}>{rankName(rank)}</span>
            {rank === hand.wild && <span class="sr-only"> {t.wild}</span>}
          </dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
  );
}
