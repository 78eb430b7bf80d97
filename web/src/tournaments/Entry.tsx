import { useApi } from "../account/loading";
import { SignIn } from "../account/SignIn";
import { useAction } from "../app/useAction";
import { LeavingCosts } from "../friends/Leave";
import { t as friends } from "../friends/strings";
import { strings } from "../i18n";
import { NameField, nameSaved } from "../lobby/NameField";
import { desk, me, send } from "../net";
import type { AccountStatus, EntryState, Tournament } from "../protocol.gen";
import { Dialog } from "../theme";
import { act, blocked, play } from "./actions";
import { refusals, t as shared } from "./strings";
import { soFar } from "./words";

const t = strings({
  enter: ["Enter", "报名参赛"],
  apply: ["Ask to enter", "申请参赛"],
  late: ["It has begun. You will be seated at the next round.", "比赛已经开始，下一轮会为你排座。"],
  tooLate: ["The last round has begun, so there is no seat to give you.", "最后一轮已经开始，无法再为你排座。"],
  play: [(n: number) => `Play board ${n}`, (n: number) => `开始第 ${n} 副`],
  back: ["Go to your desk", "回到你的牌桌"],
  pending: ["Waiting for the director to let you in.", "已提交申请，等待主办人通过。"],
  waiting: [
    "You are in. Stay anywhere on this site, and you will be taken to your desk.",
    "报名成功。只要留在本站，开赛时会自动带你入座。",
  ],
  nextRound: ["You will be seated at the next round.", "下一轮开始时会自动带你入座。"],
  withdrawn: ["You have withdrawn. Boards that you miss count 0.", "你已退赛，没打的牌按 0 计。"],
  withdraw: ["Withdraw", "退赛"],
  return: ["Return", "重新加入"],
  total: ["Your result", "你的总成绩"],
  soFar: ["Your average so far", "目前的平均得分率"],
  moves: ["It will still move as others play.", "别人打完后，成绩还会变化。"],
  tomorrow: ["New deals come tomorrow.", "明天有新的牌局。"],
  unlisted: ["The day's standings list accounts only.", "每日排名只列出注册账号。"],
  account: ["Create an account", "注册账号"],
});

interface Props {
  tournament: Tournament;
  invite?: string;
  reload?: () => void;
}

/** The viewer's own part: how they stand, and the one thing that they can do next. */
export function Entry({ tournament, invite, reload }: Props) {
  const [busy, run] = useAction();
  const account = useApi<AccountStatus>("me/account");
  const guest = account.data?.username === null;
  const { id, status, format, day, admit, round, rounds, you } = tournament;
  const state = you?.state;
  const solo = format === "solo";
  const button = (text: string, look: string, action: () => Promise<unknown>) => (
    <button class={look} aria-busy={busy} disabled={!me.value} onClick={() => run(() => action().then(reload))}>
      {text}
    </button>
  );
  const enter = async () => {
    await nameSaved();
    if (day) return play(id);
    const entered = await act<{ state: EntryState }>("POST", id, "entries", { invite });
    if (entered.ok && solo && !state && entered.data.state === "in") await play(id);
  };
  const withdraw = button(t.withdraw, "quiet small danger", () => act("DELETE", id, "entries"));
  const lastRound = !solo && round === rounds;
  const shutOut = admit === "accounts" && guest && !you && !tournament.directing && !lastRound && status !== "ended";

  function next() {
    if (status === "ended") return null;
    if (state === "removed") return <p>{refusals.removed}</p>;
    if (state === "pending")
      return (
        <>
          <p role="status">{t.pending}</p>
          {withdraw}
        </>
      );
    if (state === "withdrawn")
      return (
        <>
          <p>{t.withdrawn}</p>
          {button(t.return, "primary", enter)}
        </>
      );
    if (!you) {
      if (lastRound) return <p>{t.tooLate}</p>;
      if (shutOut) return <p>{refusals.accounts_only}</p>;
      return (
        <>
          {!day && <NameField />}
          {!solo && status === "running" && <p class="muted">{t.late}</p>}
          {button(
            admit === "approved" && !tournament.directing ? t.apply : solo ? t.play(1) : t.enter,
            "primary big",
            enter,
          )}
        </>
      );
    }
    const inHand = desk.value?.board?.tournament === id && desk.value.hand;
    if (solo) {
      if (you.next === null) return <p class="muted aside">{`${t.moves} ${day ? t.tomorrow : ""}`}</p>;
      return button(inHand ? t.back : t.play(you.next), "primary big", () => play(id));
    }
    return (
      <>
        {you.desk ? (
          button(t.back, "primary big", () => play(id))
        ) : (
          <p role="status">
            {status === "open" ? t.waiting : !lastRound ? t.nextRound : !you.standing?.played && t.tooLate}
          </p>
        )}
        {!lastRound && withdraw}
      </>
    );
  }

  const [step, scored] = [next(), you?.standing?.boards.some(Boolean)];
  if (!step && !scored) return null;
  // The form is on this page, since the address holds the invite, which another page would lose.
  return (
    <>
      <section class="panel stack entry">
        {scored && <Score tournament={tournament} />}
        {step}
        {scored && day && guest && (
          <p class="muted aside">
            {t.unlisted} <a href="#/account">{t.account}</a>
          </p>
        )}
        {blocked.value === id && (
          <Dialog title={friends.elsewhere} onClose={() => (blocked.value = null)}>
            <p>{friends.elsewhereWhy}</p>
            <LeavingCosts />
            {button(friends.switchDesk, "primary", () => send("desk:leave").then(() => play(id)))}
          </Dialog>
        )}
      </section>
      {shutOut && <SignIn required onCreated={account.reload} />}
    </>
  );
}

function Score({ tournament }: { tournament: Tournament }) {
  const { status, format, deals, entrants, you } = tournament;
  if (!you?.standing) return null;
  const { boards, percent, place } = you.standing;
  const played = boards.filter((result) => result !== null);
  const whole = status === "ended" || played.length === deals.length;
  return (
    <p class="entry-score">
      <span class="muted">{whole ? t.total : t.soFar}</span>
      <strong>{soFar(percent, tournament)}</strong>
      {whole || format === "live"
        ? shared.placeOf(place, entrants + Number(!you.listed))
        : shared.playedOf(played.length, deals.length)}
    </p>
  );
}
