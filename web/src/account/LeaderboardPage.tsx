import { strings } from "../i18n";
import { me } from "../net";
import type { Ranked } from "../protocol.gen";
import { Avatar } from "../theme";
import { Empty } from "./Empty";
import "./leaderboard.css";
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
  how: [
    "Only quick-match hands are rated. A rating starts low, and rises as wins make it surer.",
    "只有快速开始的牌局计等级分。等级分起步偏低，赢得越多、越稳，分数越高。",
  ],
});

export function LeaderboardPage() {
  return (
    <div class="stack records">
      <Tabs />
      <h1>{shared.leaderboard}</h1>
      <p class="muted">{t.how}</p>
      <Paged path="leaderboard" field="players">
        {(rows: Ranked[]) => (rows.length ? <Ranking rows={rows} /> : <Empty text={t.none} />)}
      </Paged>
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
