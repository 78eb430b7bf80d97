import { byRank, Card, rankName } from "../cards";
import { language } from "../i18n";
import { RANKS, ranksOf } from "../rules/cards";
import { Icon } from "../theme";
import { BEAT, type Draft } from "./draft";
import { withSuits } from "./position";
import { t } from "./strings";

/** Ranks as people write them, with a space between groups. */
function written(ranks: string): string {
  const name = (rank: string) => (rank === "T" || language.value === "zh" ? rankName(rank) : rank);
  return (ranksOf(ranks).match(/(.)\1*/g) ?? []).map((group) => [...group].map(name).join("")).join(" ");
}

interface Props {
  draft: Draft;
  at: number;
}

/** One hand, or the play to beat. In the chosen pile, a tap on a card takes it away. */
export function Pile({
  draft,
  at,
  name,
  chosen,
  choose,
}: Props & { name: string; chosen: boolean; choose: () => void }) {
  const [ranks, typed] = [draft.pile(at), draft.typed.value[at]];
  const cards = byRank(
    withSuits(draft.inUse.value.map((each) => draft.pile(each)))[draft.inUse.value.indexOf(at)] ?? [],
  );
  return (
    <div class="pile" role="group" aria-label={name} data-chosen={chosen || undefined} onClick={choose}>
      <button type="button" class="quiet small" aria-pressed={chosen}>
        {name}
        {ranks && <span class="badge">{ranks.length}</span>}
      </button>
      <input
        aria-label={t.typeCards(name)}
        aria-invalid={Boolean(typed?.fault)}
        placeholder={at === BEAT ? t.noBeat : t.example}
        value={typed?.text ?? written(ranks)}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterkeyhint="done"
        onFocus={choose}
        onInput={(event) => draft.type(at, { text: event.currentTarget.value })}
        onChange={() => void draft.read(at)}
      />
      <div class="pile-cards" data-optional={at === BEAT || undefined}>
        {cards.map((card, place) =>
          chosen ? (
            <button
              key={place}
              type="button"
              data-card={card}
              aria-label={t.remove(rankName(card))}
              onClick={() => void draft.tap(at, (held) => held.replace(card.charAt(0), ""))}
            >
              <Card card={card} />
            </button>
          ) : (
            <span key={place}>
              <Card card={card} />
            </span>
          ),
        )}
      </div>
      {typed?.fault && (
        <p class="pile-fault" role="alert">
          {typed.fault}
        </p>
      )}
    </div>
  );
}

/** A key for each rank that the deck still has. */
export function Keypad({ draft, at, name }: Props & { name: string }) {
  const key = (rank: string) => (
    <button
      key={rank}
      type="button"
      data-card={rank}
      aria-label={rankName(rank)}
      aria-disabled={!draft.mayAdd(at, rank)}
      onClick={() => void draft.tap(at, (held) => (draft.mayAdd(at, rank) ? held + rank : held))}
    >
      {"BR".includes(rank) ? <small>{rank === "B" ? t.blackJoker : t.redJoker}</small> : rankName(rank)}
    </button>
  );
  return (
    <div class="keypad" role="group" aria-label={t.addTo(name)}>
      {[...RANKS].map(key)}
      <button type="button" aria-label={t.removeLast} onClick={() => void draft.tap(at, (held) => held.slice(0, -1))}>
        <Icon name="undo" />
      </button>
    </div>
  );
}
