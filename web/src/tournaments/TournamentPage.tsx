import "./tournaments.css";
import { useEffect, useState } from "preact/hooks";
import { Pending } from "../account/loading";
import { shownName } from "../account/seatNames";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { go } from "../app/route";
import { describeRules } from "../friends/rules";
import { t as friends } from "../friends/strings";
import { strings } from "../i18n";
import { me } from "../net";
import type { Tournament } from "../protocol.gen";
import { Dialog, Icon } from "../theme";
import { Days } from "./Days";
import { Director } from "./Director";
import { Entry } from "./Entry";
import { Invite } from "./Invite";
import LIMITS from "./limits.json";
import { Progress } from "./Progress";
import { Results } from "./Results";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";
import { useTournament } from "./useTournament";
import { dayName, lengthOf, titleOf } from "./words";

const FIRST_ROWS = 50;

const t = strings({
  gone: ["There is no such tournament", "找不到这场比赛"],
  goneWhy: [
    "The link may be cut short, or the tournament is for a club's members, or it was cleared away. Ask the director.",
    "链接可能不完整，比赛也可能只对亲友圈成员开放，或者已被清理。请联系主办人。",
  ],
  off: ["This server has no deals of the day.", "本站没有开启每日牌局。"],
  same: [
    "Everyone gets the same cards, against two champions. Can you do more with them?",
    "人人拿同样的牌，对阵两位大师电脑。看谁打得更好。",
  ],
  by: ["Director: ", "主办人："],
  club: ["Club", "亲友圈"],
  invite: ["Invite players", "邀请选手"],
  how: ["Scoring and fair play", "计分与公平"],
  field: [
    "Your score on a board is compared only with those of others who held the same cards, and with the champion bot's. Beat them all for 100%, or none for 0%. A tie counts half.",
    "每副牌，你的得分只和拿同一手牌的人以及大师电脑相比：比所有人都高得 100%，比所有人都低得 0%，相同的算一半。",
  ],
  mean: [
    "The standings go by the average over all boards, and one that you do not play counts 0. If all three pass, everyone scores 0 and there is no redeal.",
    "总成绩是所有牌的平均得分率，没打的牌按 0 计。三家都不叫时各得 0 分，不重新发牌。",
  ],
  hidden: [
    "This site shows nobody a board until they have played it or it closes, not even the director.",
    "一副牌结束之前，本站不会把它给没打完的人看，主办人也不例外。",
  ],
  leftSolo: [
    "But someone can play first under a second name, or ask a friend who has played. And whoever runs the server can see every card.",
    "但有人可能先用小号打一遍，或者向打过的朋友打听；服务器的管理员也能看到所有的牌。",
  ],
  leftLive: [
    "But every desk has the same cards, so a look at a neighbour's screen gives them away, and so does entering twice. And whoever runs the server can see every card.",
    "但每桌的牌都一样，偷看邻桌的屏幕或者一人报两个名都能看到别家的牌；服务器的管理员也能看到所有的牌。",
  ],
  help: [
    "There are no hints and no autoplay. When your clock runs out, the table passes for you or leads your lowest card. Ratings do not change.",
    "没有提示，不能托管。超时会自动不出，轮到你先出时打最小的一张。不影响等级分。",
  ],
});

/** `id` is "daily" for today's deals. */
export function TournamentPage({ id, invite: given }: { id: string; invite?: string }) {
  const [all, setAll] = useState(false);
  const reply = useTournament({ id, invite: given, limit: all ? LIMITS.entrants : FIRST_ROWS });
  const { data: tournament, error, reload } = reply;
  const invite = tournament?.invite ?? given;
  // The address carries the invite, so that a chat app's "open in browser" and "send to a friend" keep it.
  useEffect(() => void (invite !== given && go(`/tournament/${id}/${invite}`, true)), [invite]);
  useEffect(() => void (tournament?.directing && tournament.entrants > FIRST_ROWS && setAll(true)), [tournament]);

  if (!tournament) {
    const gone = me.value && (error?.code === "not_found" || error?.code === "forbidden");
    return (
      <div class="stack records">
        <Tabs today={id === "daily"} />
        <h1>{id === "daily" ? shared.daily : gone ? t.gone : shared.tournaments}</h1>
        <NeedsPlayer>
          {gone ? <p class="muted">{id === "daily" ? t.off : t.goneWhy}</p> : <Pending reply={me.value ? reply : {}} />}
        </NeedsPlayer>
      </div>
    );
  }
  const { day, status, directing, message, entrants } = tournament;
  const today = day !== null && status !== "ended";
  const gathering = directing && (status === "open" || (status === "running" && !tournament.you && entrants < 2));
  return (
    <div class="stack records tournament">
      <Tabs today={day !== null} />
      <Head tournament={tournament} invite={gathering || status === "ended" ? undefined : invite} />
      {message && status !== "ended" && (
        <p class="director-message">
          <Icon name="chat" /> <bdi>{message}</bdi>
        </p>
      )}
      {gathering && invite && (
        <section class="panel stack" aria-label={t.invite}>
          <h2>{t.invite}</h2>
          <Invite tournament={tournament} invite={invite} />
        </section>
      )}
      <NeedsPlayer>
        <Entry tournament={tournament} invite={invite} reload={reload} />
      </NeedsPlayer>
      {directing && status !== "ended" && <Director tournament={tournament} reload={reload} />}
      <Results
        tournament={tournament}
        invite={invite}
        most={Math.min(entrants, LIMITS.entrants)}
        showMore={() => setAll(true)}
      />
      <details class="scoring">
        <summary>{t.how}</summary>
        <p>{t.field}</p>
        <p>{t.mean}</p>
        <p>{t.help}</p>
        <p>
          {t.hidden} {tournament.format === "solo" ? t.leftSolo : t.leftLive}
        </p>
      </details>
      {today && me.value && <Days key={`${me.value.id} ${tournament.you?.next}`} player={me.value.id} />}
    </div>
  );
}

function Head({ tournament, invite }: { tournament: Tournament; invite?: string }) {
  const [inviting, setInviting] = useState(false);
  const { day, status, format, options, director, club, you } = tournament;
  const kind = day ? status !== "ended" && dayName(day) : shared[format];
  const facts = [kind, lengthOf(tournament), ...describeRules({ ...options, hints: true })];
  return (
    <header class="felt tournament-head">
      <div class="row spread">
        <h1 class="grow" dir="auto">
          {titleOf(tournament)}
        </h1>
        {club && (
          <a class="button glass small" href={`#/club/${club}`}>
            {t.club}
          </a>
        )}
        {invite && (
          <button class="glass small" onClick={() => setInviting(true)}>
            <Icon name="link" />
            {friends.invite}
          </button>
        )}
      </div>
      {format === "solo" && status !== "ended" && !you && <p>{t.same}</p>}
      <p class="aside">{facts.filter(Boolean).join(" · ")}</p>
      {director && (
        <p class="aside">
          {t.by}
          <bdi>{shownName(director)}</bdi>
        </p>
      )}
      <Progress tournament={tournament} />
      {inviting && invite && (
        <Dialog title={t.invite} onClose={() => setInviting(false)}>
          <Invite tournament={tournament} invite={invite} />
        </Dialog>
      )}
    </header>
  );
}
