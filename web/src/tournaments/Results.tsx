import { useState } from "preact/hooks";
import { download } from "../account/download";
import { signed } from "../account/format";
import { language, strings } from "../i18n";
import { SavePicture } from "../picture/SavePicture";
import type { Picture } from "../picture/types";
import type { Player, Standing, Tournament } from "../protocol.gen";
import { Avatar } from "../theme";
import { reported } from "./actions";
import { BoardDialog } from "./BoardDialog";
import { Standings, tint } from "./Standings";
import { t as shared } from "./strings";
import { dayName, lengthOf, namer, soFar } from "./words";

const t = strings({
  yours: ["Your boards", "你的成绩"],
  champion: [(score: string) => `Champion ${score}`, (score: string) => `大师 ${score}`],
  waitingRoom: ["Waiting room", "已报名"],
  nobody: ["Nobody has entered yet.", "还没有人报名。"],
  noAccounts: ["Nobody with an account has played yet.", "还没有注册玩家打过。"],
  partial: ["These are averages over the boards that you may see so far.", "这是你目前能看到的几副牌的平均得分率。"],
  fixed: ["The cards are already locked in:", "这几副牌已经锁定："],
  tap: ["Tap a board's number for its replays.", "点牌号可以看各人的回放。"],
  more: [(n: number) => `Show the first ${n}`, (n: number) => `显示前 ${n} 名`],
  all: [(n: number) => `Show all ${n}`, (n: number) => `显示全部 ${n} 人`],
  csv: ["Download CSV", "下载表格"],
  projector: ["Projector view", "大屏幕模式"],
});

interface Props {
  tournament: Tournament;
  invite?: string;
  /** How many rows `showMore` would bring the standings to. */
  most: number;
  showMore: () => void;
}

/** Who has entered, and once play has begun, how everyone stands. */
export function Results({ tournament, invite, most, showMore }: Props) {
  const [opened, open] = useState<number | null>(null);
  const { id, status, format, day, deals, standings, entrants, you } = tournament;
  const own = you?.standing;
  const listed = standings.some(({ player }) => player.id === own?.player.id);
  // An unlisted guest stands where they would; anyone beyond the rows that were fetched comes last.
  const rows = own && !listed ? [...standings, own].sort((a, b) => a.place - b.place) : standings;
  const nameOf = namer(rows.map(({ player }) => player));
  const numbers = deals.map((_, at) => at + 1);
  // This tab must stay free to take an entrant to their desk.
  const playing = you && status !== "ended";
  const scored = deals.some(({ reference }) => reference);
  return (
    <>
      {format === "solo" && own && own.played > 0 && <OwnBoards tournament={tournament} own={own} open={open} />}
      <div class="row spread">
        <h2>{status === "open" ? t.waitingRoom : shared.standings}</h2>
        {entrants > 0 && <span class="muted">{shared.entrants(entrants)}</span>}
      </div>
      {!rows.length ? (
        <p class="panel muted">{day ? t.noAccounts : t.nobody}</p>
      ) : status === "open" ? (
        <WaitingRoom rows={rows} nameOf={nameOf} />
      ) : (
        <Standings tournament={tournament} rows={rows} nameOf={nameOf} boards={numbers} onBoard={open} />
      )}
      {standings.length < most && <button onClick={showMore}>{most < entrants ? t.more(most) : t.all(most)}</button>}
      {rows.length > 0 && status !== "open" && (
        <p class="muted aside">
          {status === "running" && scored && deals.some(({ visible }) => !visible) && t.partial} {scored && t.tap}
        </p>
      )}
      {status === "open" && (
        <div class="row" role="group" aria-label={shared.boards(deals.length)}>
          <span class="muted aside">{t.fixed}</span>
          {numbers.map((number) => (
            <button key={number} class="small" onClick={() => open(number)}>
              {shared.board(number)}
            </button>
          ))}
        </div>
      )}
      <div class="row tournament-links">
        {scored && rows.length > 0 && <SavePicture picture={() => pictureOf(tournament, rows, nameOf)} />}
        {deals.some(({ closed }) => closed) && <Csv tournament={tournament} invite={invite} />}
        {!day && (format === "live" || status === "ended") && (
          <a class="button" href={`#/projector/${id}/${invite ?? ""}`} target={playing ? "_blank" : undefined}>
            {t.projector}
          </a>
        )}
      </div>
      {opened && (
        <BoardDialog tournament={tournament} number={opened} rows={rows} nameOf={nameOf} close={() => open(null)} />
      )}
    </>
  );
}

/** A plain link where the invite is enough, since a chat app hands a download to another browser. */
function Csv({ tournament: { id, club }, invite }: Pick<Props, "tournament" | "invite">) {
  const query = new URLSearchParams({ ...(invite && { invite }), language: language.value });
  const file = `tournaments/${id}/standings.csv?${query.toString()}`;
  return club ? (
    <button onClick={() => void reported(download(file))}>{t.csv}</button>
  ) : (
    <a class="button" href={`api/v1/${file}`} download>
      {t.csv}
    </a>
  );
}

export function WaitingRoom({ rows, nameOf }: { rows: Standing[]; nameOf: (player: Player) => string }) {
  return (
    <ul class="waiting-room">
      {rows.map(({ player, state }) => (
        <li key={player.id}>
          <Avatar player={player} />
          <bdi class="clip">{nameOf(player)}</bdi>
          {state === "withdrawn" && <span class="badge">{shared.withdrawn}</span>}
        </li>
      ))}
    </ul>
  );
}

function OwnBoards({ tournament, own, open }: { tournament: Tournament; own: Standing; open: (n: number) => void }) {
  return (
    <>
      <h2>{t.yours}</h2>
      <div class="own-boards">
        {own.boards.map((result, at) => {
          const champion = result && tournament.deals[at]?.reference?.scores[result.seat];
          return (
            result && (
              <button key={at} style={{ "--tint": tint(result.percent) }} onClick={() => open(at + 1)}>
                <small>{shared.board(at + 1)}</small>
                <b>{Math.round(result.percent)}%</b>
                <small>{`${shared.you} ${signed(result.score)}`}</small>
                <small>{t.champion(champion == null ? "–" : signed(champion))}</small>
              </button>
            )
          );
        })}
      </div>
    </>
  );
}

function pictureOf(tournament: Tournament, rows: Standing[], nameOf: (player: Player) => string): Picture {
  const { day, name, status, you } = tournament;
  return {
    title: day ? shared.dealsOf(dayName(day)) : name,
    subtitle: [lengthOf(tournament), shared[status]].join(" · "),
    rows: rows.map(({ player, place, percent }) => ({
      mark: String(place),
      player,
      name: nameOf(player),
      cells: [soFar(percent, tournament)],
      strong: (day ? player.id === you?.standing?.player.id : place === 1) || undefined,
    })),
  };
}
