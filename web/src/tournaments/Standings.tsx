import "./standings.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { signed } from "../account/format";
import { strings } from "../i18n";
import type { BoardResult, Player, Standing, Tournament } from "../protocol.gen";
import { Avatar, Icon } from "../theme";
import { t as shared } from "./strings";
import { soFar } from "./words";

const t = strings({
  player: ["Player", "选手"],
  total: ["Total", "总成绩"],
  playing: ["playing", "在打"],
  hidden: ["Played, and hidden until you finish it or it closes", "已打完，你打完这副或它结束后可见"],
});

interface Props {
  tournament: Tournament;
  rows: Standing[];
  nameOf: (player: Player) => string;
  /** The numbers of the boards to show. */
  boards: number[];
  onBoard?: (number: number) => void;
}

/** A row for each entrant, and each board's results side by side. The names stay in view while the boards scroll. */
export function Standings({ tournament, rows, nameOf, boards, onBoard }: Props) {
  const { deals, format, you } = tournament;
  const scored = deals.some(({ reference }) => reference);
  const seen = deals.filter(({ visible }) => visible).length;
  const box = useRef<HTMLDivElement>(null);
  // During a live tournament, the latest board is the one to have in view.
  useLayoutEffect(() => {
    const latest = box.current?.querySelectorAll<HTMLElement>("thead th")[seen];
    if (box.current && latest && tournament.stage)
      box.current.scrollLeft = latest.offsetLeft + latest.offsetWidth - box.current.clientWidth;
  }, [seen]);
  return (
    <div ref={box} class="panel standings" role="region" aria-label={shared.standings} tabIndex={onBoard && 0}>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span class="standings-who spread">
                {t.player} <span>{seen < deals.length ? shared.soFar : t.total}</span>
              </span>
            </th>
            {boards.map((number) => (
              <th key={number} scope="col">
                {onBoard ? (
                  <button class="small" aria-label={shared.board(number)} onClick={() => onBoard(number)}>
                    {number}
                  </button>
                ) : (
                  shared.board(number)
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ player, place, percent, boards: results, played, state, desk, playing }) => (
            <tr key={player.id} aria-current={player.id === you?.standing?.player.id || undefined}>
              <th scope="row">
                <span class="standings-who">
                  <span class="standings-place" data-place={percent > 0 ? place : undefined}>
                    {scored ? place : "–"}
                  </span>
                  <Avatar player={player} />
                  <span class="grow">
                    <bdi class="clip">{nameOf(player)}</bdi>
                    <small>
                      {state === "withdrawn"
                        ? shared.withdrawn
                        : desk !== null && [shared.desk(desk), ...(playing ? [t.playing] : [])].join(" · ")}
                    </small>
                  </span>
                  <b>{scored ? soFar(percent, tournament) : "–"}</b>
                </span>
              </th>
              {boards.map((number) => (
                <Cell
                  key={number}
                  result={results[number - 1]}
                  hidden={format === "solo" && number <= played && !deals[number - 1]?.visible}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cell({ result, hidden }: { result?: BoardResult | null; hidden: boolean }) {
  if (!result) {
    return (
      <td class="muted">
        {hidden ? (
          <span role="img" aria-label={t.hidden} title={t.hidden}>
            <Icon name="lock" />
          </span>
        ) : (
          "·"
        )}
      </td>
    );
  }
  return (
    <td style={{ background: tint(result.percent) }}>
      {Math.round(result.percent)}
      <small>{signed(result.score)}</small>
    </td>
  );
}

/** Green above the middle of the field and red below, faint enough for either theme's ink. */
export function tint(percent: number): string {
  return `rgba(${percent > 50 ? "30,160,110" : "215,70,55"},${Math.abs(percent - 50) / 230})`;
}
