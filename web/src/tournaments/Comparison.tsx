import "./comparison.css";
import { signed } from "../account/format";
import { strings } from "../i18n";
import type { BoardResult, TournamentBoard } from "../protocol.gen";
import { Icon } from "../theme";
import { t as shared } from "./strings";

const t = strings({
  title: ["On the same cards", "同一手牌的成绩"],
  field: [(n: number) => `All ${n} results in your seat`, (n: number) => `同座位的 ${n} 个成绩`],
});

/** The player's score on a board, beside the champion's and everyone's in the same seat. Dashes hold its place. */
export function Comparison({ deal, own }: { deal?: TournamentBoard; own?: BoardResult | null }) {
  const champion = own && deal?.reference?.scores[own.seat];
  const field = (own && deal?.field?.[own.seat]) ?? [];
  const size = field.reduce((sum, { count }) => sum + count, 0);
  return (
    <section class="comparison" aria-label={t.title}>
      <dl>
        <div>
          <dt>{shared.you}</dt>
          <dd>{own ? signed(own.score) : "–"}</dd>
        </div>
        <div>
          <dt>{shared.champion}</dt>
          <dd>{champion == null ? "–" : signed(champion)}</dd>
        </div>
        <div class="comparison-percent">
          <dt>{shared.percent}</dt>
          <dd>{own && size > 1 ? `${Math.round(own.percent)}%` : "–"}</dd>
        </div>
      </dl>
      {size > 2 && (
        <p tabIndex={0}>
          <span class="muted">{t.field(size)}</span>
          {field.map(({ score, count }) => (
            <span key={score} class={score === own?.score ? "badge gold" : "badge"}>
              {score === champion && <Icon name="bot" />}
              {signed(score)}
              {count > 1 && <small>×{count}</small>}
            </span>
          ))}
        </p>
      )}
    </section>
  );
}
