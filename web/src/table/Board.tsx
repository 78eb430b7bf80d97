import { byRank, CardRow, rankName, spellCards } from "../cards";
import { SHAPES } from "../cards/glyphs";
import type { Hand, State } from "../protocol.gen";
import { BLACK_JOKER, RANKS } from "../rules/cards";
import { multipliers } from "../rules/score";
import { logOpen } from "./Log";
import { causesOf, stakeSoFar, unseen } from "./reading";
import { t } from "./strings";
import { causeWords } from "./words";

interface Props {
  state: State;
  hand: Hand;
}

/** The kitty, the stake, and the multiplier with its causes. */
export function Board({ state: { options, you }, hand }: Props) {
  const times = multipliers(causesOf(hand), you)
    .map((each) => `×${each}`)
    .join("/");
  const kitty = hand.kitty && byRank(hand.kitty);
  return (
    <div class="board" onClick={() => (logOpen.value = true)}>
      <span key={kitty?.join()} class="kitty">
        <CardRow cards={kitty ?? [null, null, null]} label={`${t.kitty} ${spellCards(kitty ?? [])}`} />
      </span>
      <dl>
        <div>
          <dt>{t.stake}</dt>
          <dd>{stakeSoFar(hand, options.bidding) ?? "–"}</dd>
        </div>
        <div>
          <dt>{t.multiplier}</dt>
          <dd key={times}>{times}</dd>
        </div>
      </dl>
      <p class="board-causes">
        {causeWords(hand, you).map((words) => (
          <span key={words}>{words} </span>
        ))}
      </p>
    </div>
  );
}

/** 记牌器: what is still out, from the red joker down. */
export function Counter({ hand }: { hand: Hand }) {
  const ranks = unseen(hand).map((count, rank) => ({ count, rank: RANKS.charAt(rank), joker: rank >= BLACK_JOKER }));
  return (
    <dl class="counter" aria-label={t.counter} data-counter>
      {ranks.reverse().map(({ count, rank, joker }) => (
        <div key={rank} data-rank={rank} data-count={count}>
          <dt>
            {joker && (
              <svg viewBox="-1 -1 22 22" aria-hidden="true">
                <path d={SHAPES[rank]} />
              </svg>
            )}
            <span class={joker ? "sr-only" : undefined}>{rankName(rank)}</span>
          </dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
  );
}
