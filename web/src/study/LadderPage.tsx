import { Pending, useApi } from "../account/loading";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { byRank, CardRow } from "../cards";
import { locale } from "../i18n";
import type { Ladder, Progress, Puzzle } from "../protocol.gen";
import { Icon } from "../theme";
import "./ladder.css";
import { nameOf, withSuits } from "./position";
import { t } from "./strings";

/** By id, whether each solved puzzle took help. */
type Solved = Map<string, boolean>;

export function LadderPage() {
  const [ladder, progress] = [useApi<Ladder>("puzzles"), useApi<Progress>("me/puzzles")];
  const solved = progress.data && new Map(progress.data.solved.map(({ id, helped }) => [id, helped]));
  return (
    <>
      <header class="row spread">
        <h1>{t.puzzles}</h1>
        <a class="button small" href="#/editor">
          <Icon name="plus" />
          {t.editor}
        </a>
      </header>
      <NeedsPlayer>
        {ladder.data && solved ? (
          <>
            <Daily {...ladder.data.daily} solved={solved} />
            <Levels levels={ladder.data.levels} solved={solved} />
          </>
        ) : (
          <Pending reply={ladder.data ? progress : ladder} />
        )}
      </NeedsPlayer>
    </>
  );
}

function Daily({ id, day, solved }: Ladder["daily"] & { solved: Solved }) {
  const puzzle = useApi<Puzzle>(`puzzles/${id}`).data;
  const date = new Date(day).toLocaleDateString(locale(), { month: "long", day: "numeric", timeZone: "UTC" });
  return (
    <section class="felt daily-puzzle">
      <header>
        <h2>{t.daily}</h2>
        <p>{puzzle ? `${date} · ${t.level(puzzle.level)}` : date}</p>
      </header>
      <a class={solved.has(id) ? "button glass" : "button primary"} href={`#/puzzle/${id}`}>
        {solved.has(id) && <Icon name="check" />}
        {solved.has(id) ? t.isSolved : t.solveIt}
      </a>
      <dl>{puzzle && <Hands {...puzzle} />}</dl>
    </section>
  );
}

/** The player's own hand comes last, as it does at the table. */
function Hands({ position }: Puzzle) {
  const held = withSuits(position.hands);
  return (
    <>
      {held
        .map((_, at) => (position.turn + 1 + at) % held.length)
        .map((seat) => (
          <div key={seat}>
            <dt>{nameOf(position, seat)}</dt>
            <dd>
              <CardRow cards={byRank(held[seat] ?? [])} />
            </dd>
          </div>
        ))}
    </>
  );
}

function Levels({ levels, solved }: { levels: string[][]; solved: Solved }) {
  const all = levels.flat();
  const next = all.find((id) => !solved.has(id));
  const count = (ids: string[]) => ids.filter((id) => solved.has(id)).length;
  return (
    <section class="panel ladder">
      <header class="row spread">
        <div>
          <h2>{t.ladder}</h2>
          <p class="muted">{t.progress(count(all), all.length)}</p>
        </div>
        {next && (
          <a class="button accent" href={`#/puzzle/${next}`}>
            {next === all[0] ? t.begin : t.carryOn}
          </a>
        )}
      </header>
      {levels.map((ids, at) => (
        <details key={at} open={next !== undefined && ids.includes(next)}>
          <summary>
            <b>{t.level(at + 1)}</b>
            <span class="ladder-bar">
              <span style={{ width: `${(100 * count(ids)) / ids.length}%` }} />
            </span>
            <span class="muted">{`${count(ids)} / ${ids.length}`}</span>
            <Icon name="next" />
          </summary>
          <div class="ladder-puzzles">
            {ids.map((id, place) => (
              <Rung key={id} id={id} number={place + 1} helped={solved.get(id)} />
            ))}
          </div>
        </details>
      ))}
      {[...solved.values()].includes(true) && <p class="muted aside">{t.helpedKey}</p>}
    </section>
  );
}

function Rung({ id, number, helped }: { id: string; number: number; helped: boolean | undefined }) {
  const status = helped === undefined ? undefined : helped ? "helped" : "alone";
  return (
    <a href={`#/puzzle/${id}`} data-solved={status}>
      {number}
      {status && <span class="sr-only"> {helped ? t.withHelp : t.isSolved}</span>}
    </a>
  );
}
