import { go } from "../app/route";
import type { Site } from "../app/session";
import { modeNames } from "../friends/strings";
import { strings } from "../i18n";
import { me } from "../net";
import type { Ranked } from "../protocol.gen";
import { Avatar, Segmented } from "../theme";
import { Empty } from "./Empty";
import "./leaderboard.css";
import { Pending, useApi } from "./loading";
import { Paged } from "./Paged";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";

const t = strings({
  rank: ["Rank", "名次"],
  player: ["Player", "玩家"],
  hands: ["Hands", "局数"],
  none: [
    "Nobody has a rating yet. One quick match puts you on top.",
    "还没有人有等级分。快速开始打一局，你就是第一名。",
  ],
  notPlayed: [
    "Nobody has this rating, since quick match here is played the other way.",
    "本站的快速开始不是这种玩法，还没有人有这项等级分。",
  ],
  which: ["Hands with wild cards have their own rating", "癞子牌局单独计等级分"],
  who: ["Programs that players wrote are ranked apart", "玩家编写的程序单独排名"],
  people: ["People", "真人"],
  programs: ["Programs", "程序"],
  noPrograms: [
    "No program has a rating yet. Send one to quick match with the command landlord bot.",
    "还没有程序有等级分。用 landlord bot 命令就能让程序参加快速开始。",
  ],
  how: [
    "Only quick-match hands are rated. A rating starts low, and rises as wins make it surer.",
    "只有快速开始的牌局计等级分。等级分起步偏低，赢得越多、越稳，分数越高。",
  ],
});

const show = (wild: boolean, programs: boolean) =>
  go(`/leaderboard/${wild ? "wild" : "classic"}${programs ? "-programs" : ""}`, true);

/** `board` is "classic" or "wild", and may end in "-programs". Without it, this shows what quick match is played for. */
export function LeaderboardPage({ board = "" }: { board?: string }) {
  const site = useApi<Site>("site");
  const wild = board ? board.startsWith("wild") : site.data?.quick_options.wild;
  const programs = board.endsWith("-programs");
  return (
    <div class="stack records">
      <Tabs />
      <h1>{shared.leaderboard}</h1>
      <p class="muted">{t.how}</p>
      {wild === undefined ? (
        <Pending reply={site} />
      ) : (
        <>
          <div class="ranking-choices">
            <Segmented
              label={t.which}
              value={wild}
              choices={[
                [false, modeNames.classic],
                [true, modeNames.wild],
              ]}
              onChange={(chosen) => show(chosen, programs)}
            />
            <Segmented
              label={t.who}
              value={programs}
              choices={[
                [false, t.people],
                [true, t.programs],
              ]}
              onChange={(chosen) => show(wild, chosen)}
            />
          </div>
          <Paged key={board} path={`leaderboard?wild=${String(wild)}&programs=${String(programs)}`} field="players">
            {(rows: Ranked[]) =>
              rows.length ? (
                <Ranking rows={rows} />
              ) : site.data?.quick_options.wild === !wild ? (
                <p class="panel muted">{t.notPlayed}</p>
              ) : programs ? (
                <p class="panel muted">{t.noPrograms}</p>
              ) : (
                <Empty text={t.none} />
              )
            }
          </Paged>
        </>
      )}
    </div>
  );
}

function Ranking({ rows }: { rows: Ranked[] }) {
  return (
    <div class="panel ranking">
      <table>
        <thead>
          <tr>
            <th>{t.rank}</th>
            <th>{t.player}</th>
            <th>{t.hands}</th>
            <th>{shared.rating}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ player, rating, hands }, place) => (
            <tr key={place} aria-current={player.id === me.value?.id || undefined}>
              <td>
                <span class="ranking-place">{place + 1}</span>
              </td>
              <td>
                <a href={`#/profile/${player.id}`}>
                  <Avatar player={player} />
                  <bdi class="clip">{player.name}</bdi>
                </a>
              </td>
              <td class="muted">{hands}</td>
              <td>
                <strong>{rating}</strong>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
