import "../account/history.css";
import { signed } from "../account/format";
import { useAnswer } from "../account/loading";
import { Verdict } from "../fairness/Verdict";
import { strings } from "../i18n";
import { api } from "../net";
import type { BoardResult, Player, Record as HandRecord, Standing, Tournament } from "../protocol.gen";
import { roleOf } from "../table/reading";
import { t as table } from "../table/strings";
import { Avatar, Dialog, Icon } from "../theme";
import { Comparison } from "./Comparison";
import { t as shared } from "./strings";

const CHAMPION: Player = { id: "champion", name: "", bot: true };

const t = strings({
  hidden: [
    "Its results are hidden until you have played it, or it closes.",
    "你打完这副牌，或者这副牌结束之后，才能看到成绩。",
  ],
  unplayed: ["Nobody played this board.", "没有人打过这副牌。"],
  lines: ["Each line of play", "各人的打法"],
  seat: [(seat: number) => `Seat ${seat + 1}`, (seat: number) => `${seat + 1} 号位`],
  commitment: [
    "The cards were fixed when the tournament was made. This is the SHA-256 of their seed:",
    "这副牌在创建比赛时就已锁定。以下是它的种子的 SHA-256：",
  ],
});

interface Props {
  tournament: Tournament;
  number: number;
  rows: Standing[];
  nameOf: (player: Player) => string;
  close: () => void;
}

type Line = Omit<BoardResult, "percent"> & { player: Player; name: string; percent: number | null };

/** One board: every result, best first and each a way to its replay, and the check of its deal. */
export function BoardDialog({ tournament, number, rows, nameOf, close }: Props) {
  const deal = tournament.deals[number - 1];
  const own = tournament.you?.standing?.boards[number - 1];
  const reference = deal?.reference;
  const hand = deal?.closed ? (own ?? reference)?.hand : undefined;
  const record = useAnswer(hand ?? null, () => api<HandRecord>("GET", `hands/${hand}`)).data;
  const lines = rows.flatMap(({ player, boards }): Line[] => {
    const result = boards[number - 1];
    return result ? [{ ...result, player, name: nameOf(player) }] : [];
  });
  reference?.percents.forEach((percent, seat) => {
    const shown = tournament.format === "live" ? percent !== null : seat === 0;
    const score = reference.scores[seat] ?? 0;
    if (shown) lines.push({ ...reference, seat, score, percent, player: CHAMPION, name: shared.champion });
  });
  const seats = [...new Set(lines.map(({ seat }) => seat))].sort();
  return (
    <Dialog title={shared.board(number)} onClose={close}>
      {own && <Comparison deal={deal} own={own} />}
      {!lines.length && <p>{deal?.visible ? t.unplayed : t.hidden}</p>}
      {seats.map((seat) => (
        <section key={seat} class="stack board-lines">
          <h3>{tournament.format === "live" ? t.seat(seat) : t.lines}</h3>
          <ul class="panel hand-list">
            {lines
              .filter((line) => line.seat === seat)
              .sort((a, b) => b.score - a.score)
              .map((line) => (
                <li key={line.player.id}>
                  <LineRow {...line} />
                </li>
              ))}
          </ul>
        </section>
      ))}
      <p class="muted aside">
        {t.commitment} <code>{deal?.commitment}</code>
      </p>
      {record && (
        <p>
          <Verdict result={record.result} record={record} />
        </p>
      )}
    </Dialog>
  );
}

function LineRow({ hand, player, name, seat, landlord, score, percent }: Line) {
  const role = roleOf(seat, landlord);
  return (
    <a class="hand-row" href={`#/replay/${hand}`}>
      <Avatar player={player} role={role} />
      <span class="hand-row-text">
        <bdi class="clip">{name}</bdi>
        <span class="muted">
          {role ? table[role] : shared.passedOut}
          {percent !== null && ` · ${Math.round(percent)}%`}
        </span>
      </span>
      <strong class={`hand-row-score ${score > 0 ? "good" : score < 0 ? "bad" : ""}`}>{signed(score)}</strong>
      <Icon name="next" />
    </a>
  );
}
